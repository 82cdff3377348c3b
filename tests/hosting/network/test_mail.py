"""The "your move" mail, from a real server process to a real SMTP server."""

import json
import os
import signal

import pytest

from tests.support.hosting.games import until
from tests.support.hosting.mailbox import Mailbox
from tests.support.hosting.processes import worker_of
from tests.support.hosting.server import PASSWORD

SITE = "http://games.example.org"
LONG_AGO = "'2020-01-01 00:00:00'"


@pytest.fixture(scope="module")
def post_office(seed, tmp_path_factory):
    with Mailbox() as mailbox, seed.server(tmp_path_factory.mktemp("mail")) as server:
        server.environment |= {"TURNKEEPER_URL": SITE, "EMAIL_URL": mailbox.url}
        server.start()
        for name, language in (("Anna", "ru"), ("Boris", "en")):
            visitor = server.visitor()
            visitor.log_in(name)
            account = {"email": f"{name.lower()}@example.org", "language": language, "time_zone": "UTC"}
            assert visitor.submit("/accounts/", **account, current_password=PASSWORD).status == 302
        yield server, mailbox


class Game:
    """Anna and Boris each have a svalker with actions left, so that every new day is their move."""

    def __init__(self, server, mailbox):
        self.server, self.mailbox, self.gm = server, mailbox, server.user("Gleb")
        self.id = self.gm.post("/api/v1/campaigns/", {"name": "Marsh", "system": "svalker", "language": "en"}).json[
            "id"
        ]
        self.path = f"/api/v1/campaigns/{self.id}/"
        code = self.gm.post(self.path + "invites/", {"role": "player"}).json["code"]
        for player, name in (("Anna", "Zip"), ("Boris", "Blob")):
            server.user(player).post(f"/api/v1/invites/{code}/accept/", {})
            food = [{"name": "Rations", "kind": "food", "quantity": 9}]
            self.send(type="add_character", name=name, player=player, items=food, gm_notes="A traitor")

    def send(self, **command):
        reply = self.gm.post(self.path + "commands/", command)
        assert reply.status < 300, reply.text

    def wants_mail(self, name, wanted=True):
        body, headers = json.dumps({"mail": wanted}), {"Content-Type": "application/json"}
        assert self.server.user(name).request("PATCH", self.path, body, headers).status == 200

    def new_day(self):
        """Its letters leave at once."""
        self.send(type="end_turn")
        until(lambda: "cause" not in self.outbox("channel"))
        self.server.sql(f"UPDATE campaign_message SET due = {LONG_AGO}")

    def outbox(self, column="id"):
        return [value for (value,) in self.server.sql(f"SELECT {column} FROM campaign_message")]


@pytest.fixture
def game(post_office):
    yield (game := Game(*post_office))
    until(lambda: not game.outbox())
    assert game.mailbox.letters.empty()


def test_a_letter_is_in_its_readers_language_with_a_link_and_nothing_of_the_game(game):
    game.wants_mail("Anna")
    game.wants_mail("Boris")
    game.send(type="post", text="The ferryman lies", to=["Gleb"])
    game.new_day()
    anna, boris = sorted([game.mailbox.take(), game.mailbox.take()], key=lambda letter: letter["To"])

    assert (anna["To"], anna["Subject"].strip()) == ("anna@example.org", "Ваш ход в кампании «Marsh»")
    assert (boris["To"], boris["Subject"]) == ("boris@example.org", "Your move in “Marsh”")
    assert "You have actions left" in boris.get_content()
    assert "действия" in anna.get_content()
    for letter in (anna, boris):
        text = letter.get_content()
        link, _unsubscribe = [word for word in text.split() if "://" in word]
        assert link == f"{SITE}/campaigns/{game.id}/story/"
        assert not [word for word in ("ferryman", "traitor", "Zip", "Blob", "Rations") if word in text]
    assert game.server.visitor().get(link.removeprefix(SITE)).headers["Location"].startswith("/accounts/login/")


def test_a_letter_that_hangs_holds_up_no_command_and_no_other_letter(game):
    game.wants_mail("Anna")
    game.mailbox.answers.clear()
    try:
        game.new_day()
        assert game.mailbox.take()["To"] == "anna@example.org"
        game.wants_mail("Anna", wanted=False)
        game.wants_mail("Boris")
        game.new_day()
        assert game.mailbox.take()["To"] == "boris@example.org"
        # Neither has been accepted or given up, so nothing can have waited for the first.
        assert game.outbox("failures") == [0, 0]
    finally:
        game.mailbox.answers.set()


def test_a_letter_is_sent_after_a_451(game):
    game.wants_mail("Anna")
    game.mailbox.refusals["DATA"].append("451 4.3.0 Try again later")
    game.new_day()
    until(lambda: game.outbox("failures") == [1])
    assert "451 4.3.0 Try again later" in game.server.output
    game.server.sql(f"UPDATE campaign_message SET due = {LONG_AGO}")
    assert game.mailbox.take()["To"] == "anna@example.org"


def test_a_worker_that_is_killed_with_a_letter_in_hand_is_replaced_and_the_letter_sent(game):
    game.wants_mail("Anna")
    game.mailbox.answers.clear()
    try:
        game.new_day()
        game.mailbox.take()
        os.kill(worker_of(game.server), signal.SIGKILL)
        until(lambda: "The background worker died" in game.server.output)
    finally:
        game.mailbox.answers.set()
    game.server.sql(f"UPDATE campaign_message SET leased_until = {LONG_AGO}")
    assert game.mailbox.take()["To"] == "anna@example.org"


def test_a_stop_during_a_slow_reply_leaves_the_letter_for_the_next_start(game):
    game.wants_mail("Anna")
    game.mailbox.answers.clear()
    try:
        game.new_day()
        game.mailbox.take()
        leased = game.outbox("leased_until")
        assert game.server.stop(signal.SIGTERM) == 0
        assert [] < game.outbox("leased_until") < leased
    finally:
        game.mailbox.answers.set()
        game.server.start()
    assert game.mailbox.take()["To"] == "anna@example.org"
