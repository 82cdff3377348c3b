import pytest

from tests.support.hosting.games import Game, at_once
from tests.support.hosting.races import CLIENTS, RACES


@pytest.mark.parametrize("race", RACES)
def test_exactly_one_client_wins(shared_server, race):
    race(shared_server)


def test_marks_and_commands_that_both_write_to_the_seats_do_not_deadlock(shared_server):
    game = Game(shared_server)
    game.svalker()
    event = game.do("post", text="Dawn")["events"][0]["id"]
    clients = [Game(shared_server, game.key) for _ in range(CLIENTS)]

    def act(number):
        if number % 2:
            return clients[number].send({"type": "away", "member": "Gleb", "until": f"2999-01-{number:02}"})
        return clients[number].gm.post(f"{game.path}rooms/first/read/", {"event": event, "unread": True})

    assert {reply.status for reply in at_once(CLIENTS, act)} == {200, 201}
