"""S1 to S6: pools, modifiers, checks and conditions; and the author's examples."""

import pytest

from rules.common.conditions import RemoveCondition
from rules.svalker.day.actions import Hunt
from rules.svalker.handouts import AddCondition, SetWeather
from rules.svalker.rolls.checks import Check
from rules.svalker.rolls.modifiers import base_pool
from rules.svalker.terms import Purpose, Stat
from tests.support.svalker.table import ANNA, BORIS, ONLOOKER, RATIONS, TOOTH


def check(table, who, dice, **terms):
    return table.play(Check(character=who.id, stat="strength", **terms), dice).roll


def test_blobplop_moves_the_stone(table):
    roll = check(table, table.svalker("Blobplop", strength=5), [6, 3, 2, 5, 5], difficulty=3)
    assert (roll.pool, roll.successes, roll.passed) == (5, 3, True)


def test_one_success_short_fails(table):
    assert check(table, table.svalker(strength=5), [6, 3, 2, 5, 4], difficulty=3).passed is False


@pytest.mark.parametrize(
    ("who", "stat", "purpose", "faces", "successes"),
    [
        ("Blobplop", "agility", "defence_ranged", [6, 3, 2], 1),
        ("Zip", "instinct", "attack_ranged", [2, 4, 4], 2),
        ("Zip", "instinct", "defence_ranged", [1, 5, 3], 1),
        ("Blobplop", "strength", "attack_melee", [4, 3, 6, 3, 5, 4], 2),
        ("Blobplop", "strength", "defence_melee", [1, 4, 2, 3, 4], 2),
        ("Zip", "agility", "attack_melee", [3, 3, 1], 0),
        ("Zip", "agility", "defence_melee", [5, 4, 1], 1),
    ],
)
def test_the_pools_of_the_authors_fight(table, who, stat, purpose, faces, successes):
    tyre = {"name": "Tyre", "kind": "clothing", "equipped": True, "effects": [{"on": "defence_melee", "pip": 1}]}
    iron = {"name": "Iron", "kind": "weapon", "stat": "strength", "effects": [{"on": "attack_melee", "dice": 1}]}
    gun = {"name": "Gun", "kind": "weapon", "reach": "ranged", "effects": [{"on": "attack_ranged", "pip": 1}]}
    fighters = {
        "Blobplop": table.svalker("Blobplop", strength=5, instinct=2, weapon=iron, items=[tyre]),
        "Zip": table.svalker(weapon=gun, items=[TOOTH | {"equipped": True}]),
    }
    game = table.state()
    pool = base_pool(game, game.characters[fighters[who].id], Stat(stat), Purpose(purpose))
    assert (pool.size, pool.successes(faces)) == (len(faces), successes)


@pytest.mark.parametrize(
    ("pip", "natural_six", "successes"),
    [(0, True, 2), (1, True, 3), (4, True, 6), (-1, True, 1), (-2, True, 1), (-1, False, 1), (-2, False, 0)],
)
def test_a_pip_is_added_to_every_face(table, pip, natural_six, successes):
    table.house(natural_six=natural_six)
    zip_ = table.svalker(strength=6, conditions=[{"name": "Odd", "pip": pip}])
    assert check(table, zip_, [1, 2, 3, 4, 5, 6]).successes == successes


@pytest.mark.parametrize(("rules", "size"), [({}, 1), ({"min_pool": 0}, 0), ({"min_pool": 2}, 2)])
def test_penalties_stop_at_the_least_pool(table, rules, size):
    table.house(**rules)
    zip_ = table.svalker(conditions=[{"name": "Bound", "dice": -9}])
    assert check(table, zip_, [6] * size).successes == size


def test_an_empty_pool_waits_for_no_table_dice(table):
    table.house(min_pool=0, dice="table")
    zip_ = table.svalker(conditions=[{"name": "Bound", "dice": -3}])
    assert check(table, zip_, [], difficulty=1).passed is False
    assert table.waiting(zip_) is None


@pytest.mark.parametrize(
    ("sheet", "weather", "size", "pip"),
    [
        ({"fatigue": 4}, 0, 5, 0),
        ({"fatigue": 5}, 0, 4, 0),
        ({}, 3, 5, 0),
        ({}, -1, 4, 0),
        ({}, -2, 4, -1),
        ({}, -5, 4, -1),
        ({"disease": {"stage": 1}}, 0, 5, 0),
        ({"disease": {"stage": 2}}, 0, 4, 0),
        ({"disease": {"stage": 3}}, 0, 4, -1),
        ({"disease": {"stage": 4}}, 0, 4, -1),
        ({"fatigue": 6, "disease": {"stage": 3}}, -2, 2, -2),
    ],
)
def test_states_weigh_on_every_roll_and_stack(table, sheet, weather, size, pip):
    table.play(SetWeather(temperature=weather))
    roll = check(table, table.svalker(strength=5, **sheet), [1] * size)
    assert (roll.pool, roll.pip) == (size, pip)


def test_a_check_costs_nothing(table):
    zip_ = table.svalker()
    table.play(Check(character=zip_.id, stat="agility"), [1, 2, 3], by=ANNA)
    assert (zip_.actions_left, zip_.fatigue, zip_.worked) == (3, 0, False)


def test_only_the_gm_and_its_player_roll_for_a_character(table):
    command = Check(character=table.svalker().id, stat="agility")
    assert table.refusal(command, by=BORIS) == table.refusal(command, by=ONLOOKER) == "forbidden"


def test_a_check_of_several_is_refused_before_any_of_them_rolls(table):
    assert table.refusal(Check(characters=[table.svalker().id, "nobody"], stat="agility")) == "not_found"


def test_a_command_from_another_day_is_stale(table):
    table.end_day()
    assert table.refusal(Check(character=table.svalker().id, stat="agility", turn=1)) == "stale"


def test_a_condition_can_touch_some_purposes_only(table):
    zip_ = table.svalker(conditions=[{"name": "Keen", "dice": 2, "on": ["hunt"]}])
    assert check(table, zip_, [1] * 3).pool == 3
    assert table.play(Hunt(character=zip_.id), [1] * 5).roll.pool == 5


def test_a_timed_condition_is_over_after_that_many_day_ends(table):
    zip_ = table.svalker(items=[RATIONS], conditions=[{"name": "Bruised", "turns": 2}, {"name": "Scarred"}])
    table.end_day()
    assert [condition.name for condition in zip_.conditions] == ["Bruised", "Scarred"]
    table.end_day()
    assert [condition.name for condition in zip_.conditions] == ["Scarred"]


def test_the_gm_gives_and_lifts_a_condition(table):
    zip_ = table.svalker()
    bound = table.play(AddCondition(character=zip_.id, name="Bound", dice=-1)).created
    assert check(table, zip_, [1] * 2).pool == 2
    table.play(RemoveCondition(character=zip_.id, condition=bound))
    assert check(table, zip_, [1] * 3).pool == 3
