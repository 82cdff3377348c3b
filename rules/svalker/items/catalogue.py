"""The GM's catalogue: items described once, and handed out as often as needed."""

from typing import Annotated, Literal

from pydantic import Field

from rules.common.lists import GmList
from rules.core.commands import PATCH, ForSeveral
from rules.core.events import Audience
from rules.core.play import GmCommand
from rules.core.schema import Id, Model, Name
from rules.svalker.handouts import give
from rules.svalker.items.item import CatalogueFields, CatalogueItem, ItemFields, Traits
from rules.svalker.play import Play
from rules.svalker.terms import Quantity

CATALOGUE: GmList[CatalogueItem] = GmList(
    lambda game: game.catalogue, field="item", missing="catalogue_item", readers=Audience.GM
)


class AddToCatalogue(CatalogueFields, GmCommand):
    """Adds an item to the catalogue; `quantity` is how many are given at a time."""

    type: Literal["add_to_catalogue"] = "add_to_catalogue"

    def apply(self, play: Play) -> None:
        self.require_valid_disguise()
        CATALOGUE.add(play, self, self.pick(CatalogueFields))


class EditCatalogue(CatalogueFields, GmCommand):
    """Sets the given fields of a catalogue item. Those already handed out stay as they are."""

    model_config = PATCH

    type: Literal["edit_catalogue"] = "edit_catalogue"
    item: Id
    name: Name = "?"

    def apply(self, play: Play) -> None:
        item = CATALOGUE.find(play, self.item)
        item.revise(self.given(CatalogueFields))
        CATALOGUE.tell(play, self, item)


class RemoveFromCatalogue(GmCommand):
    """Strikes an item from the catalogue."""

    type: Literal["remove_from_catalogue"] = "remove_from_catalogue"
    item: Id

    def apply(self, play: Play) -> None:
        CATALOGUE.remove(play, self)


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
            listed = CATALOGUE.find(play, portion.item)
            quantity = portion.quantity or listed.quantity
            items.append(ItemFields(**listed.pick(Traits), quantity=quantity, equipped=self.equip))
        for character in map(play.character, self.everyone):
            give(play, character, items)
