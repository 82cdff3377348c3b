"""How a fighter fights when nobody declares for it: by its player's standing order, or in a forecast."""

from typing import Literal, get_args

from rules.core.commands import ForSeveral
from rules.core.play import GmCommand
from rules.core.refusals import Refusal, Stale
from rules.svalker.characters.order import FightOrder
from rules.svalker.fight.battlefield import FULL_DEFENCE, Battlefield, distance
from rules.svalker.fight.line import Fighter, Move, Order
from rules.svalker.fight.orders import give_order
from rules.svalker.fight.view import Hurt, how_hurt
from rules.svalker.items.item import Reach
from rules.svalker.play import Play


def target_of(field: Battlefield, fighter: Fighter, standing: FightOrder) -> Fighter | None:
    """It goes by an enemy's looks, as its player would have to."""
    enemies = field.enemies(fighter)
    enemies = [enemy for enemy in enemies if not distance(fighter, enemy)] or enemies
    if standing.target == "most_hurt":
        return max(enemies, key=lambda enemy: get_args(Hurt).index(how_hurt(field.sheet(enemy))), default=None)
    if standing.target == "farthest":
        return max(enemies, key=lambda enemy: distance(fighter, enemy), default=None)
    return next(iter(enemies), None)


def order_for(field: Battlefield, fighter: Fighter, standing: FightOrder) -> Order:
    if not (move := Move(standing.move)).is_aimed:
        return Order(move=move)
    if (target := target_of(field, fighter, standing)) is None:
        return FULL_DEFENCE
    reaches = not distance(fighter, target) or field.sheet(fighter).weapon(Reach.RANGED)
    return Order(move=move if reaches else Move.APPROACH, target=target.character)


class FollowOrders(ForSeveral, GmCommand):
    """Declares this round's move for fighters who have not declared, as their standing orders say."""

    type: Literal["follow_orders"] = "follow_orders"

    def apply(self, play: Play) -> None:
        characters = list(map(play.character, self.everyone))
        field = Battlefield(play.game, play.room_of_all(None, characters, "characters"))
        field.require_declaring()
        for character in characters:
            field.require_acting(fighter := field.fighter(character))
            if field.declared(fighter):
                raise Stale("stale", case="declared", name=character.name)
            if character.conduct.fight is None:
                raise Refusal("no_orders", name=character.name)
            with play.on_orders(character):
                give_order(play, field, fighter, order_for(field, fighter, character.conduct.fight))
