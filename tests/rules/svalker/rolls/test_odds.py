"""The odds, against icepool as an independent oracle."""

from fractions import Fraction
from itertools import product

import icepool
import pytest

from rules.svalker.rolls import odds
from rules.svalker.rolls.pool import Pool, Reason


def oracle(dice, pip=0, natural_six=True):
    return dice @ icepool.d6.map(lambda face: int(face + pip >= 5 or (natural_six and face == 6)))


def pool(dice, pip=0, natural_six=True):
    return Pool(stat="strength", base=dice, natural_six=natural_six).plus(Reason.CONDITION, pip=pip)


@pytest.mark.parametrize("dice", [0, 1, 5, 40])
def test_the_spread_of_successes(dice):
    expected = oracle(dice)
    assert odds.exactly(dice, Fraction(1, 3)) == tuple(expected.probability(hits) for hits in range(dice + 1))


@pytest.mark.parametrize("natural_six", [True, False])
@pytest.mark.parametrize("pip", [-3, -2, -1, 0, 1, 2, 3, 4, 5])
def test_the_chance_to_pass(pip, natural_six):
    for dice in range(8):
        expected = oracle(dice, pip, natural_six)
        for needed in range(-1, dice + 2):
            assert pool(dice, pip, natural_six).chance_of(needed) == expected.probability(">=", needed)


@pytest.mark.parametrize("pips", [(0, 0), (-1, 1), (2, -2), (4, 4)])
def test_the_chance_to_win_a_duel(pips):
    for mine, theirs, lead in product([0, 1, 3, 6], [0, 1, 3, 6], [-1, 0, 2]):
        expected = (oracle(mine, pips[0]) + lead > oracle(theirs, pips[1])).probability(True)
        assert pool(mine, pips[0]).chance_against(pool(theirs, pips[1]), lead) == expected
