"""A bestiary entry: a kind of enemy."""

from typing import Annotated

from pydantic import Field

from rules.core.schema import Model, Name, Stored, Text
from rules.svalker.items.item import ItemFields, Kind
from rules.svalker.terms import Count, Score


class BeastFields(Model):
    name: Annotated[Name, Field(max_length=90)]  # leaves room for a number
    looks: Text = ""
    gm_notes: Text = ""
    strength: Score = 3
    agility: Score = 3
    instinct: Score = 3
    max_hp: Annotated[int, Field(ge=1, le=999)] | None = None
    luck: Count = 0
    flee_difficulty: Score | None = None
    items: Annotated[list[ItemFields], Field(max_length=50)] = []


class Beast(BeastFields, Stored):
    def wields(self, item: ItemFields) -> bool:
        """S13: whether `item` ends up in hand. Of several equipped weapons of one reach, only the last does."""
        held = {each.reach: each for each in self.items if each.kind is Kind.WEAPON and each.equipped and each.wearable}
        return held.get(item.reach) is item
