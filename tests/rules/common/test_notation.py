"""Dice as people write them."""

import pytest

from rules.common.notation import parse
from rules.core.refusals import Invalid
from tests.support.svalker.table import ScriptedDice

SPELLINGS = {"5d6": "5d6", "5д6": "5d6", "5К6": "5d6", "d3": "1d3", "2d6+ 1": "2d6 + 1", "4dF": "4dF", "4дФ": "4dF"}


def test_every_spelling_is_read():
    assert {typed: str(parse(typed)) for typed in SPELLINGS} == SPELLINGS


@pytest.mark.parametrize("typed", ["", "6", "0d6", "2d0", "2d6 1", "2d6 +", "41d6", "d1001"])
def test_what_is_no_roll_is_refused(typed):
    with pytest.raises(Invalid):
        parse(typed)


def test_the_total_adds_and_takes_away():
    assert parse("2d6 - d4 + 1").throw(ScriptedDice([6, 2, 3], None))["total"] == 6


# What is typed, the faces, and then the roll, its total and its label.
FOR_A_BOT = [
    ("2d6 + -1", [3, 4], "2d6 − 1", 6, ""),
    ("2d6 - -1", [3, 4], "2d6 + 1", 8, ""),
    ("2d20kh1", [4, 17], "2d20kh1", 17, ""),
    ("2к20KL + 2", [4, 17], "2d20kl1 + 2", 6, ""),
    ("4d6kh3", [1, 6, 2, 5], "4d6kh3", 13, ""),
    ("5d6>=5", [5, 6, 4, 1, 5], "5d6>=5", 3, ""),
    ("3d6 > 5", [5, 6, 6], "3d6>5", 2, ""),
    ("d%", [73], "1d100", 73, ""),
    ("1d20 прыжок", [9], "1d20", 9, "прыжок"),
    ("1d20+2 к двери", [9], "1d20 + 2", 11, "к двери"),
    ("/r 1d20 — dodge", [9], "1d20", 9, "dodge"),
    ("1d20 [attack] 🎲", [9], "1d20", 9, "[attack] 🎲"),
    ("1d20 # sword +1", [9], "1d20", 9, "sword +1"),
]


@pytest.mark.parametrize(("typed", "faces", "dice", "total", "label"), FOR_A_BOT)
def test_what_people_type_to_a_dice_bot_is_rolled(typed, faces, dice, total, label):
    thrown = parse(typed).throw(ScriptedDice(faces, None))
    assert (thrown["dice"], thrown["total"], parse(typed).label) == (dice, total, label)


@pytest.mark.parametrize(
    "typed", ["2d6 d8", "1d20 jump +3", "2d6 x2", "2d6*2", "3d6!", "2d20kh3", "d20 + STR", "d20+5>=15"]
)
def test_what_might_mean_another_roll_is_refused(typed):
    with pytest.raises(Invalid):
        parse(typed)
