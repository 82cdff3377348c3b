"""The parts of an event's parameters that are read outside its own wording, and so have a schema."""

from pydantic import ConfigDict

from rules.core.schema import Model
from rules.core.state import Health


class Payload(Model):
    """Some of an event's parameters. It may have others."""

    model_config = ConfigDict(extra="ignore")


class HealthPayload(Payload):
    """In the event that ends a turn: each member of the party, by id."""

    health: dict[str, Health] = {}


class RollPayload(Model):
    """The parameter `roll`, in any event that tells of one. Each game's `RollView` adds its own fields."""

    id: str
    faces: list[int] | None
    passed: bool | None
    by_hand: bool
    secret: bool
    secret_difficulty: bool
