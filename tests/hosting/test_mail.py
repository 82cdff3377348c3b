"""The "your move" mail, from a real server process to a real SMTP server."""

import json
import time

import pytest

from tests.hosting.mailbox import Mailbox
from tests.hosting.server import PATIENCE

SITE = "http://games.example.org"
FAILURE = "The mail server did not take a letter"


@pytest.fixture(scope="module")
def post_office(seed, tmp_path_factory):
    with Mailbox() as mailbox, seed.server(tmp_path_factory.mktemp("mail")) as server:
        server.environment |= {"TURNKEEPER_URL": SITE, "EMAIL_URL": mailbox.url}
        server.start()
        for name, language in (("Anna", "ru"), ("Boris", "en")):
            visitor = server.visitor()
            visitor.log_in(name)
            account = {"email": f"{name.lower()}@example.org", "language": language, "time_zone": "UTC"}
            assert visitor.submit("/accounts/", **account).status == 302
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
        self.send(type="end_turn")


@pytest.fixture
def game(post_office):
    yield Game(*post_office)
    assert post_office[1].letters.empty()


def test_a_letter_is_in_its_readers_language_with_a_link_and_nothing_of_the_game(game):
    game.wants_mail("Anna")
    game.wants_mail("Boris")
    game.send(type="post", text="The ferryman lies", to=["Anna"])
    game.new_day()
    anna, boris = sorted([game.mailbox.take(), game.mailbox.take()], key=lambda letter: letter["To"])

    assert (anna["To"], anna["Subject"].strip()) == ("anna@example.org", "Ваш ход в кампании «Marsh»")
    assert (boris["To"], boris["Subject"]) == ("boris@example.org", "Your move in “Marsh”")
    assert "You have actions left" in boris.get_content()
    assert "действия" in anna.get_content()
    for letter in (anna, boris):
        text = letter.get_content()
        [link] = [word for word in text.split() if "://" in word]
        assert link == f"{SITE}/campaigns/{game.id}/"
        assert not [word for word in ("ferryman", "traitor", "Zip", "Blob", "Rations") if word in text]
    assert game.server.visitor().get(link.removeprefix(SITE)).headers["Location"].startswith("/accounts/login/")


def test_only_those_who_ask_are_mailed_and_once_until_they_visit(game):
    def mailed_on_a_new_day(letters):
        """Boris asks afresh each time, so a letter too many comes before one of his, or is left over."""
        game.wants_mail("Boris")
        game.new_day()
        return sorted(game.mailbox.take()["To"].partition("@")[0] for _ in range(letters))

    assert mailed_on_a_new_day(1) == ["boris"]
    game.wants_mail("Anna")
    assert mailed_on_a_new_day(2) == ["anna", "boris"]
    assert mailed_on_a_new_day(1) == ["boris"]

    anna = game.server.visitor()
    anna.log_in("Anna")
    assert anna.get(f"/campaigns/{game.id}/").status == 200
    assert mailed_on_a_new_day(2) == ["anna", "boris"]

    anna.get(f"/campaigns/{game.id}/")
    game.wants_mail("Anna", False)
    assert mailed_on_a_new_day(1) == ["boris"]
    assert mailed_on_a_new_day(1) == ["boris"]


def test_commands_are_answered_while_the_mail_server_hangs(game):
    failures = game.server.output.count(FAILURE)
    game.wants_mail("Anna")
    game.mailbox.answers.clear()
    try:
        game.new_day()
        game.mailbox.take()
        game.send(type="post", text="Morning")
        # The letter has been neither accepted nor given up, so neither command can have waited for it.
        assert game.server.output.count(FAILURE) == failures
    finally:
        game.mailbox.answers.set()


def test_a_closed_mail_server_fails_no_command_and_a_later_move_is_mailed(game):
    failures = game.server.output.count(FAILURE)
    game.wants_mail("Anna")
    game.mailbox.close()
    try:
        game.new_day()
        deadline = time.monotonic() + PATIENCE
        while game.server.output.count(FAILURE) == failures:
            assert time.monotonic() < deadline
            time.sleep(0.02)
    finally:
        game.mailbox.open()
    # The failure is logged a moment before it is forgiven.
    while game.mailbox.letters.empty():
        assert time.monotonic() < deadline
        game.new_day()
        time.sleep(0.3)
    assert game.mailbox.take()["To"] == "anna@example.org"
