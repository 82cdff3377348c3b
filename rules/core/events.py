"""What happens in a game, and who may know of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self

from rules.core.rooms import NO_ROOM, Rooms
from rules.core.schema import Json

# The code of an event that is no line of the log: a private room's health at the end of a turn, for the charts.
HEALTH = "health"


class Audience(StrEnum):
    """The rules choose the first or the second. `BasePlay.tell` narrows the first in a private room."""

    EVERYONE = "everyone"
    GM = "gm"
    # These two are the GM, and the seats that the event lists.
    ROOM = "room"  # those who read a private room at the time; everyone, once it is revealed
    WHISPER = "whisper"


@dataclass(frozen=True)
class Event:
    """Something that happened. The GM reads `params | gm_params`; the rest of the audience, `params`."""

    audience: Audience
    code: str
    turn: int
    character: str = ""
    params: Json = field(default_factory=dict)
    gm_params: Json = field(default_factory=dict)
    other: str = ""  # the id of the second character involved
    in_passing: bool = False  # a side effect before the command proper, such as keeping a waiting roll
    room: str = NO_ROOM
    readers: Sequence[str] = ()  # the seats of a `ROOM` or a `WHISPER`

    def within(self, rooms: Rooms, key: str) -> Self:
        """The same event in a room, and for no more than those who read that room now."""
        if self.audience is Audience.EVERYONE and rooms.is_private(key):
            return replace(self, room=key, audience=Audience.ROOM, readers=rooms.readers(rooms[key]))
        return replace(self, room=key)
