"""A command of Svalker being resolved."""

from rules.core.character import require_alive
from rules.core.play import BasePlay
from rules.core.refusals import Refusal
from rules.svalker.characters.character import Svalker
from rules.svalker.rolls.pool import FACES
from rules.svalker.state import Game, Roll


class Play(BasePlay[Game, Svalker, Roll]):
    faces = FACES

    def may_name(self, character: Svalker) -> bool:
        # An enemy that is not yet met can still be named as a watcher, which is how it comes to be met.
        return self.actor.is_gm or not (character.npc and character.hidden)


def require_standing(character: Svalker) -> None:
    """S36: refuses a dead or dying character."""
    require_alive(character)
    if not character.hp:
        raise Refusal("cannot_act", case="dying", name=character.name)
