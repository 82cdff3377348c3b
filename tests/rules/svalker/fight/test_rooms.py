"""A fight in each room, and the day that ends without its fighters."""

import pytest

from rules.common.rooms import AddRoom, MoveToRoom
from rules.svalker.day.end_of_day import EndTurn
from rules.svalker.fight.rounds import ResolveRound
from rules.svalker.fight.setup import EndFight
from rules.svalker.handouts import AddCondition, SetWeather
from tests.support.svalker.ring import Ring
from tests.support.svalker.table import ANNA, BORIS, GM


@pytest.fixture
def ring():
    """Boris's Blob fights a rat in a private room. Nobody has food, so a night costs 1 HP."""
    ring = Ring()
    ring.zip, ring.blob = ring.svalker(actions_left=0), ring.svalker("Blob", player="boris", actions_left=0)
    ring.room = ring.play(AddRoom(name="Away", private=True, characters=[ring.blob.id])).created
    ring.start(ring.blob, (ring.enemy(room=ring.room), 5))
    return ring


def fights(ring, by):
    return [(fight.room, fight.round) for fight in ring.view(by).fights]


def test_two_fights_go_on_at_once_and_a_command_must_say_which(ring):
    ring.start(ring.zip, (ring.enemy(), 5))
    assert [ring.refusal(command) for command in (ResolveRound(), EndFight())] == ["which_room"] * 2
    ring.play(ResolveRound(room=ring.room))
    assert [fights(ring, by) for by in (GM, ANNA)] == [[("first", 1), (ring.room, 2)], [("first", 1)]]
    assert [ring.view(by).fight.room for by in (GM, ANNA, BORIS)] == ["first", "first", ring.room]
    ring.play(EndFight(room="first"))
    ring.play(EndFight())
    assert fights(ring, GM) == []


def test_a_fighter_is_not_moved(ring):
    assert ring.refusal(MoveToRoom(characters=[ring.blob.id], room="first")) == "busy"


def test_the_fighters_night_is_put_off_until_their_fight_ends(ring):
    full = ring.blob.hp
    assert ring.refusal(EndTurn()) == "fight_on"
    ring.play(EndTurn(despite_fights=True))
    assert (ring.view().turn, ring.zip.hp, ring.zip.actions_left) == (2, full - 1, 3)
    assert (ring.blob.hp, ring.blob.actions_left) == (full, 0)
    assert ring.refusal(EndTurn(despite_fights=True)) == "fight_on"

    ring.play(EndFight())
    assert (ring.view().turn, ring.zip.hp, ring.blob.hp, ring.blob.actions_left) == (2, full - 1, full - 1, 3)
    assert [event.turn for event in ring.log if event.code == "starves"] == [1, 1]


def test_a_night_that_was_put_off_has_its_own_days_weather_and_conditions(ring):
    ring.play(EndTurn(despite_fights=True))
    ring.play(SetWeather(temperature=-2))
    ring.play(AddCondition(character=ring.blob.id, name="Wet", turns=1))
    ring.play(EndFight())
    assert (ring.told("cold_day"), [each.name for each in ring.blob.conditions], ring.blob.cold) == ([], ["Wet"], -2)
