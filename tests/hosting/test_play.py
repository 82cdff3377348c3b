"""What only real processes can show: restarts, and requests that arrive together."""

import pytest

from tests.support.hosting.games import Game, at_once

SENDERS = 6


@pytest.mark.one_database
def test_a_waiting_roll_survives_a_killed_server(server):
    game = Game(server.start(), dice="table")
    roll = game.do("check", character=game.svalker(), stat="strength", difficulty=1)["roll"]
    before = game.read("state")
    assert [waiting["id"] for waiting in before["open_rolls"]] == [roll["id"]]

    server.restart()
    assert game.read("state") == before
    assert game.do("enter_dice", roll=roll["id"], faces=[6] * roll["pool"])["roll"]["passed"]
    assert game.read("state")["open_rolls"] == []


def test_requests_with_one_idempotency_key_roll_once(shared_server):
    game = Game(shared_server)
    check = {"type": "check", "character": game.svalker(), "stat": "strength", "difficulty": 1}
    logged = len(game.read("log")["results"])

    replies = at_once(SENDERS, lambda _number: game.send(check, key="one-tap"))

    assert [reply.status for reply in replies] == [201] * SENDERS
    assert [reply.json for reply in replies] == [replies[0].json] * SENDERS
    assert replies[0].json["roll"]["faces"]
    assert len(game.read("log")["results"]) == logged + len(replies[0].json["events"])
