"""The rulebook's vocabulary, and the ranges of its numbers."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from rules.core.limits import LARGEST_STACK, MOST_DICE

ACTIONS_A_DAY = 3
XP_A_LEVEL = 100
DEATHS_DOOR = 4
MAX_POOL = MOST_DICE

Score = Annotated[int, Field(ge=1, le=MAX_POOL)]
Count = Annotated[int, Field(ge=0, le=999)]
Shift = Annotated[int, Field(ge=-20, le=20)]
Quantity = Annotated[int, Field(ge=1, le=LARGEST_STACK)]


class Stat(StrEnum):
    STRENGTH = "strength"
    AGILITY = "agility"
    INSTINCT = "instinct"


class Archetype(StrEnum):
    STRONG = "strong"
    AGILE = "agile"
    CLEVER = "clever"


class Status(StrEnum):
    ACTIVE = "active"
    DYING = "dying"
    DEAD = "dead"


class Load(StrEnum):
    """S13: what a load is counted in."""

    PLACES = "places"
    ITEMS = "items"


class Purpose(StrEnum):
    """What a roll is for."""

    CHECK = "check"
    HUNT = "hunt"
    TREAT_WOUNDS = "treat_wounds"
    TREAT_DISEASE = "treat_disease"
    HIDE = "hide"
    SPOT = "spot"
    INFECTION = "infection"
    RESISTANCE = "resistance"
    SEARCH = "search"
    IDENTIFY = "identify"
    GATHER = "gather"
    PERFORM = "perform"
    ATTACK_MELEE = "attack_melee"
    ATTACK_RANGED = "attack_ranged"
    DEFENCE_MELEE = "defence_melee"
    DEFENCE_RANGED = "defence_ranged"
    FLEE = "flee"
    CHASE = "chase"


class Step(StrEnum):
    """The parts of the day's end, in their order."""

    FOOD = "food"
    COLD = "cold"
    RESISTANCE = "resistance"
    WASTING = "wasting"
    CLOCK = "clock"
    CONDITIONS = "conditions"
