"""The actions that the GM adds to the author's list (S14)."""

from typing import Literal

from rules.core.events import Audience
from rules.core.play import GmCommand
from rules.core.refusals import Missing
from rules.core.schema import Id
from rules.svalker.characters.character import Svalker
from rules.svalker.characters.fatigue import collapse
from rules.svalker.day.actions import Action, exert
from rules.svalker.play import Play
from rules.svalker.rolls import rolling
from rules.svalker.rolls.modifiers import base_pool
from rules.svalker.state import OwnAction, OwnActionFields
from rules.svalker.terms import Purpose

rolling.lands(Purpose.PERFORM)(rolling.report)


def look_up(play: Play, key: str) -> OwnAction:
    if (action := play.game.own_actions.get(key)) is None:
        raise Missing("action", field="action")
    return action


class Perform(Action):
    """Takes an action of the GM's own making. What comes of it is for the GM to tell."""

    type: Literal["perform"] = "perform"
    action: Id

    def cost(self, play: Play) -> int:
        return look_up(play, self.action).actions

    def perform(self, play: Play, character: Svalker) -> None:
        action = look_up(play, self.action)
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
        play.created = play.game.own_actions.put(OwnAction(id=play.dice.new_id(), **self.pick(OwnActionFields))).id
        play.tell(Audience.EVERYONE, "add_action", action=self.name)


class EditAction(OwnActionFields, GmCommand):
    """Replaces one of the GM's actions."""

    type: Literal["edit_action"] = "edit_action"
    action: Id

    def apply(self, play: Play) -> None:
        play.game.own_actions.put(OwnAction(id=look_up(play, self.action).id, **self.pick(OwnActionFields)))
        play.tell(Audience.EVERYONE, "edit_action", action=self.name)


class RemoveAction(GmCommand):
    """Strikes one of the GM's actions from the list."""

    type: Literal["remove_action"] = "remove_action"
    action: Id

    def apply(self, play: Play) -> None:
        action = look_up(play, self.action)
        play.game.own_actions.remove(action)
        play.tell(Audience.EVERYONE, "remove_action", action=action.name)
