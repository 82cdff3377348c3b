"""Custom actions that the GM adds to the rulebook's (S14)."""

from collections.abc import Iterator
from typing import Literal, Self

from rules.common.lists import GmList
from rules.core.events import Audience
from rules.core.play import GmCommand
from rules.core.records import by_name
from rules.core.schema import Id
from rules.svalker.characters.character import Svalker
from rules.svalker.characters.fatigue import collapse
from rules.svalker.characters.order import standing_order
from rules.svalker.day.action import Action, exert
from rules.svalker.day.surroundings import Surroundings
from rules.svalker.play import Play
from rules.svalker.rolls import rolling
from rules.svalker.rolls.modifiers import base_pool
from rules.svalker.state import OwnAction, OwnActionFields
from rules.svalker.terms import Purpose

rolling.lands(Purpose.PERFORM, foreseeable=True)(rolling.report)


OWN_ACTIONS: GmList[OwnAction] = GmList(
    lambda game: game.own_actions, field="action", missing="action", readers=Audience.EVERYONE
)


@standing_order
class Perform(Action):
    """Takes an action of the GM's own making. What comes of it is for the GM to tell."""

    rank = 90

    type: Literal["perform"] = "perform"
    action: Id

    @classmethod
    def candidates(cls, around: Surroundings) -> Iterator[Self]:
        return (cls(character=around.who, action=action.id) for action in by_name(around.game.own_actions))

    def cost(self, play: Play) -> int:
        return OWN_ACTIONS.find(play, self.action).actions

    def perform(self, play: Play, character: Svalker) -> None:
        action = OWN_ACTIONS.find(play, self.action)
        pool = base_pool(play.game, character, action.stat, Purpose.PERFORM) if action.stat else None
        exert(play, character, actions=action.actions, fatigue=action.fatigue)
        if pool:
            terms = {"action": True, "label": action.name, "difficulty": action.difficulty}
            rolling.throw(play, rolling.new_roll(play, character, Purpose.PERFORM, pool, **terms))
        else:
            play.tell(character.witnesses, "perform_unrolled", character, action=action.name)
            collapse(play, character)


class AddAction(OwnActionFields, GmCommand):
    """Adds an action that every character can take. With no `stat`, nothing is rolled."""

    type: Literal["add_action"] = "add_action"

    def apply(self, play: Play) -> None:
        OWN_ACTIONS.add(play, self, self.pick(OwnActionFields))


class EditAction(OwnActionFields, GmCommand):
    """Replaces one of the GM's actions."""

    type: Literal["edit_action"] = "edit_action"
    action: Id

    def apply(self, play: Play) -> None:
        OWN_ACTIONS.replace(play, self, self.pick(OwnActionFields))


class RemoveAction(GmCommand):
    """Strikes one of the GM's actions from the list."""

    type: Literal["remove_action"] = "remove_action"
    action: Id

    def apply(self, play: Play) -> None:
        OWN_ACTIONS.remove(play, self)
