"""What an item is (S12)."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from rules.core.refusals import Invalid
from rules.core.schema import Json, Model, Name, NameOrBlank, Stored, Text
from rules.svalker.terms import DEATHS_DOOR, MAX_POOL, Count, Purpose, Quantity, Shift


class Kind(StrEnum):
    WEAPON = "weapon"
    CLOTHING = "clothing"
    TOOL = "tool"
    FOOD = "food"
    RESOURCE = "resource"
    OTHER = "other"


class Reach(StrEnum):
    MELEE = "melee"
    RANGED = "ranged"


class Effect(Model):
    """Dice or pips on rolls of one purpose."""

    on: Purpose
    dice: Shift = 0
    pip: Shift = 0


class Traits(Model):
    """What a thing is, whoever holds it and however many there are."""

    name: Name
    kind: Kind = Kind.OTHER
    description: Text = ""
    reach: Reach = Reach.MELEE
    stat: Literal["strength", "agility"] | None = Field(default=None, description="A melee weapon's; null is either.")
    damage: Count = 1
    effects: Annotated[list[Effect], Field(max_length=20)] = []
    warmth: Shift = 0
    tool_for: Annotated[list[Purpose], Field(max_length=len(Purpose))] = []
    heals: Count = 0
    cures: Annotated[int, Field(ge=0, le=DEATHS_DOOR)] = 0
    badness: Annotated[int, Field(ge=0, le=MAX_POOL)] = 0
    innate: bool = Field(default=False, description="Part of its owner, such as claws: it is not left as loot.")
    identify_needs: Annotated[int, Field(ge=1, le=999)] | None = Field(
        default=None, description="Makes it a mystery, until this many successes have identified it."
    )
    unknown_name: NameOrBlank = Field(
        default="", description="What players know a mystery as. It is refused without `identify_needs`."
    )

    @property
    def mystery(self) -> bool:
        """S25: whether the item is unidentified. If so it has no effects, and cannot be stacked, worn or used."""
        return self.identify_needs is not None

    def require_valid_disguise(self) -> None:
        """Refuses an `unknown_name` without `identify_needs`, as the true name would not be hidden."""
        if self.unknown_name and not self.mystery:
            raise Invalid("disguise_without_number", field="identify_needs")

    def revise(self, changes: Json) -> None:
        """Applies the GM's edits. Clearing `identify_needs` identifies the item, so `unknown_name` is cleared too."""
        if changes.get("identify_needs", True) is None:
            self.unknown_name = ""
        for field, value in changes.items():
            setattr(self, field, value)
        if "unknown_name" in changes:
            self.require_valid_disguise()

    @property
    def known_name(self) -> str:
        return (self.unknown_name or "???") if self.mystery else self.name

    @property
    def edible(self) -> bool:
        return not self.mystery and self.kind is Kind.FOOD

    @property
    def wearable(self) -> bool:
        return not self.mystery and self.kind in (Kind.WEAPON, Kind.CLOTHING)

    @property
    def stacks(self) -> bool:
        return not self.mystery and self.kind in (Kind.FOOD, Kind.RESOURCE)

    @property
    def usable(self) -> bool:
        return not self.mystery and bool(self.heals or self.cures)


class CatalogueFields(Traits):
    quantity: Quantity = 1


class ItemFields(CatalogueFields):
    equipped: bool = Field(default=False, description="Has a meaning for weapons and clothing only.")


class Item(ItemFields, Stored):
    studied: int = Field(default=0, description="The successes spent so far on identifying it.")

    @property
    def works(self) -> bool:
        """S13: whether its effects apply. Weapons and clothing must be equipped, and a mystery never works."""
        return self.equipped or not (self.wearable or self.mystery)


class CatalogueItem(CatalogueFields, Stored):
    pass
