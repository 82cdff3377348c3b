"""Putting items into a pack or a pile, and taking them out (S13)."""

from collections.abc import Sequence
from typing import Any

from rules.core.events import Audience
from rules.core.limits import LARGEST_STACK, MOST_ITEMS
from rules.core.refusals import Missing, Refusal
from rules.core.schema import fold
from rules.svalker.characters.character import Svalker
from rules.svalker.items.item import CatalogueFields, Item, ItemFields, Kind, Traits
from rules.svalker.map.place import Place
from rules.svalker.play import Play

Holder = Svalker | Place


def find(holder: Holder, key: str, *others: Holder) -> Item:
    for item in [item for each in (holder, *others) for item in each.items]:
        if item.id == key:
            return item
    raise Missing("item", field="item")


def receive(play: Play, holder: Holder, fields: CatalogueFields) -> Item:
    """Makes an item. Returns it, or the stack that it joined."""
    item = Item.model_validate(fields.model_dump(include=set(ItemFields.model_fields)) | {"id": play.dice.new_id()})
    if item.mystery and not item.unknown_name:
        item.unknown_name = play.game.context.word("mystery")
    return stow(holder, item)


def stack_for(item: Item, others: Sequence[Item]) -> Item | None:
    """The stack among `others` that `item` would merge into, if any."""
    stacks = (stack for stack in others if alike(stack, item) and stack.quantity + item.quantity <= LARGEST_STACK)
    return next(stacks, None) if item.stacks else None


def stow(holder: Holder, item: Item) -> Item:
    if stack := stack_for(item, holder.items):
        stack.quantity += item.quantity
        return stack
    holder.items.append(item)
    set_equipped(holder, item, equipped=item.equipped)
    return item


def require_room(holder: Holder) -> None:
    """Call after a deliberate addition. Items from a roll or a death may exceed the limit."""
    if len(holder.items) > MOST_ITEMS:
        raise Refusal("too_many", case="items", most=MOST_ITEMS)


def portion(item: Item, quantity: int | None) -> int:
    """The quantity to take: the whole stack by default. Refuses more than there is."""
    if quantity and quantity > item.quantity:
        raise Refusal("not_enough", field="quantity", item=item.known_name, has=item.quantity)
    return quantity or item.quantity


def move(play: Play, source: Holder, item: Item, destination: Holder, quantity: int) -> None:
    """An item that moves whole keeps its id."""
    key = item.id if quantity == item.quantity else play.dice.new_id()
    stow(destination, item.model_copy(update={"id": key, "quantity": quantity, "equipped": False}, deep=True))
    take(source, item, quantity)


def alike(one: Traits, other: Traits) -> bool:
    def essence(thing: Traits) -> object:
        return thing.pick(Traits) | {"name": "", "description": ""}

    return fold(one.name) == fold(other.name) and essence(one) == essence(other)


def take(holder: Holder, item: Item, quantity: int = 1) -> None:
    item.quantity -= quantity
    if not item.quantity:
        holder.items = [other for other in holder.items if other is not item]


def set_equipped(holder: Holder, item: Item, *, equipped: bool) -> None:
    """Equipping a weapon unequips any other weapon of the same reach."""
    equipped = equipped and item.wearable
    if equipped and item.kind is Kind.WEAPON:
        for other in holder.items:
            if other.kind is Kind.WEAPON and other.reach is item.reach:
                other.equipped = False
    item.equipped = equipped


def tell_of(
    play: Play,
    audience: Audience,
    code: str,
    about: Svalker | None,
    item: Traits,
    other: Svalker | None = None,
    /,
    **params: Any,
) -> None:
    """Logs something about an item, whose true name may be for the GM alone (S25)."""
    private = {"item": item.name} if item.mystery else None
    play.tell(audience, code, about, other, item=item.known_name, gm=private, **params)


def tell_of_all(
    play: Play, audience: Audience, code: str, about: Svalker, items: Sequence[CatalogueFields], **params: Any
) -> None:
    known = [{"name": item.known_name, "quantity": item.quantity} for item in items]
    true = [{"name": item.name, "quantity": item.quantity} for item in items]
    play.tell(audience, code, about, items=known, gm={"items": true} if true != known else None, **params)
