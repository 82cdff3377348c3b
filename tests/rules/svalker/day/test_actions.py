"""S14 to S20: the day's actions, and fatigue."""

import pytest

from rules.svalker.day.actions import Hunt, Rest, Sleep, TreatDisease, TreatWounds
from rules.svalker.rolls.waiting import Keep
from tests.support.svalker.table import ANNA, KIT, RATIONS, TOOTH


def test_three_actions_a_day_and_none_carries_over(table):
    zip_, idle = table.svalker(), table.svalker()
    for _ in range(3):
        table.play(Rest(character=zip_.id))
    assert table.refusal(Rest(character=zip_.id)) == "no_actions_left"
    table.end_day()
    assert (zip_.actions_left, idle.actions_left) == (3, 3)


def test_the_fatigue_comes_after_the_roll(table):
    zip_ = table.svalker(fatigue=2)
    assert table.play(Hunt(character=zip_.id), [1] * 3).roll.pool == 3
    assert table.play(Hunt(character=zip_.id), [1] * 2).roll.pool == 2
    assert zip_.fatigue == 4


@pytest.mark.parametrize(
    ("action", "before", "after", "hp"),
    [(Sleep, 4, 1, 1), (Sleep, 1, 0, 1), (Sleep, 0, 0, 2), (Rest, 4, 3, 1), (Rest, 0, 0, 1)],
)
def test_sleep_and_rest(table, action, before, after, hp):
    zip_ = table.svalker(fatigue=before, hp=1)
    table.play(action(character=zip_.id))
    assert (zip_.fatigue, zip_.hp, zip_.asleep, zip_.actions_left) == (after, hp, action is Sleep, 2)


def test_a_sleeper_wakes_at_its_next_action_or_the_days_end(table):
    early, late = table.svalker(), table.svalker()
    table.play(Sleep(character=early.id))
    table.play(Sleep(character=late.id))
    table.play(Rest(character=early.id))
    assert (early.asleep, late.asleep, late.hp) == (False, True, 3)
    table.end_day()
    assert not late.asleep


def test_at_twice_strength_the_next_action_goes_on_sleep(table):
    zip_ = table.svalker(fatigue=5)
    table.play(Hunt(character=zip_.id), [1, 1])
    assert (zip_.fatigue, zip_.actions_left, zip_.asleep) == (3, 1, True)


def test_the_collapse_waits_for_the_roll(table):
    zip_ = table.svalker(fatigue=5, luck=1)
    roll = table.play(Hunt(character=zip_.id), [1, 1]).roll
    table.play(Keep(roll=roll.id))
    assert (zip_.fatigue, zip_.actions_left, zip_.asleep) == (3, 1, True)


def test_a_collapse_after_the_last_action_takes_the_next_days_first(table):
    zip_ = table.svalker(fatigue=5, actions_left=1)
    table.play(Hunt(character=zip_.id), [1, 1])
    assert (zip_.fatigue, zip_.asleep) == (6, True)
    table.end_day()
    assert (zip_.fatigue, zip_.actions_left, zip_.asleep) == (3, 2, True)


def test_one_who_is_still_spent_sleeps_on(table):
    zip_ = table.svalker(fatigue=9)
    table.end_day()
    assert (zip_.fatigue, zip_.actions_left) == (3, 1)


def test_three_successes_also_yield_a_hide(table):
    zip_ = table.svalker(instinct=3, weapon=TOOTH)
    table.play(Hunt(character=zip_.id), dice=[5, 6, 5])
    assert table.pack(zip_) == {"Sharp tooth": 1, "Raw meat": 3, "Hide": 1}
    assert {item.name: item.badness for item in zip_.items if item.kind == "food"} == {"Raw meat": 1}


@pytest.mark.parametrize(("sixes", "catch"), [(0, {}), (2, {"Raw meat": 2}), (6, {"Raw meat": 6, "Hide": 1})])
def test_only_sixes_count_with_no_weapon_and_one_hide_is_the_most(table, sixes, catch):
    zip_ = table.svalker(instinct=6)
    table.play(Hunt(character=zip_.id), [6] * sixes + [5] * (6 - sixes))
    assert table.pack(zip_) == catch


def test_a_weapon_in_the_pack_does_not_arm_the_hunter(table):
    assert table.play(Hunt(character=table.svalker(items=[TOOTH]).id), [1] * 3).roll.pip == -1


def test_attack_bonuses_do_not_help_the_hunt(table):
    zip_ = table.svalker(weapon=TOOTH | {"effects": [{"on": "attack_melee", "dice": 1, "pip": 1}]})
    assert table.play(Hunt(character=zip_.id), [4] * 3).roll.successes == 0


@pytest.mark.parametrize(("stat", "size"), [(None, 5), ("instinct", 2), ("agility", 5)])
def test_the_hunter_chooses_a_stat_and_the_higher_is_the_default(table, stat, size):
    zip_ = table.svalker(agility=5, instinct=2)
    assert table.play(Hunt(character=zip_.id, stat=stat), [1] * size).roll.pool == size


@pytest.mark.parametrize(("items", "dice", "hp"), [([KIT], [5, 6, 1], 4), ([], [5, 6, 1], 3), ([KIT], [6, 6, 6], 4)])
def test_treating_a_companions_wounds(table, items, dice, hp):
    zip_, blob = table.svalker(items=items), table.svalker(player="boris", strength=4, hp=2)
    table.play(TreatWounds(character=zip_.id, target=blob.id), dice, by=ANNA)
    assert (blob.hp, blob.fatigue, zip_.fatigue) == (hp, 0, 1)


def test_a_tool_serves_only_its_own_treatment(table):
    zip_ = table.svalker(items=[KIT | {"tool_for": ["treat_wounds"]}])
    assert table.play(TreatDisease(character=zip_.id), [1] * 3).roll.pip == -1


def test_treatments_add_up_for_this_days_end_only(table):
    zip_, blob = table.svalker(items=[KIT]), table.svalker(items=[RATIONS], disease={"strength": 3, "stage": 2})
    for _ in range(2):
        table.play(TreatDisease(character=zip_.id, target=blob.id), [5, 1, 1])
    table.end_day([6, 1])
    assert blob.stage == 1
    table.end_day([6, 1, 1])
    assert blob.stage == 1


def test_the_morning_collapse_waits_for_the_nights_rolls_and_belongs_to_the_new_day(table):
    zip_ = table.svalker(fatigue=6, luck=1, items=[RATIONS], conditions=[{"name": "Icy", "temperature": -2}])
    table.house(cold_illness=2)
    table.adjust(zip_, disease={"strength": 1})
    table.end_day([1])
    assert zip_.actions_left == 3
    table.adjust(zip_, luck=0, dice=[6])
    assert (zip_.fatigue, zip_.actions_left) == (3, 2)
    assert [event.turn for event in table.log if event.code == "collapse"] == [2]
