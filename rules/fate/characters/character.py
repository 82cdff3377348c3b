"""A sheet (F7), and its sets of stress and consequences (F16)."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field, StringConstraints

from rules.common.checks import CheckTerms
from rules.common.conditions import ConditionTerms
from rules.common.rulings import BaseRuling
from rules.core.character import Character, require_alive
from rules.core.limits import LARGEST_STACK
from rules.core.refusals import Refusal
from rules.core.schema import ONE_LINE, Line, Model, Name, Stored, Text, squeeze
from rules.fate.characters.skills import MAGIC

PHYSICAL, MENTAL = "physical", "mental"

Phrase = Annotated[Line, StringConstraints(min_length=1)]
# An aspect or a stunt, which may spell out its terms.
Paragraph = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000, pattern=ONE_LINE)]
Paragraphs = Annotated[list[Paragraph], Field(max_length=30)]
Rating = Annotated[int, Field(ge=-10, le=20)]
Difficulty = Annotated[int, Field(ge=-20, le=40)]
Stress = Annotated[int, Field(ge=0, le=20)]
Quantity = Annotated[int, Field(ge=1, le=LARGEST_STACK)]


class Status(StrEnum):
    ACTIVE = "active"
    TAKEN_OUT = "taken_out"
    DEAD = "dead"


class Severity(StrEnum):
    MILD = "mild"
    MODERATE = "moderate"
    SEVERE = "severe"
    EXTREME = "extreme"

    @property
    def absorbs(self) -> int:
        return 2 * (list(Severity).index(self) + 1)


class Consequence(Model):
    text: str
    rests_left: int | None = None  # long rests until it heals; None until it is treated
    tried: bool = False  # a treatment has failed since the last long rest

    def reads(self, text: str) -> bool:
        """Whether `text` names this consequence. Consequences have no id, so they are matched by text."""
        return squeeze(self.text) == squeeze(text)


class Track(Model):
    max_stress: int = 2
    stress: int = 2
    consequences: dict[Severity, Consequence] = {}


class ConditionFields(ConditionTerms):
    bonus: Annotated[int, Field(ge=-20, le=20)] = 0


class Condition(ConditionFields, Stored):
    pass


class Ruling(BaseRuling):
    bonus: Annotated[int, Field(ge=-20, le=20)] = Field(default=0, description="From the GM, for this roll alone.")

    @property
    def modifies(self) -> bool:
        return bool(self.bonus)


class CheckFields(Ruling, CheckTerms):
    skill: Name
    difficulty: Difficulty | None = None


class AskedCheck(CheckFields, Stored):
    pass


class Orders(Model):
    """What the GM may do for a player who is away."""

    defence: Name | None = Field(default=None, description="The skill to defend with.")
    spend_stress: bool = Field(default=False, description="On a hit that stress alone can absorb.")


class ItemFields(Model):
    name: Name
    quantity: Quantity = 1
    description: Text = ""


class Item(ItemFields, Stored):
    @property
    def known_name(self) -> str:
        return self.name


class Hero(Character):
    logged_openly = {
        *("name", "status", "accepted", "skill", "refresh", "tokens", "stress", "max_stress"),
        *(f"rests_{slot}" for slot in Severity),
    }

    mob: bool = False
    accepted: bool = True
    taken_out: bool = False
    felled_by: str | None = None  # the id of the attacker who took it out, until they give their verdict

    aspects: list[str] = []
    stunts: list[str] = []
    skills: dict[str, int] = {}
    tokens: int = 2
    refresh: int = 2
    tracks: dict[str, Track] = {PHYSICAL: Track(), MENTAL: Track()}
    conditions: list[Condition] = []
    items: list[Item] = []
    asked: list[AskedCheck] = []
    orders: Orders = Orders()

    @property
    def status(self) -> Status:
        return Status.DEAD if self.dead else Status.TAKEN_OUT if self.taken_out else Status.ACTIVE

    @property
    def standing(self) -> bool:
        return self.status is Status.ACTIVE

    @property
    def slots_used(self) -> int:
        """F4, F5: a skill rated 0 takes no slot, unless it is magic."""
        return sum(rating != 0 or skill in MAGIC for skill, rating in self.skills.items())

    @property
    def consequences(self) -> list[Consequence]:
        tracks = [track.consequences for _name, track in sorted(self.tracks.items())]
        return [taken[slot] for slot in Severity for taken in tracks if slot in taken]

    def free_slots(self, harm: str) -> list[Severity]:
        return [] if self.mob else [slot for slot in Severity if slot not in self.tracks[harm].consequences]

    def capacity(self, harm: str) -> int:
        """The most damage of this kind that the hero can still absorb."""
        return self.tracks[harm].stress + sum(slot.absorbs for slot in self.free_slots(harm))


def require_standing(hero: Hero, field: str = "") -> None:
    require_alive(hero, field)
    if hero.taken_out:
        raise Refusal("cannot_act", case="taken_out", field=field, name=hero.name)
