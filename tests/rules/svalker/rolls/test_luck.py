"""S7: Luck and waiting rolls, with the server's dice and with real ones."""

import pytest

from rules.svalker.day.actions import Hunt, Rest, TreatWounds
from rules.svalker.day.end_of_day import EndTurn
from rules.svalker.rolls.checks import Check
from rules.svalker.rolls.waiting import EnterDice, Keep, SpendLuck
from tests.support.svalker.table import ANNA, BORIS, KIT, RATIONS, TOOTH


@pytest.fixture
def zip_(table):
    return table.svalker(luck=2, weapon=TOOTH)


def hunt(table, hunter, dice=()):
    return table.play(Hunt(character=hunter.id), dice).roll.id


def meat(table, hunter):
    return table.pack(hunter).get("Raw meat", 0)


def test_a_waiting_roll_is_paid_for_at_once_and_lands_when_kept(table, zip_):
    roll = hunt(table, zip_, [5, 1, 1])
    assert (zip_.actions_left, zip_.fatigue, meat(table, zip_)) == (2, 1, 0)
    assert [wait.dump()["for"] for wait in table.view(ANNA).waiting] == ["luck"]
    table.play(Keep(roll=roll), by=ANNA)
    assert (zip_.luck, meat(table, zip_)) == (2, 1)
    assert table.refusal(Keep(roll=roll)) == "not_found"


def test_a_bought_success_survives_a_reroll(table, zip_):
    roll = hunt(table, zip_, [5, 5, 1])
    table.play(SpendLuck(roll=roll, effect="success"), by=ANNA)
    table.play(SpendLuck(roll=roll, effect="reroll"), [6, 1, 1], by=ANNA)
    assert (zip_.luck, meat(table, zip_), table.waiting(zip_)) == (0, 2, None)


@pytest.mark.parametrize(
    ("terms", "waits"),
    [({"difficulty": 1}, False), ({"difficulty": 2}, True), ({"difficulty": 1, "secret_difficulty": True}, True)],
)
def test_a_test_waits_unless_it_is_known_to_have_passed(table, zip_, terms, waits):
    table.play(Check(character=zip_.id, stat="strength", **terms), [5, 1, 1])
    assert bool(table.waiting(zip_)) is waits


def test_a_test_closes_once_luck_has_passed_it(table, zip_):
    roll = table.play(Check(character=zip_.id, stat="strength", difficulty=2), [5, 1, 1]).roll
    assert table.play(SpendLuck(roll=roll.id, effect="success")).roll.passed
    assert (zip_.luck, table.waiting(zip_)) == (1, None)


def test_a_treatment_that_heals_every_wound_does_not_wait(table):
    zip_ = table.svalker(luck=1, hp=2, items=[KIT])
    table.play(TreatWounds(character=zip_.id), [5, 1, 1])
    assert zip_.hp == 3


def test_nobody_decides_on_anothers_roll(table, zip_):
    roll = hunt(table, zip_, [1, 1, 1])
    assert table.refusal(SpendLuck(roll=roll, effect="success"), by=BORIS) == "forbidden"
    assert table.refusal(Keep(roll=roll), by=BORIS) == "forbidden"


def test_the_next_action_keeps_the_roll(table, zip_):
    hunt(table, zip_, [5, 1, 1])
    table.play(Rest(character=zip_.id))
    assert (zip_.luck, meat(table, zip_), table.waiting(zip_)) == (2, 1, None)


def test_the_days_end_keeps_the_roll(table, zip_):
    hunt(table, zip_, [5, 1, 1])
    table.end_day()
    assert (zip_.luck, meat(table, zip_), table.waiting(zip_)) == (2, 1, None)


def test_luck_does_not_come_back(table):
    zip_ = table.svalker(luck=1, items=[RATIONS])
    table.play(SpendLuck(roll=hunt(table, zip_, [1, 1, 1]), effect="success"))
    table.end_day()
    assert zip_.luck == 0


def test_the_last_point_closes_the_characters_other_rolls(table):
    zip_ = table.svalker(luck=1, weapon=TOOTH)
    hunt(table, zip_, [5, 1, 1])
    check = table.play(Check(character=zip_.id, stat="strength", difficulty=1), [1, 1, 1]).roll
    table.play(SpendLuck(roll=check.id, effect="success"))
    assert (meat(table, zip_), table.view().open_rolls) == (1, [])


def test_a_roll_without_its_table_dice_holds_everything_up(table, zip_):
    table.house(dice="table")
    roll = hunt(table, zip_)
    assert table.waiting(zip_).faces is None
    for command in (Rest(character=zip_.id), EndTurn(), Keep(roll=roll), SpendLuck(roll=roll, effect="success")):
        assert table.refusal(command) == "roll_open"


def test_table_dice_are_entered_once_and_in_the_right_number(table, zip_):
    table.house(dice="table")
    roll = hunt(table, zip_)
    assert table.refusal(EnterDice(roll=roll, faces=[6, 6])) == "wrong_dice"
    assert table.play(EnterDice(roll=roll, faces=[6, 1, 1]), by=ANNA).roll.by_hand
    assert table.refusal(EnterDice(roll=roll, faces=[6, 6, 6])) == "already_rolled"


def test_a_reroll_empties_the_table_dice(table):
    table.house(dice="table")
    zip_ = table.svalker(luck=1, weapon=TOOTH)
    roll = hunt(table, zip_)
    table.play(EnterDice(roll=roll, faces=[1, 1, 1]))
    table.play(SpendLuck(roll=roll, effect="reroll"))
    assert table.waiting(zip_).faces is None
    assert table.refusal(SpendLuck(roll=roll, effect="success")) == "no_luck"
    table.play(EnterDice(roll=roll, faces=[5, 5, 1]))
    assert meat(table, zip_) == 2
