"""S29 to S31: food and cold; the order of the day's end, its waivers, and its rolls that wait."""

import pytest

from rules.svalker.day.actions import Hide, Rest, Sleep
from rules.svalker.day.end_of_day import EndTurn
from rules.svalker.handouts import AddCondition, SetWeather
from rules.svalker.items.handling import Eat
from rules.svalker.rolls.checks import Check, Expose, Spot
from rules.svalker.rolls.waiting import EnterDice, Keep, SpendLuck
from tests.support.svalker.table import ANNA, COAT, RATIONS, RAW_MEAT

WET = {"name": "Wet", "temperature": -1}
ICY = {"name": "Icy", "temperature": -2}


def test_only_the_gm_ends_the_day(table):
    assert (table.view().turn, table.refusal(EndTurn(), by=ANNA)) == (1, "forbidden")
    table.end_day()
    assert table.view().turn == 2


@pytest.mark.parametrize(
    ("items", "hp", "left"),
    [([], 2, {}), ([RAW_MEAT], 2, {"Raw meat": 1}), ([RAW_MEAT, RATIONS], 3, {"Raw meat": 1, "Rations": 8})],
)
def test_only_good_food_is_eaten_unasked(table, items, hp, left):
    zip_ = table.svalker(items=items)
    table.end_day()
    assert (zip_.hp, table.pack(zip_)) == (hp, left)


def test_a_meal_counts_for_its_own_day(table):
    zip_ = table.svalker(items=[RATIONS])
    table.play(Eat(character=zip_.id, item=zip_.item("Rations")))
    table.end_day()
    assert table.pack(zip_) == {"Rations": 8}
    table.end_day()
    assert table.pack(zip_) == {"Rations": 7}


@pytest.mark.parametrize(("dice", "disease"), [([6, 6, 1], None), ([6, 5, 5], {"strength": 2, "stage": 1})])
def test_bad_food_feeds_and_is_tested_at_once(table, dice, disease):
    zip_ = table.svalker(items=[RAW_MEAT | {"badness": 2}])
    table.play(Eat(character=zip_.id, item=zip_.item("Raw meat")), dice)
    table.end_day()
    assert (zip_.hp, zip_.disease and zip_.disease.dump()) == (3, disease)


@pytest.mark.parametrize(("weather", "cold"), [(2, 0), (0, 0), (-1, -1), (-2, -2), (-4, -2)])
def test_cold_is_a_sum_kept_in_range(table, weather, cold):
    table.play(SetWeather(temperature=weather))
    assert table.svalker(conditions=[WET], items=[COAT | {"equipped": True}]).cold == cold


@pytest.mark.parametrize(
    ("weather", "difficulties"),
    [
        ([-1, -1, -1, -1], [None, 1, None, 2]),
        ([-2, -2, -2], [1, 2, 3]),
        ([-2, -1, -1, -2], [1, 2, None, 3]),
        ([-1, 0, -1, -1], [None, None, None, 1]),
        ([-2, -2, 0, -2], [1, 2, None, 1]),
    ],
)
def test_the_tests_of_a_cold_spell_grow_harder(table, weather, difficulties):
    table.svalker(strength=4, items=[RATIONS])
    for temperature, difficulty in zip(weather, difficulties, strict=True):
        table.play(SetWeather(temperature=temperature))
        roll = table.end_day([6, 6, 6] if difficulty else []).roll
        assert (roll and roll.difficulty) == difficulty


def test_cold_days_are_counted_for_each_character(table):
    zip_ = table.svalker(conditions=[WET])
    table.end_day()
    blob = table.svalker(conditions=[WET])
    table.end_day([1, 1])
    assert (zip_.stage, blob.stage) == (1, 0)


@pytest.mark.parametrize(("rules", "strength"), [({}, 1), ({"cold_illness": 3}, 3)])
def test_the_colds_illness_has_the_houses_strength(table, rules, strength):
    table.house(**rules)
    zip_ = table.svalker(conditions=[ICY], cold_tests=1)
    table.end_day([1, 1])
    assert zip_.disease.dump() == {"strength": strength, "stage": 1}


