"""What a command's handler is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from campaign.log import visibility
from campaign.models import Event, Membership
from rules.core.dice import Dice
from rules.core.events import Event as GameEvent
from rules.core.refusals import Missing
from rules.core.schema import Json
from rules.core.state import State


@dataclass(frozen=True)
class Execution:
    """One command being carried out. The campaign is locked, and the sender has the role that the command needs."""

    seat: Membership
    state: State
    dice: Dice

    def event(self, key: str, field: str = "event", *, gaps: bool = False) -> Event:
        """One that the sender may read. With `gaps`, it may also be one that the GM has retracted."""
        events = visibility.events_and_gaps(self.seat) if gaps else visibility.readable_events(self.seat)
        if (event := events.select_related("audience", "entry__seat", "post").filter(key=key).first()) is None:
            raise Missing("event", field=field)
        return event


@dataclass(frozen=True)
class Result:
    events: Sequence[GameEvent] = ()
    entry: Json = field(default_factory=dict)  # more fields of the command's `Entry`
    turn: int | None = None  # the entry's turn, if not the one in which the command was sent
