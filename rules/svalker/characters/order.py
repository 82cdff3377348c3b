"""A standing order, as it is kept on a sheet."""

from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, Field
from pydantic_core import PydanticKnownError

from rules.core.play import GameCommand
from rules.core.schema import Id, Json, Model, Name

C = TypeVar("C", bound=type[GameCommand])

STANDING_ORDERS: dict[str, type[GameCommand]] = {}


def standing_order(action: C) -> C:
    """Marks an action that a player may leave as an order. It must not eat, use an item up or leave the square."""
    STANDING_ORDERS[action.type_name()] = action
    return action


# These two functions stand in for a `Literal`, which cannot be used because the actions are defined later.
def require_marked(kind: str) -> str:
    if kind not in STANDING_ORDERS:
        raise PydanticKnownError("literal_error", {"expected": ", ".join(map(repr, STANDING_ORDERS))})
    return kind


def list_marked(schema: Json) -> None:
    schema["enum"] = list(STANDING_ORDERS)


class OrderFields(Model):
    """An action's command, without its character."""

    type: Annotated[str, AfterValidator(require_marked), Field(json_schema_extra=list_marked)]
    stat: Literal["instinct", "agility"] | None = None
    target: Id | None = None
    resource: Name | None = None
    recipe: Id | None = None
    action: Id | None = None


class StandingOrder(OrderFields):
    subject: str  # the name of its target, recipe, action or resource


class FightOrder(Model):
    """A move for every round. One who has nothing that reaches the target approaches it."""

    move: Literal["attack", "full_attack", "full_defence", "retreat", "flee"] = "attack"
    target: Literal["nearest", "farthest", "most_hurt"] = Field(
        default="nearest", description="Among those at distance 0, if there are any."
    )


class ConductFields(Model):
    """The standing orders that are no action."""

    follow: Id | None = Field(default=None, description="A companion to travel to, before any other action.")
    eat_bad_food: bool = Field(default=False, description="Rather than starve.")
    fight: FightOrder | None = None
    keep_rolls: bool = Field(default=False, description="A roll that somebody else has called does not wait for Luck.")


class Conduct(ConductFields):
    companion: str = ""  # the name of `follow`
