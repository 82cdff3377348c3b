from datetime import timedelta
from threading import current_thread
from urllib.parse import urlsplit

import pytest
from django.db import transaction
from django.utils import timezone

from campaign.campaigns import lifecycle, members
from campaign.config.environment import mail_server
from campaign.jobs.outbox import SENDERS, THREADS_A_SERVICE, Outbox
from campaign.models import Membership, Message, User
from campaign.notifications.channels import mail
from campaign.notifications.failures import TemporaryError
from rules.core.commands import Role
from tests.support.due import route, send_what_is_due
from tests.support.hosting.games import until
from tests.support.hosting.mailbox import Mailbox, encrypted
from tests.support.hosting.nginx import certify
from tests.support.hosting.server import free_port
from tests.support.party import PASSWORD, Person


@pytest.fixture
def game(party, settings):
    """Anna wants mail. She and Boris have svalkers with actions left, so that every new day is their move."""
    settings.MAIL_IS_SET_UP = True
    for name in ("anna", "boris"):
        User.objects.filter(username=name).update(email=f"{name}@example.org")
        party.do("add_character", name=name, player=name, items=[{"name": "Rations", "kind": "food", "quantity": 9}])
    mail.subscribe(party.seat(party.anna), wanted=True)
    return party


@pytest.fixture
def send_to(settings):
    def configure(url):
        for name, value in mail_server(url).items():
            setattr(settings, name, value)

    return configure


@pytest.fixture
def mailbox(send_to):
    with Mailbox() as mailbox:
        send_to(mailbox.url)
        yield mailbox


def test_only_those_who_ask_are_mailed_and_once_until_they_visit(game, mailoutbox):
    def mailed_on_a_new_day():
        mailoutbox.clear()
        game.do("end_turn")
        send_what_is_due()
        return [letter.to for letter in mailoutbox]

    assert mailed_on_a_new_day() == [["anna@example.org"]]
    assert mailed_on_a_new_day() == []
    game.anna.open(game.url("table"))
    assert mailed_on_a_new_day() == [["anna@example.org"]]
    game.anna.open(game.url("settings")).press("No letters")
    assert mailed_on_a_new_day() == []


def test_a_letter_is_written_in_the_transaction_of_its_cause(game):
    with transaction.atomic():
        game.do("end_turn")
        assert Message.objects.count() == 1
        transaction.set_rollback(True)
    assert not Message.objects.exists()


def test_a_letter_that_still_waits_is_replaced_by_the_next(game, mailoutbox):
    game.do("end_turn")
    game.anna.open(game.url("table"))
    game.do("end_turn")
    send_what_is_due()
    assert len(mailoutbox) == 1


MEANWHILE = {
    "reads it": lambda game: game.anna.api("POST", game.url("api:read", "first"), {"event": game.says("Dawn")}),
    "is removed": lambda game: members.remove(game.gm.user, game.id, game.seat(game.anna).key),
    "is a spectator": lambda game: members.change_role(game.gm.user, game.id, game.seat(game.anna).key, Role.SPECTATOR),
    "is done": lambda game: game.do("done", by=game.anna),
    "is disabled": lambda game: User.objects.filter(username="anna").update(is_active=False),
    "wants no mail": lambda game: mail.switch_off(game.anna.user),
    "has lost her seat": lambda game: Membership.objects.filter(name="anna").update(user=game.stranger.user),
    "is in the archive": lambda game: lifecycle.set_archived(game.gm.user, game.id, archived=True),
}


@pytest.mark.parametrize("change", MEANWHILE)
def test_the_right_to_be_told_is_checked_again_at_sending(game, mailoutbox, change):
    game.do("end_turn")
    route()
    assert Message.objects.exists()
    MEANWHILE[change](game)
    send_what_is_due()
    assert (mailoutbox, Message.objects.count()) == ([], 0)


