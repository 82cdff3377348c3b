"""Groups item commands that give the same offer, so that each group is rehearsed only once."""

from collections import defaultdict
from collections.abc import Hashable

from rules.core.schema import fold
from rules.svalker.characters.character import Svalker
from rules.svalker.day.explore import Identify
from rules.svalker.items import pack
from rules.svalker.items.handling import Eat, ItemCommand, PickUp, Use
from rules.svalker.items.item import Item
from rules.svalker.map.place import Place
from rules.svalker.terms import Purpose


class Likeness:
    """If a rule starts to depend on another trait of an item, add that trait to `of`."""

    def __init__(self, holder: Svalker, place: Place) -> None:
        self.holder = holder
        self.items = {item.id: item for item in [*holder.items, *place.items]}
        self.namesakes: dict[str, list[Item]] = defaultdict(list)
        for item in holder.items:
            self.namesakes[fold(item.name)].append(item)

    def of(self, command: ItemCommand | Identify) -> Hashable:
        """A key that is equal for commands whose offers differ only in the item that they name."""
        item = self.items[command.item]
        traits: Hashable = None
        match command:
            case Eat() if item.badness and item.quantity == 1:
                # Once the last one is eaten, its warmth and effects no longer apply to the infection test.
                in_the_pool = any(effect.on is Purpose.INFECTION for effect in item.effects)
                traits = item.id if in_the_pool else (item.badness, item.warmth)
            case Eat():
                traits = item.badness, 0
            case Use():
                traits = command.target, min(item.heals, self.holder.max_hp), item.cures
            case PickUp():
                traits = pack.stack_for(item, self.namesakes[fold(item.name)]) is None
        return command.type, traits
