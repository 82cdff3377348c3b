"""What a character carries. Items are only narrative: none changes a roll (F7)."""

from typing import Literal

from pydantic import Field

from rules.core.character import witnesses_of
from rules.core.commands import PATCH, ForSeveral
from rules.core.limits import LARGEST_STACK, MOST_ITEMS
from rules.core.play import GameCommand, GmCommand
from rules.core.refusals import Forbidden, Missing, Refusal
from rules.core.schema import Id, Name, fold
from rules.fate.characters.character import Hero, Item, ItemFields, Quantity
from rules.fate.play import Play


def require_room(hero: Hero) -> None:
    if len(hero.items) >= MOST_ITEMS:
        raise Refusal("too_many", case="items", most=MOST_ITEMS)


def receive(play: Play, hero: Hero, fields: ItemFields) -> Item:
    for held in hero.items:
        same = (fold(held.name), held.description) == (fold(fields.name), fields.description)
        if same and held.quantity + fields.quantity <= LARGEST_STACK:
            held.quantity += fields.quantity
            return held
    hero.items.append(item := Item(id=play.dice.new_id(), **fields.pick(ItemFields)))
    return item


def find(hero: Hero, key: str) -> Item:
    if (item := next((item for item in hero.items if item.id == key), None)) is None:
        raise Missing("item", field="item")
    return item


def take(hero: Hero, key: str, quantity: int | None) -> Item:
    """Returns the part that was taken: all of it by default."""
    item = find(hero, key)
    part = item.model_copy(update={"quantity": quantity or item.quantity})
    if part.quantity > item.quantity:
        raise Refusal("not_enough", case="items", field="quantity", item=item.name, has=item.quantity)
    item.quantity -= part.quantity
    if not item.quantity:
        hero.items.remove(item)
    return part


class AddItem(ItemFields, ForSeveral, GameCommand):
    """The GM gives an item. A player may add some to a sheet that is not yet accepted."""

    type: Literal["add_item"] = "add_item"

    def apply(self, play: Play) -> None:
        for hero in map(play.character, self.everyone):
            if hero.accepted and not play.actor.is_gm:
                raise Forbidden("gm_only")
            require_room(hero)
            play.created = receive(play, hero, self).id
            play.tell(hero.readers, "add_item", hero, item=self.name, quantity=self.quantity)


class EditItem(ItemFields, GmCommand):
    """Sets the given fields of an item."""

    model_config = PATCH

    type: Literal["edit_item"] = "edit_item"
    character: Id
    item: Id
    name: Name = "?"

    def apply(self, play: Play) -> None:
        hero = play.character(self.character)
        item = find(hero, self.item)
        for field, value in self.given(ItemFields).items():
            setattr(item, field, value)
        play.tell(hero.readers, "edit_item", hero, item=item.name, quantity=item.quantity)


class PartWith(GameCommand):
    character: Id
    item: Id
    quantity: Quantity | None = Field(default=None, description="All of it by default.")


class RemoveItem(PartWith):
    """An item is used up, lost or thrown away."""

    type: Literal["remove_item"] = "remove_item"

    def apply(self, play: Play) -> None:
        part = take(hero := play.character(self.character), self.item, self.quantity)
        play.tell(hero.readers, "remove_item", hero, item=part.name, quantity=part.quantity)


class HandOver(PartWith):
    """Gives an item, or some of it, to another character."""

    type: Literal["hand_over"] = "hand_over"
    to: Id

    def apply(self, play: Play) -> None:
        hero = play.active_hero(self.character)
        require_room(taker := play.another(hero, self.to, "to"))
        receive(play, taker, part := take(hero, self.item, self.quantity))
        details = {"item": part.name, "quantity": part.quantity, "to": taker.name}
        play.tell(witnesses_of(hero, taker), "hand_over", hero, taker, gm=None, **details)