def test_a_cold_test_that_is_not_rolled_does_not_raise_the_next(table):
    table.svalker(items=[RATIONS], conditions=[ICY], disease={"strength": 1})
    assert table.end_day([6, 6]).roll.purpose == "resistance"
    assert table.end_day([6, 6]).roll.difficulty == 1


def test_the_steps_come_in_order(table):
    table.house(cold_illness=2)
    table.svalker(strength=5, conditions=[ICY | {"turns": 1}], disease={"stage": 4})
    codes = [event.code for event in table.end_day([1] * 6).events]
    assert codes == ["day_ends", "starves", "cold_day", "infection", "resistance", "wastes", "condition_ends"]


def test_a_waiver_spares_one_character_one_step(table):
    zip_, blob = table.svalker(conditions=[ICY]), table.svalker(disease={"stage": 4})
    table.end_day(waive=[(zip_, "cold"), (blob, "food"), (blob, "resistance"), (blob, "wasting")])
    assert (zip_.hp, zip_.stage, blob.hp, blob.stage) == (2, 0, 3, 4)


def test_the_clock_and_conditions_can_be_waived(table):
    zip_ = table.svalker(hp=0, dice=[2], conditions=[{"name": "Dazed", "turns": 2}])
    table.end_day()
    table.end_day(waive=[(zip_, "clock"), (zip_, "conditions")])
    assert (zip_.dying_days, zip_.conditions[0].turns) == (2, 1)


def test_a_waiting_roll_holds_up_its_own_character_only(table):
    zip_ = table.svalker(luck=1, items=[RATIONS], disease={"stage": 4})
    blob = table.svalker()
    table.end_day([1, 1])
    table.play(Rest(character=blob.id))
    assert (table.view().turn, blob.hp, zip_.hp) == (2, 2, 3)
    events = table.play(SpendLuck(roll=table.waiting(zip_).id, effect="success")).events
    assert (zip_.stage, zip_.hp, {event.turn for event in events}) == (3, 3, {1})


@pytest.mark.parametrize("eats", [True, False])
def test_going_on_with_the_day_keeps_the_nights_roll(table, eats):
    zip_ = table.svalker(luck=1, items=[RATIONS], disease={"stage": 4})
    table.end_day([1, 1])
    table.play(Eat(character=zip_.id, item=zip_.item("Rations")) if eats else Rest(character=zip_.id))
    assert (zip_.hp, zip_.luck, table.waiting(zip_)) == (2, 1, None)


def test_the_next_days_end_keeps_the_nights_roll(table):
    zip_ = table.svalker(luck=1, items=[RATIONS], disease={"stage": 1})
    table.end_day([1, 1, 1])
    table.end_day([6, 6])
    assert (zip_.stage, table.waiting(zip_)) == (1, None)


def test_table_dice_are_asked_for_one_step_after_another(table):
    table.house(dice="table", cold_illness=2)
    zip_ = table.svalker(conditions=[ICY], disease={"stage": 1})
    table.end_day()
    assert table.refusal(Rest(character=zip_.id)) == table.refusal(EndTurn()) == "roll_open"
    for purpose in ("infection", "resistance"):
        assert table.waiting(zip_).purpose == purpose
        table.play(EnterDice(roll=table.waiting(zip_).id, faces=[6, 6]))
    assert zip_.disease is None


def test_a_condition_given_while_the_roll_waits_belongs_to_the_new_day(table):
    zip_ = table.svalker(luck=1, disease={"stage": 1})
    table.end_day([1, 1, 1])
    table.play(AddCondition(character=zip_.id, name="Dazed", turns=1))
    table.play(Keep(roll=table.waiting(zip_).id))
    assert zip_.conditions[0].turns == 1


