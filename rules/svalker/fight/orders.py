"""Declaring (S38). An order is a secret until the dice are thrown."""

from typing import Literal

from rules.core.commands import ForSeveral, InRoom
from rules.core.play import GameCommand, GmCommand
from rules.core.refusals import Refusal
from rules.core.schema import Json
from rules.svalker.fight.battlefield import Battlefield, distance, reach_of
from rules.svalker.fight.line import Fighter, Move, Order
from rules.svalker.fight.pools import attack_stats
from rules.svalker.play import Play


def worded(field: Battlefield, fighter: Fighter, order: Order) -> Json:
    """The parameters needed to describe an order in words."""
    target = field.fight.fighter(order.target)
    beside = target is not None and not distance(fighter, target)
    return {
        "move": Move.ATTACK if order.move is Move.APPROACH and order.strike and beside else order.move,
        "strike": order.strike,
        "target": order.target and field.game.characters[order.target].name,
        "reach": order.reach or (target and reach_of(order, fighter, target)),
    }


def require_stat(field: Battlefield, fighter: Fighter, order: Order) -> None:
    target = field.fight.fighter(order.target)
    if order.stat and target and order.move.is_aimed and order.strike:
        allowed = attack_stats(field.sheet(fighter), reach_of(order, fighter, target))
        if order.stat not in allowed:
            raise Refusal("wrong_stat", field="stat", allowed=list(allowed))


def give_order(play: Play, field: Battlefield, fighter: Fighter, order: Order) -> None:
    fighter.order = order
    sheet = field.sheet(fighter)
    play.tell(sheet.readers, "declare", sheet, gm={"order": worded(field, fighter, order)})


class Declare(Order, ForSeveral, GameCommand):
    """Gives this round's order, or changes it. `attack`, `full_attack` and `approach` need a `target`."""

    type: Literal["declare"] = "declare"

    def apply(self, play: Play) -> None:
        characters = list(map(play.character, self.everyone))
        field = Battlefield(play.game, play.room_of_all(None, characters, "characters"))
        field.require_declaring()
        order = Order(**self.pick(Order))
        order.strike |= order.move is not Move.APPROACH
        if not order.move.is_aimed:
            order.target = order.reach = None
        for character in characters:
            fighter = field.fighter(character)
            field.require_legal(fighter, order)
            require_stat(field, fighter, order)
            give_order(play, field, fighter, order)


def same_again(field: Battlefield, fighter: Fighter) -> Order | None:
    """The fighter's last order, if it can be repeated. It stays melee or ranged even if the target has moved."""
    order = fighter.last_order
    if order is None or not order.move.is_aimed:
        return order
    target = field.fight.fighter(order.target)
    if target is None or not field.sheet(target).hp or order.reach is None:
        return None
    usual = order.model_copy(update={"reach": None})
    return usual if reach_of(usual, fighter, target) is order.reach else order


def repeatable(field: Battlefield) -> list[tuple[Fighter, Order]]:
    """Last round's orders that are still legal, for undeclared fighters with no player. Never picks a new target."""
    found = []
    for fighter in field.fight.fighters:
        if field.sheet(fighter).seat is None and not field.declared(fighter):
            order = same_again(field, fighter)
            if order and field.is_legal(fighter, order):
                found.append((fighter, order))
    return found


class RepeatOrders(InRoom, GmCommand):
    """Repeats the last round's orders for the fighters who have no player and have not declared."""

    type: Literal["repeat_orders"] = "repeat_orders"

    def apply(self, play: Play) -> None:
        field = Battlefield(play.game, play.room_of_fight(self.room))
        field.require_declaring()
        if not (orders := repeatable(field)):
            raise Refusal("nothing_to_repeat")
        for fighter, order in orders:
            give_order(play, field, fighter, order)
