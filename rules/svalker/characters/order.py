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
