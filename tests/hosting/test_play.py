"""What only real processes can show: restarts, and requests that arrive together."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

SENDERS = 6


class Game:
    def __init__(self, server, **settings):
        self.gm = server.user("Gleb")
        founded = self.gm.post("/api/v1/campaigns/", {"name": "Marsh", "system": "svalker", "settings": settings})
        self.path = f"/api/v1/campaigns/{founded.json['id']}/"

    def send(self, headers=None, **command):
        return self.gm.post(self.path + "commands/", command, headers)

    def svalker(self, **sheet):
        return self.send(type="add_character", name="Zip", player="Gleb", **sheet).json["created"]

    def read(self, what):
        return self.gm.get(f"{self.path}{what}/").json


def at_once(send):
    barrier = Barrier(SENDERS)

    def sender(_):
        barrier.wait()
        return send()

    with ThreadPoolExecutor(SENDERS) as pool:
        return list(pool.map(sender, range(SENDERS)))


@pytest.fixture
def game(shared_server):
    return Game(shared_server)


@pytest.mark.one_database
def test_a_waiting_roll_survives_a_killed_server(server):
    game = Game(server.start(), dice="table")
    roll = game.send(type="check", character=game.svalker(luck=0), stat="strength", difficulty=1).json["roll"]
    before = game.read("state")
    assert [waiting["id"] for waiting in before["open_rolls"]] == [roll["id"]]

    game.gm.port = server.restart().port
    assert game.read("state") == before
    assert game.send(type="enter_dice", roll=roll["id"], faces=[6] * roll["pool"]).json["roll"]["passed"]
    assert game.read("state")["open_rolls"] == []


def test_requests_with_one_idempotency_key_roll_once(game):
    check = {"type": "check", "character": game.svalker(luck=0), "stat": "strength", "difficulty": 1}
    logged = len(game.read("log")["results"])

    replies = at_once(lambda: game.send({"Idempotency-Key": "one-tap"}, **check))

    assert [reply.status for reply in replies] == [201] * SENDERS
    assert [reply.json for reply in replies] == [replies[0].json] * SENDERS
    assert replies[0].json["roll"]["faces"]
    assert len(game.read("log")["results"]) == logged + len(replies[0].json["events"])


def test_the_last_action_has_one_winner(game):
    zip_ = game.svalker(luck=0, actions_left=1)

    replies = at_once(lambda: game.send(type="hunt", character=zip_, stat="instinct"))

    assert sorted(reply.status for reply in replies) == [201] + [422] * (SENDERS - 1)
    assert {reply.json["code"] for reply in replies if reply.status == 422} == {"no_actions_left"}
    assert game.read("state")["characters"][0]["actions_left"] == 0
