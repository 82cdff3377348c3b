"""The legal orders of a fighter, each with its dice."""

from collections.abc import Iterator

from rules.svalker.characters.character import Svalker
from rules.svalker.fight.battlefield import Battlefield, distance, reach_of
from rules.svalker.fight.line import Fighter, Move, Order
from rules.svalker.fight.pools import attack_stats
from rules.svalker.items.item import Reach


def worth_showing(field: Battlefield, fighter: Fighter) -> Iterator[Order]:
    sheet = field.sheet(fighter)
    targets = [other for other in field.fight.fighters if other.side != fighter.side and field.sheet(other).hp]
    for target in sorted(targets, key=lambda other: distance(fighter, other)):
        aimed = [Order(move=move, target=target.character) for move in (Move.ATTACK, Move.FULL_ATTACK)]
        if gap := distance(fighter, target):
            aimed.append(Order(move=Move.APPROACH, target=target.character))
            aimed += [order.model_copy(update={"reach": Reach.MELEE}) for order in aimed[:2]]
        for order in aimed:
            yield from with_each_stat(sheet, order, reach_of(order, fighter, target))
        if gap:
            yield Order(move=Move.APPROACH, target=target.character, strike=False)
    yield from (Order(move=move) for move in (Move.FULL_DEFENCE, Move.RETREAT, Move.FLEE))


def with_each_stat(sheet: Svalker, order: Order, reach: Reach) -> Iterator[Order]:
    """One order per allowed stat, highest first. A sole stat is left unset, so the order survives a new weapon."""
    stats = sorted(attack_stats(sheet, reach), key=sheet.score, reverse=True)
    yield from (order.model_copy(update={"stat": stat}) for stat in stats) if len(stats) > 1 else [order]


def legal_orders(field: Battlefield, fighter: Fighter) -> list[Order]:
    if field.fight.rolling:
        return []
    return [order for order in worth_showing(field, fighter) if field.is_legal(fighter, order)]
