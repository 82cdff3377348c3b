"""Exact chances for pools of dice in which each die succeeds or not."""

from fractions import Fraction
from functools import cache
from math import comb

Spread = tuple[Fraction, ...]


@cache
def exactly(dice: int, chance: Fraction) -> Spread:
    """The chance of each number of successes, from none to all."""
    return tuple(comb(dice, hits) * chance**hits * (1 - chance) ** (dice - hits) for hits in range(dice + 1))


@cache
def at_least(dice: int, chance: Fraction, successes: int) -> Fraction:
    return sum(exactly(dice, chance)[max(successes, 0) :], Fraction(0))


@cache
def each_or_more(dice: int, chance: Fraction) -> tuple[float, ...]:
    """The chances of at least 1, 2, 3… successes, as floats for display."""
    return tuple(float(at_least(dice, chance, successes)) for successes in range(1, dice + 1))


def beats(dice: int, chance: Fraction, rival: Spread, lead: int = 0) -> Fraction:
    """The chance to score more than a rival, starting `lead` successes ahead."""
    return sum((odds * at_least(dice, chance, score + 1 - lead) for score, odds in enumerate(rival)), Fraction(0))
