"""What is done every day, by one server at a time."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import NamedTuple

from django.core.management import call_command
from django.utils import timezone

from campaign import backups
from campaign.campaigns import lifecycle
from campaign.jobs.pool import TaskPool
from campaign.models import Draft, Job, Submission
from campaign.notifications.failures import TemporaryError
from campaign.uploads import sweeping

BACKUP = "backup"
# How long sent forms and closed drafts are kept, so that a browser that was offline cannot bring them back.
REMEMBERED_FOR = timedelta(days=90)
# The jobs wait this long after a start, so that waiting users are served first.
AFTER_START = timedelta(seconds=20)


def back_up(now: datetime) -> datetime | None:
    try:
        backups.back_up_if_due(now)
    except backups.BackupError as error:
        raise TemporaryError(str(error)) from error
    return backups.last_backup()


def tidy(now: datetime) -> datetime:
    lifecycle.sweep()
    sweeping.sweep(now)
    call_command("clearsessions")
    Submission.objects.filter(created__lt=now - REMEMBERED_FOR).delete()
    Draft.objects.filter(content__isnull=True, updated__lt=now - REMEMBERED_FOR).delete()
    return now


class Routine(NamedTuple):
    run: Callable[[datetime], datetime | None]  # returns when its work was last done
    every: timedelta


ROUTINES = {
    BACKUP: Routine(back_up, timedelta(minutes=10)),  # does nothing unless the last backup is a day old
    "tidying": Routine(tidy, timedelta(days=1)),
}


class Daily(TaskPool[Job]):
    threads = len(ROUTINES)
    first_pause, longest_pause = timedelta(minutes=1), timedelta(hours=1)

    def __init__(self) -> None:
        super().__init__(Job.objects.filter(name__in=ROUTINES))

    def schedule(self) -> None:
        """At startup, makes every job due soon: the host may have fixed a failure, or moved the data."""
        soon = timezone.now() + AFTER_START
        Job.objects.bulk_create([Job(name=name, due=soon) for name in ROUTINES], ignore_conflicts=True)
        self.tasks.filter(due__gt=soon).update(due=soon)

    def do(self, task: Job) -> None:
        routine = ROUTINES[task.name]
        done = routine.run(timezone.now())
        now = timezone.now()
        self.held(task).update(due=now + routine.every, leased_until=now, failures=0, error="", done=done)
