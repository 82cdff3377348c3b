"""What a character is (S8 to S11), and the values that follow from its sheet."""

from typing import Annotated, Self

from pydantic import Field

from rules.common.conditions import ConditionTerms
from rules.core.character import Character
from rules.core.schema import Model, Stored, Text, fold
from rules.svalker.characters.order import Conduct, StandingOrder
from rules.svalker.items.item import Item, Kind, Reach
from rules.svalker.map.grid import Point
from rules.svalker.rolls.terms import AskedCheck
from rules.svalker.terms import ACTIONS_A_DAY, DEATHS_DOOR, Archetype, Load, Purpose, Score, Shift, Stat, Status, Step


def speed_of(agility: int) -> int:
    return max(agility // 2, 1)


class Disease(Model):
    strength: Score = 1
    stage: Annotated[int, Field(ge=1, le=DEATHS_DOOR)] = 1


class ConditionFields(ConditionTerms):
    dice: Shift = 0
    pip: Shift = 0
    on: Annotated[list[Purpose], Field(max_length=len(Purpose))] = Field(
        default=[], description="The purposes of the rolls that it modifies; empty for all rolls."
    )
    temperature: Shift = 0


class Condition(ConditionFields, Stored):
    pass


class PutOff(Model):
    """A day's end that passed a character by, because it was fighting."""

    turn: int
    waived: list[Step]
    # As they were then.
    temperature: int
    conditions: list[str]


class Svalker(Character):
    logged_openly = {
        *("name", "archetype", "square", "strength", "agility", "instinct", "luck", "xp", "level"),
        *("hp", "max_hp", "status", "disease", "treatment"),
        *("fatigue", "actions_left", "fed", "worked", "asleep", "hidden"),
    }

    square: Point | None = None
    got_away: bool = False  # an enemy that has fled is on no square, and not in the camp either
    archetype: Archetype | None = None
    personality: Text = ""

    strength: int = 3
    agility: int = 3
    instinct: int = 3
    own_max_hp: int | None = None
    flee_difficulty: int | None = None
    luck: int = 1
    xp: int = 0
    level: int = 1

    wounds: int = 0  # stored instead of HP, so that damage stays the same when Strength changes (S10)
    wasted: int = 0  # the wounds dealt by stage 4 of a disease, which cannot heal yet (S35)
    fell_on: int | None = None
    dying_days: int | None = None

    fatigue: int = 0
    actions_left: int = ACTIONS_A_DAY
    asleep: bool = False
    hiding: int = 0  # the successes that a watcher has to match (S21)
    fed: bool = False
    worked: bool = False  # has done more today than sleep and rest (S34)

    disease: Disease | None = None
    fell_ill_on: int | None = None
    treatment: int = 0
    cold_days: int = 0
    cold_tests: int = 0

    night_owed: PutOff | None = None

    conditions: list[Condition] = []
    items: list[Item] = []
    asked: list[AskedCheck] = []
    orders: list[StandingOrder] = []
    conduct: Conduct = Conduct()

    def is_near(self, other: Self) -> bool:
        return super().is_near(other) and self.square == other.square

    def score(self, stat: Stat) -> int:
        return {Stat.STRENGTH: self.strength, Stat.AGILITY: self.agility, Stat.INSTINCT: self.instinct}[stat]

    def best(self, *stats: Stat) -> Stat:
        return max(stats, key=self.score)

    @property
    def max_hp(self) -> int:
        return self.own_max_hp or self.strength

    @property
    def hp(self) -> int:
        return self.max_hp - self.wounds

    @property
    def healable(self) -> int:
        return 0 if self.dead else self.wounds - self.wasted

    @property
    def status(self) -> Status:
        if self.dead:
            return Status.DEAD
        return Status.ACTIVE if self.hp else Status.DYING

    @property
    def speed(self) -> int:
        return speed_of(self.agility)

    @property
    def stage(self) -> int:
        return self.disease.stage if self.disease else 0

    @property
    def tired(self) -> bool:
        return self.fatigue >= self.strength

    @property
    def exhausted(self) -> bool:
        return self.fatigue >= self.strength * 2

    @property
    def hidden(self) -> bool:
        return self.hiding > 0

    @property
    def capacity(self) -> int:
        return self.strength

    def load(self, counted_in: Load) -> int:
        """S13: what counts against the capacity. In places, a stack takes one, and an equipped item none."""
        if counted_in is Load.ITEMS:
            return sum(item.quantity for item in self.items)
        stacks = {(fold(item.name), item.badness) for item in self.items if item.stacks}
        return len(stacks) + sum(item.quantity - item.equipped for item in self.items if not item.stacks)

    @property
    def gear(self) -> list[Item]:
        """The items whose effects apply now."""
        return [item for item in self.items if item.works]

    @property
    def armed(self) -> bool:
        return any(item.kind is Kind.WEAPON for item in self.gear)

    def weapon(self, reach: Reach) -> Item | None:
        return next((item for item in self.gear if item.kind is Kind.WEAPON and item.reach is reach), None)

    def damage(self, reach: Reach) -> int:
        """The damage per success of an attack at this reach (S39)."""
        weapon = self.weapon(reach)
        return weapon.damage if weapon else 1

    @property
    def can_fight(self) -> bool:
        """S47: neither dying nor at the last stage of a disease."""
        return self.hp > 0 and self.stage < DEATHS_DOOR

    @property
    def good_food(self) -> list[Item]:
        return [item for item in self.items if item.edible and not item.badness]

    @property
    def bad_food(self) -> list[Item]:
        return [item for item in self.items if item.edible and item.badness]

    @property
    def has_orders(self) -> bool:
        """Whether the GM has any standing order of its to run at this day's end."""
        can_act = self.actions_left and (self.orders or self.conduct.follow)
        return bool(self.hp and not self.fighting and (can_act or (self.conduct.eat_bad_food and not self.fed)))

    @property
    def in_sight(self) -> bool:
        return not self.npc or self.fighting or (self.met and not self.hidden)
