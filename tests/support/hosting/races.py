"""Sixteen clients want what only one can have. Each race takes the servers that they are shared between."""

from tests.support.hosting.games import Game, at_once

CLIENTS = 16
HEATS = 3


def race(game, servers, command, losers_get):
    """Returns the winner's number. The log must have gained the winner's entry, and no other."""
    logged = len(game.read("export")["log"])
    clients = [Game(servers[number % len(servers)], game.key) for number in range(CLIENTS)]
    replies = at_once(CLIENTS, lambda number: clients[number].send(command(number)))

    winners = [number for number, reply in enumerate(replies) if reply.status == 201]
    assert len(winners) == 1
    assert {(reply.status, reply.json["code"]) for reply in replies if reply.status != 201} == {losers_get}
    assert [entry["id"] for entry in game.read("export")["log"][logged:]] == [replies[winners[0]].json["entry"]]
    return winners[0]


def the_last_action(*servers):
    game = Game(servers[0])
    for heat in range(HEATS):
        hunter = game.svalker(f"Zip {heat}", actions_left=1)
        hunt = {"type": "hunt", "character": hunter, "stat": "instinct"}
        race(game, servers, lambda _, hunt=hunt: hunt, (422, "no_actions_left"))
        assert game.sheet(hunter)["actions_left"] == 0


def the_last_luck_point(*servers):
    game = Game(servers[0], dice="table")
    for heat in range(HEATS):
        lucky = game.svalker(f"Zip {heat}", luck=1)
        roll = game.do("check", character=lucky, stat="strength", difficulty=1)["roll"]
        game.do("enter_dice", roll=roll["id"], faces=[2] * roll["pool"])
        # A reroll of real dice keeps the roll open, so that only the want of Luck can stop the others.
        spend = {"type": "spend_luck", "roll": roll["id"], "effect": "reroll"}
        race(game, servers, lambda _, spend=spend: spend, (422, "no_luck"))
        assert game.sheet(lucky)["luck"] == 0


def one_item(*servers):
    game = Game(servers[0])
    takers = [game.svalker(f"Taker {number}") for number in range(CLIENTS)]
    for heat in range(HEATS):
        name = f"Lamp {heat}"
        giver = game.svalker(f"Zip {heat}", items=[{"name": name, "kind": "tool"}])
        give = {"type": "hand_over", "character": giver, "item": game.sheet(giver)["items"][0]["id"]}
        winner = race(game, servers, lambda number, give=give: give | {"to": takers[number]}, (404, "not_found"))
        sheets = game.read("state")["characters"]
        lamps = [(sheet["id"], item["quantity"]) for sheet in sheets for item in sheet["items"] if item["name"] == name]
        assert lamps == [(takers[winner], 1)]


def the_end_of_the_day(*servers):
    game = Game(servers[0])
    game.svalker(strength=10)
    for day in range(1, HEATS + 1):
        race(game, servers, lambda _, day=day: {"type": "end_turn", "turn": day}, (409, "stale"))
        assert game.read("state")["turn"] == day + 1


RACES = [the_last_action, the_last_luck_point, one_item, the_end_of_the_day]
