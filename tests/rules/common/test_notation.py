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
