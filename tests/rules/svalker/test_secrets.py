"""What players may know: in views, offers and events."""

import pytest

from rules.svalker.day.actions import Hide, Hunt, Rest, TreatWounds
from rules.svalker.handouts import AddCondition
from rules.svalker.rolls.checks import Check, Spot
from rules.svalker.rolls.waiting import Keep
from tests.support.svalker.table import ANNA, BORIS, KIT, Table


def world(*, dark):
    table = Table()
    zip_ = table.svalker(luck=1, items=[KIT], gm_notes="Doomed" if dark else "")
    blob = table.svalker("Blob", player="boris", hp=0, dice=[1 if dark else 3])
    table.enemy(met=True, **({"instinct": 9, "hp": 1, "items": [KIT], "disease": {"stage": 2}} if dark else {}))
    if dark:
        table.enemy("Lurker")
        table.enemy("Shade", met=True, hidden=True)
        table.adjust(blob, gm_notes="Rotten")
        table.play(AddCondition(character=zip_.id, name="Curse", dice=-1, pip=-1, temperature=-2, secret=True))
        table.play(Check(character=zip_.id, stat="instinct", secret=True), [1])
        table.house(dice="table")
        table.play(Check(character=zip_.id, stat="instinct", secret=True))
    return table


@pytest.mark.parametrize("seat", [ANNA, BORIS])
def test_two_worlds_that_differ_in_secrets_look_the_same(seat):
    assert world(dark=True).known_to(seat) == world(dark=False).known_to(seat)


def test_a_secret_condition_works_and_ends_under_no_name(table):
    zip_ = table.svalker(luck=1)
    table.play(AddCondition(character=zip_.id, name="Curse", dice=-1, turns=1, secret=True))
    roll = table.play(Check(character=zip_.id, stat="agility"), [1, 1], by=ANNA).roll
    assert [(modifier.reason, modifier.name, modifier.dice) for modifier in roll.modifiers] == [("hidden", "", -1)]
    assert table.waiting(zip_).modifiers[0].name == "Curse"
    assert "Curse" not in table.known_to(ANNA)
    table.end_day()
    assert "Curse" not in table.known_to(ANNA)


def test_a_secret_check_is_the_gms_alone(table):
    table.house(dice="table")
    zip_ = table.svalker()
    command = Check(character=zip_.id, stat="instinct", secret=True)
    assert table.refusal(command, by=ANNA) == "forbidden"
    assert table.refusal(Keep(roll=table.play(command).roll.id), by=ANNA) == "not_found"
    table.play(Rest(character=zip_.id), by=ANNA)
    assert table.waiting(zip_).secret


def test_a_secret_difficulty_shows_neither_result_nor_chance(table):
    zip_ = table.svalker(luck=1)
    table.play(Check(character=zip_.id, stat="agility", difficulty=2, secret_difficulty=True), [6, 6, 1])
    (roll,) = table.view(ANNA).open_rolls
    assert (roll.successes, roll.difficulty, roll.passed, roll.odds.chance) == (2, None, None, None)
    (event,) = table.play(Keep(roll=roll.id), by=ANNA).events
    assert (event.params["roll"]["passed"], event.gm_params["roll"]["passed"]) == (None, True)


def test_players_see_each_others_sheets_without_the_gms_part(table):
    seen = table.sheet(table.svalker(hp=0, dice=[2]), by=BORIS).dump()
    assert (seen["strength"], seen["status"]) == (3, "dying")
    assert seen.keys().isdisjoint({"gm_notes", "dying_days"})


def test_an_enemy_is_unknown_until_met_and_then_shows_only_its_dice(table):
    zip_, rat = table.svalker(), table.enemy(instinct=2, conditions=[{"name": "Rabid", "pip": 1}])
    assert table.sheet(rat, by=ANNA) is None
    assert table.refusal(Hunt(character=rat.id), by=ANNA) == "not_found"
    table.play(Hide(character=zip_.id, watcher=rat.id), [1, 1, 1, 4, 2], by=ANNA)
    assert table.sheet(rat, by=ANNA).dump().keys().isdisjoint({"hp", "instinct", "luck"})
    (spot,) = (params["roll"] for code, _, _, params in table.public_log() if code == "spot")
    assert (spot["faces"], spot["stat"], spot["modifiers"]) == ([4, 2], None, [])


def test_a_hidden_enemy_is_out_of_reach_until_spotted(table):
    zip_, rat = table.svalker(), table.enemy()
    table.play(Hide(character=rat.id), [5, 5, 1])
    assert table.refusal(TreatWounds(character=zip_.id, target=rat.id), by=ANNA) == "not_found"
    table.play(Spot(character=zip_.id, target=rat.id), [5, 1, 1])
    assert "Rat" not in table.known_to(ANNA)
    table.play(Spot(character=zip_.id, target=rat.id), [5, 5, 1])
    assert table.sheet(rat, by=ANNA).name == "Rat"