@pytest.mark.parametrize("kind", ["check", "expose", "spot"])
def test_a_roll_of_the_new_day_finishes_the_night_first(table, kind):
    dazed = {"name": "Dazed", "dice": -2, "turns": 1}
    zip_ = table.svalker(luck=1, items=[RATIONS], disease={"strength": 2}, conditions=[dazed])
    blob = table.svalker(items=[RATIONS], hidden=True)
    table.end_day([6])
    assert table.waiting(zip_).holds == ["conditions"]
    command = {
        "check": Check(character=zip_.id, stat="agility"),
        "expose": Expose(character=zip_.id, strength=3),
        "spot": Spot(character=zip_.id, target=blob.id),
    }[kind]
    table.play(command, [1, 1, 1])
    assert (table.waiting(zip_).pool, zip_.conditions, zip_.luck) == (3, [], 1)


def test_neither_a_secret_roll_nor_somebody_elses_move_keeps_the_nights_roll(table):
    zip_, blob = table.svalker(luck=1, disease={"stage": 1}), table.svalker()
    table.end_day([1, 1, 1])
    assert table.refusal(Check(character=zip_.id, stat="agility", secret=True)) == "roll_open"
    assert table.refusal(Hide(character=blob.id, watcher=zip_.id)) == "roll_open"


def test_a_check_is_refused_while_the_night_lacks_its_table_dice(table):
    table.house(dice="table")
    zip_ = table.svalker(disease={"stage": 1})
    table.end_day()
    assert table.refusal(Check(character=zip_.id, stat="agility")) == "roll_open"


def test_a_secret_condition_is_not_among_the_held_steps_that_players_see(table):
    cursed = {"name": "Cursed", "turns": 1, "secret": True}
    table.svalker(luck=1, items=[RATIONS], disease={"stage": 4}, conditions=[cursed])
    table.end_day([1, 1])
    assert (table.view().open_rolls[0].holds, table.view(ANNA).open_rolls[0].holds) == (
        ["wasting", "conditions"],
        ["wasting"],
    )


@pytest.mark.parametrize(("luck", "held"), [(0, False), (1, True)])
def test_the_preview_has_the_morning_collapse_and_marks_what_a_roll_can_hold_up(table, luck, held):
    table.svalker(luck=luck, fatigue=6, items=[RATIONS], disease={"stage": 4})
    lines = table.preview(EndTurn())
    assert [(line.step, line.held) for line in lines] == [
        ("food", False),
        ("resistance", False),
        ("wasting", held),
        (None, held),
    ]
    assert [event.code for event in lines[-1].events] == ["collapse"]


def test_an_action_is_refused_before_the_kept_roll_can_draw_the_dying_clock(table):
    zip_ = table.svalker(luck=1, hp=1, items=[RATIONS], disease={"stage": 4})
    table.end_day([1, 1])
    assert table.refusal(Sleep(character=zip_.id)) == "roll_open"
    table.play(Keep(roll=table.waiting(zip_).id), [2])
    assert zip_.status == "dying"


def test_an_action_keeps_a_cold_test_that_no_resistance_roll_follows(table):
    table.house(cold_illness=2)
    zip_ = table.svalker(luck=1, conditions=[ICY], disease={"stage": 1})
    table.end_day([1, 1], waive=[(zip_, "resistance")])
    table.play(Rest(character=zip_.id))
    assert zip_.disease.strength == 2


def test_the_days_end_is_refused_for_want_of_table_dice_before_any_clock_is_drawn(table):
    table.house(dice="table", cold_illness=2)
    zip_ = table.svalker(luck=1, hp=1, items=[RATIONS], disease={"stage": 4})
    blob = table.svalker(luck=1, conditions=[ICY], disease={"stage": 1})
    table.end_day()
    for who in (zip_, blob):
        table.play(EnterDice(roll=table.waiting(who).id, faces=[1, 1]))
    assert table.refusal(EndTurn()) == "roll_open"