def test_a_dropped_letter_does_not_stand_in_for_the_next(game, mailoutbox):
    game.do("end_turn")
    game.do("done", by=game.anna)
    send_what_is_due()
    game.do("end_turn")
    send_what_is_due()
    assert len(mailoutbox) == 1


def test_one_worker_holds_a_message_until_its_lease_ends_within_two_minutes(game):
    game.do("end_turn")
    first, second = Outbox(), Outbox()
    message = first.claim()
    assert second.claim() is None
    assert Message.objects.get().leased_until < timezone.now() + timedelta(minutes=2)

    Message.objects.update(leased_until=timezone.now())
    assert second.claim() == message
    first.put_off(message, TemporaryError("too late"))
    assert Message.objects.get().failures == 0


def test_a_lease_is_renewed_while_the_work_goes_on(game):
    game.do("end_turn")
    outbox = Outbox()
    outbox.at_work = {outbox.claim(): None}
    Message.objects.update(leased_until=timezone.now())
    outbox.poll()
    assert Outbox().claim() is None


def test_retries_begin_within_a_minute_and_slow_down_to_a_quarter_of_an_hour(game, send_to):
    send_to(f"smtp://127.0.0.1:{free_port()}")
    game.do("end_turn")
    pauses = []
    for _ in range(8):
        Message.objects.update(due=timezone.now())
        send_what_is_due()
        send_what_is_due()
        message = Message.objects.get()
        pauses.append((message.due - message.leased_until).total_seconds())
    assert pauses == [15, 30, 60, 120, 240, 480, 900, 900]


def test_a_service_that_hangs_takes_only_its_share_of_the_threads(game):
    Message.objects.bulk_create(Message(channel="push", service=service) for service in ["slow"] * 40 + ["quick"])
    outbox = Outbox()
    while task := outbox.claim():
        outbox.at_work[task] = None
    assert [task.service for task in outbox.at_work] == ["slow"] * 6 + ["quick"]


def test_a_letter_can_be_stopped_with_one_press_and_no_login(game, mailoutbox):
    game.says("Psst", to=["anna"])
    send_what_is_due()
    headers = mailoutbox[0].extra_headers
    path = urlsplit(headers["List-Unsubscribe"].strip("<>")).path
    assert path in mailoutbox[0].body
    assert (Person().get(path).status_code, Person().get(f"{path[:-2]}!/").status_code) == (200, 404)
    assert game.seat(game.anna).wants_mail
    assert Person().browser.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert (headers["List-Unsubscribe-Post"], game.seat(game.anna).wants_mail) == ("List-Unsubscribe=One-Click", False)


def test_a_nudge_is_mailed_even_to_one_who_has_not_looked_in(game, mailoutbox):
    for kind in "end_turn", "end_turn", "nudge":
        game.do(kind)
        send_what_is_due()
    assert ["reminds" in letter.body for letter in mailoutbox] == [False, True]


def test_a_letter_outlives_a_start_without_a_mail_server(game, settings):
    game.do("end_turn")
    settings.MAIL_IS_SET_UP = False
    send_what_is_due()
    assert "EMAIL_URL" in Message.objects.get().error


def test_a_service_that_names_a_wait_is_not_asked_sooner(game):
    game.do("end_turn")
    outbox = Outbox()
    outbox.put_off(outbox.claim(), TemporaryError("429", wait=timedelta(hours=2)))
    assert Message.objects.get().due > timezone.now() + timedelta(minutes=119)


