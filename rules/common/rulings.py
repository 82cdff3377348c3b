"""The GM's one-off modifiers, in any game."""

from abc import abstractmethod

from pydantic import Field

from rules.common.rolling import BaseRoll
from rules.core.events import Audience
from rules.core.play import AnyPlay
from rules.core.refusals import Forbidden, Invalid, Refusal
from rules.core.schema import Json, Model, NameOrBlank

MOST_AMENDMENTS = 20


class BaseRuling(Model):
    """A modifier for one roll. Each game adds its numbers."""

    reason: NameOrBlank = Field(default="", description="Of the GM's one-off modifier, for the log.")

    @property
    @abstractmethod
    def modifies(self) -> bool: ...

    def require_sound(self, play: AnyPlay) -> None:
        if (self.modifies or self.reason) and not play.actor.is_gm:
            raise Forbidden("gm_only")
        if self.reason and not self.modifies:
            raise Invalid("no_modifier", field="reason")

    def note_amendment(self, play: AnyPlay, roll: BaseRoll, ruling: Json, *, public: bool) -> None:
        """The players learn that an enemy's roll was amended, and like its other modifiers, not how."""
        if not self.modifies:
            raise Invalid("no_modifier", field="reason")
        if len(roll.amendments) == MOST_AMENDMENTS:
            raise Refusal("too_many", case="listed", most=MOST_AMENDMENTS)
        roll.amendments.append(play.dice.new_id())
        owner = play.game.characters[roll.character]
        audience = Audience.EVERYONE if public else Audience.GM
        play.tell_in_part(audience, "amend_roll", owner, {"ruling": ruling}, readers=owner.readers, ruling=None)
