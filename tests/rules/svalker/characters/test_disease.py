"""S32 to S36: infection, resistance, stage 4 and dying."""

import pytest

from rules.svalker.characters.creation import ConfirmDeath
from rules.svalker.day.actions import Hide, Hunt, Rest, Sleep, TreatDisease, TreatWounds
from rules.svalker.handouts import SetWeather
from rules.svalker.items.handling import Use
from rules.svalker.rolls.checks import Check, Expose
from tests.support.svalker.table import KIT, PILL, RATIONS, SALVE


def patient(table, stage, illness=1, **sheet):
    return table.svalker(items=[RATIONS], disease={"strength": illness, "stage": stage}, **sheet)


def test_resistance_begins_the_day_after_falling_ill(table):
    zip_ = table.svalker(items=[RATIONS])
    table.play(Expose(character=zip_.id, strength=2), [6, 1, 1])
    table.end_day()
    assert zip_.disease.dump() == {"strength": 2, "stage": 1}
    table.end_day([6, 6, 1])
    assert zip_.disease is None


@pytest.mark.parametrize(("strength", "dice", "after"), [(1, [], 2), (2, [], 2), (3, [6, 6, 1], 3), (3, [6, 6, 6], 2)])
def test_the_ill_test_only_against_a_stronger_illness(table, strength, dice, after):
    zip_ = patient(table, 2, illness=2, strength=4)
    table.play(Expose(character=zip_.id, strength=strength), dice)
    assert zip_.disease.dump() == {"strength": after, "stage": 2}
    assert table.end_day([1, 1, 1]).roll.difficulty == after


@pytest.mark.parametrize(
    ("rules", "dice", "treatment", "stage"),
    [
        ({}, [6, 6], 0, 1),
        ({}, [6, 1], 1, 1),
        ({}, [6, 1], 0, 2),
        ({}, [1, 1], 1, 2),
        ({}, [1, 1], 0, 3),
        ({"disease_worsens": "on_failure"}, [6, 1], 0, 3),
        ({"disease_worsens": "on_failure"}, [6, 6], 0, 1),
        ({"disease_worsens": "never"}, [1, 1], 0, 2),
    ],
)
def test_resistance_moves_the_stage(table, rules, dice, treatment, stage):
    table.house(**rules)
    zip_ = patient(table, 2, illness=2, treatment=treatment)
    table.end_day(dice)
    assert zip_.stage == stage


@pytest.mark.parametrize(
    ("rules", "infection", "resistance"),
    [({}, -1, -1), ({"foul_world": "resistance"}, 0, -1), ({"foul_world": "off"}, 0, 0)],
)
def test_the_world_is_foul(table, rules, infection, resistance):
    table.house(**rules)
    zip_ = patient(table, 1, worked=True)
    assert table.play(Expose(character=zip_.id, strength=2), [6] * 3).roll.pip == infection
    assert table.end_day([6] * 3).roll.pip == resistance


def test_only_a_whole_day_of_rest_helps_resistance(table):
    zip_ = patient(table, 1, illness=3)
    table.play(Hunt(character=zip_.id), [1] * 3)
    table.play(Sleep(character=zip_.id))
    assert table.end_day([6, 1, 1]).roll.pip == -1
    table.play(Sleep(character=zip_.id))
    table.play(Rest(character=zip_.id))
    table.play(Check(character=zip_.id, stat="agility"), [1] * 3)
    assert table.end_day([6, 1, 1]).roll.pip == 0


def test_at_stage_four_one_can_only_sleep_or_rest(table):
    zip_ = patient(table, 4)
    for action in (Hunt, Hide, TreatWounds, TreatDisease):
        assert table.refusal(action(character=zip_.id)) == "cannot_act"
    table.play(Sleep(character=zip_.id))
    table.play(Rest(character=zip_.id))
    assert zip_.actions_left == 1


@pytest.mark.parametrize(("before", "dice", "after", "hp"), [(3, [1, 1], 4, 3), (4, [1, 1], 4, 2), (4, [6, 1], 3, 3)])
def test_stage_four_costs_hp_only_if_held_before_and_after_the_roll(table, before, dice, after, hp):
    zip_ = patient(table, before)
    table.end_day(dice)
    assert (zip_.stage, zip_.hp) == (after, hp)


def test_what_the_disease_took_heals_only_once_the_stage_drops(table):
    zip_, healer = patient(table, 4, hp=2), table.svalker(items=[KIT, RATIONS])
    table.end_day([1, 1])
    table.play(TreatWounds(character=healer.id, target=zip_.id), [6, 6, 6])
    table.play(Sleep(character=zip_.id))
    assert zip_.hp == 2
    table.end_day([6, 1])
    table.play(Sleep(character=zip_.id))
    assert zip_.hp == 3


def test_one_felled_by_the_disease_alone_must_be_cured_first(table):
    zip_, healer = patient(table, 4, strength=1), table.svalker(items=[SALVE | {"quantity": 2}, PILL])
    table.end_day([1, 3])
    for item, status in [("Salve", "dying"), ("Pill", "dying"), ("Salve", "active")]:
        table.play(Use(character=healer.id, item=healer.item(item), target=zip_.id))
        assert zip_.status == status


@pytest.mark.parametrize("days", [1, 2, 3])
def test_the_clock_runs_from_the_day_after_the_fall(table, days):
    zip_ = table.svalker(hp=1)
    table.end_day([days])
    for left in range(days, 0, -1):
        assert (zip_.dying_days, table.view().waiting) == (left, [])
        table.end_day()
    assert [wait.owed for wait in table.view().waiting] == ["death"]
    table.end_day()
    assert (zip_.dying_days, zip_.status) == (0, "dying")


def test_the_dying_take_no_action_skip_food_and_cold_and_still_resist(table):
    zip_ = patient(table, 1, hp=0, dice=[3])
    table.play(SetWeather(temperature=-2))
    table.house(cold_illness=2)
    assert table.refusal(Sleep(character=zip_.id)) == "cannot_act"
    table.end_day([6, 1])
    assert (zip_.disease, table.pack(zip_), zip_.dying_days) == (None, {"Rations": 9}, 3)


def test_any_hp_gets_one_up_and_a_new_fall_draws_a_new_clock(table):
    zip_ = table.svalker(hp=0, dice=[1])
    table.play(TreatWounds(character=table.svalker().id, target=zip_.id), [6, 1, 1])
    assert (zip_.status, zip_.dying_days) == ("active", None)
    table.end_day([3])
    assert zip_.dying_days == 3


def test_the_gm_may_confirm_a_death_sooner_but_only_of_the_dying(table):
    zip_, healer = patient(table, 1, hp=0, dice=[3]), table.svalker()
    assert table.refusal(ConfirmDeath(character=healer.id)) == "not_dying"
    table.play(ConfirmDeath(character=zip_.id))
    table.end_day()
    assert zip_.status == "dead"
    assert table.refusal(TreatWounds(character=healer.id, target=zip_.id)) == "cannot_act"
