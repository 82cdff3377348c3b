from datetime import timedelta
from threading import Event

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from campaign import backups
from campaign.jobs.daily import Daily
from campaign.jobs.worker import Worker
from campaign.models import Campaign, Draft, Job, Submission, User
from campaign.notifications.channels import mail
from tests.support.due import do_what_is_due
from tests.support.hosting.games import until
from tests.support.hosting.server import PATIENCE
from tests.support.party import Person

pytestmark = pytest.mark.django_db


def ago(**time):
    return timezone.now() - timedelta(**time)


def run_jobs():
    Daily().schedule()
    Job.objects.update(due=timezone.now())
    do_what_is_due(Daily())


class Disk:
    """Stands in for the making of backups."""

    last = error = None

    def back_up_if_due(self, now):
        if self.error:
            raise self.error
        self.last = now


@pytest.fixture(autouse=True)
def disk(monkeypatch):
    disk = Disk()
    monkeypatch.setattr(backups, "back_up_if_due", disk.back_up_if_due)
    monkeypatch.setattr(backups, "last_backup", lambda: disk.last)
    return disk


def test_every_job_is_due_within_a_minute_of_any_start_and_again_within_a_day():
    for _start in range(2):
        Daily().schedule()
        assert Job.objects.filter(due__lt=ago(seconds=-50)).count() == 2
        run_jobs()
        assert Job.objects.filter(due__range=(ago(minutes=-1), ago(days=-1))).count() == 2


def test_a_server_that_starts_does_not_take_a_job_from_another():
    Daily().schedule()
    Job.objects.update(due=timezone.now())
    assert {Daily().claim().name for _ in range(2)} == {job.name for job in Job.objects.all()}
    Daily().schedule()
    assert Daily().claim() is None


@pytest.mark.parametrize(
    ("error", "shown"), [(backups.BackupError("The disk is full"), "The disk is full"), (KeyError("x"), "KeyError")]
)
def test_a_failed_backup_is_shown_to_the_owner_until_a_retry_works(disk, error, shown):
    owner, player = Person("olga", is_superuser=True), Person("anna")
    disk.error = error
    run_jobs()
    assert "The daily backup has failed, and will be tried again." in owner.open("/").text
    assert f"The cause: {shown}" in owner.open("/").text
    assert "backup" not in player.open("/").text
    assert ago(seconds=-30) < Job.objects.get(name="backup").due < ago(minutes=-2)
    disk.error = None
    run_jobs()
    assert "backup" not in owner.open("/").text


@pytest.mark.parametrize(("hours", "is_overdue"), [(25, False), (27, True)])
def test_a_backup_is_overdue_whether_there_was_one_or_never(hours, is_overdue):
    owner = Person("olga", is_superuser=True, date_joined=ago(hours=hours))
    assert ("overdue" in owner.open("/").text) == is_overdue
    User.objects.update(date_joined=ago(days=9))
    run_jobs()
    Job.objects.update(done=ago(hours=hours))
    assert ("overdue" in owner.open("/").text) == is_overdue


def test_tidying_clears_what_is_old_and_nothing_else(party):
    user = party.anna.user
    for key, days, content in (("old", 91, None), ("recent", 89, None), ("unsent", 900, {"form": "/x"})):
        Draft.objects.create(user=user, campaign_id=party.id, key=key, sequence=1, content=content)
        Draft.objects.filter(key=key).update(updated=ago(days=days))
    for days in (91, 89):
        Submission.objects.create(user=user, digest=days, created=ago(days=days))
    for name, minutes in (("abandoned", 61), ("under way", 1)):
        Campaign.objects.create(name=name, unfinished=ago(minutes=minutes))
    Session.objects.create(session_key="expired", expire_date=ago(days=1))
    sessions = Session.objects.count()

    run_jobs()
    assert {draft.key for draft in Draft.objects.all()} == {"recent", "unsent"}
    assert Submission.objects.get().digest == "89"
    assert {campaign.name for campaign in Campaign.objects.all()} == {"The Gully", "under way"}
    assert Session.objects.count() == sessions - 1


@pytest.mark.django_db(transaction=True)
def test_a_slow_job_does_not_hold_up_the_outbox(monkeypatch, settings, mailoutbox):
    settings.MAIL_IS_SET_UP = True
    begun, may_end, worker = Event(), Event(), Worker()
    monkeypatch.setattr(backups, "back_up_if_due", lambda now: (begun.set(), may_end.wait(PATIENCE)))
    worker.look()
    Job.objects.update(due=timezone.now())
    try:
        worker.look()
        assert begun.wait(PATIENCE)
        mail.ask_for_reset(Person("anna", email="anna@example.org").user)
        worker.look()
        until(lambda: mailoutbox)
        assert any(Job(name="backup") in pool.at_work for pool in worker.pools)
    finally:
        may_end.set()
        until(lambda: not any(pool.at_work for pool in worker.pools))
