"""A fight as it stands: who can do what, and which orders are legal (S37, S40, S47)."""

from rules.core.refusals import Refusal
from rules.svalker.characters.character import Svalker
from rules.svalker.fight.line import Fight, Fighter, Move, Order
from rules.svalker.items.item import Reach
from rules.svalker.state import Game

FULL_DEFENCE = Order(move=Move.FULL_DEFENCE)


class Battlefield:
    def __init__(self, game: Game, room: str) -> None:
        if (fight := game.fight_in(room)) is None:
            raise Refusal("no_fight")
        self.game, self.room = game, room
        self.fight: Fight = fight

    def sheet(self, fighter: Fighter) -> Svalker:
        return self.game.characters[fighter.character]

    def fighter(self, character: Svalker, field: str = "character") -> Fighter:
        if (fighter := self.fight.fighter(character.id)) is None:
            raise Refusal("not_in_fight", field=field, name=character.name)
        return fighter

    def defends(self, fighter: Fighter) -> bool:
        return self.sheet(fighter).can_fight and not fighter.sleeping

    def acts(self, fighter: Fighter) -> bool:
        return self.defends(fighter) and not fighter.surprised

    def enemies(self, fighter: Fighter) -> list[Fighter]:
        """The fighters of other sides who can still fight, nearest first."""
        enemies = [other for other in self.fight.fighters if other.side != fighter.side and self.sheet(other).can_fight]
        return sorted(enemies, key=lambda enemy: distance(fighter, enemy))

    @property
    def sides_standing(self) -> set[str]:
        return {fighter.side for fighter in self.fight.fighters if self.sheet(fighter).can_fight}

    def require_declaring(self) -> None:
        if self.fight.rolling:
            raise Refusal("roll_open", case="round")

    def require_acting(self, fighter: Fighter) -> None:
        if not self.acts(fighter):
            sheet = self.sheet(fighter)
            case = "sleeping" if fighter.sleeping else "surprised"
            case = case if sheet.can_fight else "too_ill_to_fight" if sheet.hp else "fallen"
            raise Refusal("cannot_act", case=case, name=sheet.name)

    def require_legal(self, fighter: Fighter, order: Order) -> None:
        self.require_acting(fighter)
        name = self.sheet(fighter).name
        if not order.move.is_aimed:
            return
        target = self.fight.fighter(order.target)
        if target is None:
            raise Refusal("no_target", field="target")
        if target.side == fighter.side:
            raise Refusal("not_an_enemy", field="target", name=self.sheet(target).name)
        if order.move is Move.APPROACH and order.reach is Reach.RANGED:
            raise Refusal("wrong_reach", field="reach")
        if reach_of(order, fighter, target) is Reach.RANGED:
            for enemy in self.enemies(fighter)[:1]:
                if not distance(fighter, enemy):
                    raise Refusal("engaged", field="reach", name=name, enemy=self.sheet(enemy).name)

    def is_legal(self, fighter: Fighter, order: Order | None) -> bool:
        try:
            if order:
                self.require_legal(fighter, order)
        except Refusal:
            return False
        return order is not None

    def declared(self, fighter: Fighter) -> Order | None:
        """The fighter's order; None if it is no longer legal, as when the GM has moved or removed somebody."""
        return fighter.order if self.is_legal(fighter, fighter.order) else None

    def orders(self) -> dict[str, Order]:
        """The order of each fighter who can act. One who has not declared takes Full Defence (S38)."""
        acting = filter(self.acts, self.fight.fighters)
        return {fighter.character: self.declared(fighter) or FULL_DEFENCE for fighter in acting}


def distance(one: Fighter, other: Fighter) -> int:
    return abs(one.position - other.position)


def reach_of(order: Order, fighter: Fighter, target: Fighter) -> Reach:
    if order.move is Move.APPROACH:
        return Reach.MELEE
    return order.reach or (Reach.RANGED if distance(fighter, target) else Reach.MELEE)
