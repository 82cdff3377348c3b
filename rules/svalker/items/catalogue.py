"""The GM's catalogue: items described once, and handed out as often as needed."""

from typing import Annotated, Literal

from pydantic import Field

from rules.core.commands import PATCH, ForSeveral
from rules.core.events import Audience
from rules.core.play import GmCommand
from rules.core.refusals import Missing
from rules.core.schema import Id, Model, Name
from rules.svalker.items.item import CatalogueFields, CatalogueItem, ItemFields, Traits
from rules.svalker.play import Play
from rules.svalker.rulings import give
from rules.svalker.terms import Quantity


def look_up(play: Play, key: str) -> CatalogueItem:
    if (item := play.game.catalogue.get(key)) is None:
        raise Missing("catalogue_item", field="item")
    return item


class AddToCatalogue(CatalogueFields, GmCommand):
    """Adds an item to the catalogue; `quantity` is how many are given at a time."""

    type: Literal["add_to_catalogue"] = "add_to_catalogue"

    def apply(self, play: Play) -> None:
        self.require_number()
        play.created = play.game.catalogue.put(CatalogueItem(id=play.dice.new_id(), **self.pick(CatalogueFields))).id
        play.tell(Audience.GM, "add_to_catalogue", item=self.name)


class EditCatalogue(CatalogueFields, GmCommand):
    """Sets the given fields of a catalogue item. Those already handed out stay as they are."""

    model_config = PATCH

    type: Literal["edit_catalogue"] = "edit_catalogue"
    item: Id
    name: Name = "?"

    def apply(self, play: Play) -> None:
        item = look_up(play, self.item)
        item.revise(self.given(CatalogueFields))
        play.tell(Audience.GM, "edit_catalogue", item=item.name)


class RemoveFromCatalogue(GmCommand):
    """Strikes an item from the catalogue."""

    type: Literal["remove_from_catalogue"] = "remove_from_catalogue"
    item: Id

    def apply(self, play: Play) -> None:
        item = look_up(play, self.item)
        play.game.catalogue.remove(item)
        play.tell(Audience.GM, "remove_from_catalogue", item=item.name)


class Portion(Model):
    item: Id
    quantity: Quantity | None = Field(default=None, description="The catalogue's by default.")


class GiveItems(ForSeveral, GmCommand):
    """Gives each character these catalogue items; with `equip`, weapons and clothing come equipped."""

    type: Literal["give_items"] = "give_items"
    items: Annotated[list[Portion], Field(min_length=1, max_length=500)]
    equip: bool = True

    def apply(self, play: Play) -> None:
        items = []
        for portion in self.items:
            listed = look_up(play, portion.item)
            quantity = portion.quantity or listed.quantity
            items.append(ItemFields(**listed.pick(Traits), quantity=quantity, equipped=self.equip))
        for character in map(play.character, self.everyone):
            give(play, character, items)