@pytest.mark.one_database
@pytest.mark.parametrize(
    ("command", "reply", "is_final"),
    [
        ("RCPT", "550 5.1.1 <anna@example.org>: no such user", True),
        ("RCPT", "550 No such user", True),
        ("RCPT", "552 5.2.2 Mailbox full", True),
        ("RCPT", "550 Daily sending quota exceeded", False),
        ("RCPT", "550 5.1.0 Sender address rejected", False),
        ("DATA", "554 5.2.252 SendAsDenied", False),
        ("DATA", "550 spam message rejected", False),
        ("RCPT", "450 4.2.0 <anna@example.org>: greylisted", False),
        ("RCPT", "550 Relaying denied", False),
        ("RCPT", "554 5.7.1 Access denied", False),
        ("RCPT", "553 5.1.8 Domain not found", False),
        ("RCPT", "530 Must log in", False),
        ("DATA", "550 5.4.5 Daily limit exceeded", False),
    ],
)
def test_only_a_refusal_of_the_address_switches_its_mail_off(game, mailbox, caplog, command, reply, is_final):
    mailbox.refusals[command].append(reply)
    game.do("end_turn")
    send_what_is_due()
    assert ("switched off" in game.anna.open("/").text) == is_final
    assert "switched off" not in game.boris.open("/").text
    assert game.seat(game.anna).wants_mail == Message.objects.exists() != is_final
    assert "anna@" not in caplog.text


@pytest.mark.parametrize("cure", ["another address", "asking again"])
def test_a_user_is_told_of_refused_mail_until_they_mend_it(game, mailbox, cure):
    mailbox.refusals["RCPT"].append("550 No such user")
    game.do("end_turn")
    send_what_is_due()
    account = game.anna.open("/accounts/")
    assert "Mail to anna@example.org was refused" in account.text
    assert "550 No such user" in account.text
    if cure == "another address":
        account.form("email").submit(email="anna@example.net", current_password=PASSWORD)
    else:
        game.anna.open(game.url("settings")).press("Mail me")
    assert "refused" not in game.anna.open("/").text


def test_the_owner_alone_is_shown_stuck_mail_and_its_cause(game, mailbox):
    owner = Person("olga", is_superuser=True)
    mailbox.refusals["DATA"].append("451 Out of space")
    game.do("end_turn")
    send_what_is_due()
    assert "stuck" not in owner.open("/").text
    Message.objects.update(created=timezone.now() - timedelta(minutes=6), due=timezone.now())
    assert "1 letter is stuck, and will be tried again." in owner.open("/").text
    assert "The cause: 451 Out of space" in owner.open("/").text
    assert "stuck" not in game.gm.open("/").text
    send_what_is_due()
    assert "stuck" not in owner.open("/").text


@pytest.mark.one_database
@pytest.mark.parametrize("scheme", ["smtp+tls", "smtps", "smtp+ssl"])
@pytest.mark.parametrize("certificate", ["trusted", "unknown", "another host's"])
def test_both_kinds_of_tls_check_the_certificate(game, send_to, tmp_path, monkeypatch, scheme, certificate):
    file = certify(tmp_path, "mail", "DNS:mail.example.org" if certificate == "another host's" else "IP:127.0.0.1")
    if certificate != "unknown":
        monkeypatch.setenv("SSL_CERT_FILE", str(file))
    with encrypted(file, starttls=scheme == "smtp+tls") as mailbox:
        send_to(f"{scheme}://anna:p%40ss@127.0.0.1:{mailbox.port}")
        game.do("end_turn")
        send_what_is_due()
    if certificate == "trusted":
        assert mailbox.letters.get_nowait()["To"] == "anna@example.org"
    else:
        assert mailbox.letters.empty()
        assert "CERTIFICATE_VERIFY_FAILED" in Message.objects.get().error


@pytest.mark.django_db(transaction=True)
def test_one_look_sends_a_whole_burst_once_on_few_threads(monkeypatch):
    sent, outbox = [], Outbox()
    monkeypatch.setitem(SENDERS, "push", lambda message: sent.append((message.id, current_thread())))
    burst = Message.objects.bulk_create(Message(channel="push", service="one") for _ in range(40))
    outbox.poll()
    until(lambda: not outbox.at_work)
    assert sorted(key for key, _thread in sent) == [message.id for message in burst]
    assert len({thread for _key, thread in sent}) <= THREADS_A_SERVICE
