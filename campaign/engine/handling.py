"""What a command's handler is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from campaign.models import Membership
from rules.core.dice import Dice
from rules.core.events import Event as GameEvent
from rules.core.schema import Json
from rules.core.state import State


@dataclass(frozen=True)
class Execution:
    """One command being carried out. The campaign is locked, and the sender has the role that the command needs."""

    seat: Membership
    state: State
    dice: Dice


@dataclass(frozen=True)
class Result:
    events: Sequence[GameEvent] = ()
    entry: Json = field(default_factory=dict)  # more fields of the command's `Entry`
    turn: int | None = None  # the entry's turn, if not the one in which the command was sent
