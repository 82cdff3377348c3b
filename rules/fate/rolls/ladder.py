"""Four Fate dice, and the ladder that names their total (F1)."""

from collections import Counter
from enum import StrEnum
from fractions import Fraction
from itertools import product

DICE = 4
FACES = (-1, 0, 1)
WAYS = Counter(sum(faces) for faces in product(FACES, repeat=DICE))


class Rung(StrEnum):
    TERRIBLE = "terrible"
    POOR = "poor"
    MEDIOCRE = "mediocre"
    AVERAGE = "average"
    FAIR = "fair"
    GOOD = "good"
    GREAT = "great"
    SUPERB = "superb"
    FANTASTIC = "fantastic"
    EPIC = "epic"
    LEGENDARY = "legendary"


LADDER = dict(enumerate(Rung, start=-2))


def rung(total: int) -> Rung:
    return LADDER[min(max(total, min(LADDER)), max(LADDER))]


def chance_of(total: int, bonus: int) -> Fraction:
    """The chance that the dice plus `bonus` come to `total` or more."""
    return Fraction(sum(ways for dice, ways in WAYS.items() if dice + bonus >= total), WAYS.total())
