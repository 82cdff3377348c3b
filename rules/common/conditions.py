"""Timed conditions that the GM puts on characters. Each game decides how they affect a roll."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.core.events import Audience
from rules.core.limits import MOST_CONDITIONS
from rules.core.play import AnyPlay, GmCommand
from rules.core.refusals import Missing, Refusal
from rules.core.schema import Id, Model, Name


class ConditionTerms(Model):
    name: Name
    turns: Annotated[int, Field(ge=1, le=999)] | None = None
    secret: bool = False
    once: bool = Field(
        default=False, description="The next roll that it modifies uses it up. A secret roll passes it by."
    )


def knows_of(character: Any, condition: ConditionTerms) -> Audience:
    return Audience.GM if condition.secret else character.readers


def impose(play: AnyPlay, character: Any, condition: Any) -> None:
    if len(character.conditions) >= MOST_CONDITIONS:
        raise Refusal("too_many", case="conditions", most=MOST_CONDITIONS)
    character.conditions.append(condition)
    play.created = condition.id
    play.tell(knows_of(character, condition), "add_condition", character, condition=condition.dump())


def lift(play: AnyPlay, character: Any, condition: ConditionTerms) -> None:
    character.conditions.remove(condition)
    play.tell(knows_of(character, condition), "condition_ends", character, condition=condition.name)


def wear_off(play: AnyPlay, character: Any, conditions: Iterable[ConditionTerms]) -> None:
    """Counts each timed condition down by one turn, and lifts those that reach zero."""
    for condition in list(conditions):
        if condition.turns is not None:
            condition.turns -= 1
            if not condition.turns:
                lift(play, character, condition)


class RemoveCondition(GmCommand):
    """Lifts a condition."""

    type: Literal["remove_condition"] = "remove_condition"
    character: Id
    condition: Id

    def apply(self, play: AnyPlay) -> None:
        character = play.character(self.character)
        condition = next((held for held in character.conditions if held.id == self.condition), None)
        if condition is None:
            raise Missing("condition", field="condition")
        lift(play, character, condition)
