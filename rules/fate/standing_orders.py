"""What the GM may do for a player who is away: defend, and spend stress."""

from typing import Literal

from pydantic import Field

from rules.core.character import require_alive
from rules.core.play import GameCommand, GmCommand
from rules.core.refusals import Refusal
from rules.core.schema import Id
from rules.fate.characters.character import Hero, Orders
from rules.fate.conflict import turns
from rules.fate.conflict.harm import absorb
from rules.fate.play import Play
from rules.fate.rolls import rolling
from rules.fate.rolls.threats import Defend
from rules.fate.state import Threat


class SetOrders(Orders, GameCommand):
    """Replaces a character's standing orders."""

    type: Literal["set_orders"] = "set_orders"
    character: Id

    def apply(self, play: Play) -> None:
        require_alive(hero := play.character(self.character))
        skill = self.defence and rolling.skill_of(play.game, hero, self.defence)
        hero.orders = Orders(defence=skill, spend_stress=self.spend_stress)
        play.tell(hero.readers, "set_orders", hero, **hero.orders.dump())


def is_covered(hero: Hero, threat: Threat) -> bool:
    """Whether the hero's orders answer a threat as it stands. They never choose a consequence."""
    if threat.damage:
        return hero.orders.spend_stress and threat.damage <= hero.tracks[threat.harm].stress
    return bool(hero.orders.defence and not threat.defence)


class FollowOrders(GmCommand):
    """Answers a threat as the character's standing orders say. The server rolls, and nothing is spent on the roll."""

    type: Literal["follow_orders"] = "follow_orders"
    character: Id
    threat: Id | None = Field(default=None, description="Of several; the oldest that the orders answer by default.")

    def apply(self, play: Play) -> None:
        game, hero = play.game, play.active_hero(self.character)
        owed = (each for each in game.threats if each.defender == hero.id and self.threat in (None, each.id))
        if (threat := next((each for each in owed if is_covered(hero, each)), None)) is None:
            raise Refusal("no_orders", name=hero.name)
        with play.on_orders(hero):
            if hero.orders.defence and not threat.damage:
                Defend(character=hero.id, skill=hero.orders.defence, threat=threat.id).apply(play)
                if roll := game.rolls.get(threat.defence or ""):
                    rolling.close(play, roll)
            if game.threats.get(threat.id) and is_covered(hero, threat):
                absorb(play, hero, threat, threat.damage, {})
                turns.go_on(play, hero.room)
