"""Rooms: where characters are, and who reads what happens there."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Any

from pydantic import StringConstraints

from rules.core.records import Change, Records
from rules.core.refusals import Missing, Refusal
from rules.core.schema import NO_NUL, Json, Model, Stored
from rules.core.seats import Seat

# The two rooms that every campaign starts with.
FIRST_ROOM, TALK_ROOM = "first", "talk"
NO_ROOM = ""  # of what concerns the whole campaign

Description = Annotated[str, StringConstraints(strip_whitespace=True, max_length=4000, pattern=NO_NUL)]


class RoomKind(StrEnum):
    SCENE = "scene"  # a place where characters are
    TALK = "talk"  # it holds only posts and free rolls

    def shows(self, key: str) -> list[str]:
        """The rooms whose events a room's story has: a scene's also has those of the whole campaign."""
        return [key, NO_ROOM] if self is RoomKind.SCENE else [key]


class Label(Model):
    name: str = ""  # empty until the GM renames one of the two first rooms, so that it is in each reader's language
    description: Description = ""


class Room(Label, Stored):
    kind: RoomKind = RoomKind.SCENE
    private: bool = False
    closed: bool = False
    members: list[str] = []  # the seats that read it even with no character in it

    # Of a private room: every seat that has ever read it, and what it was called when they last did.
    known_to: list[str] = []
    old_labels: dict[str, Label] = {}


def key_in(kind: str, room: str) -> str:
    """The id of a record of which each room has at most one, such as its fight."""
    return kind if room == FIRST_ROOM else f"{kind}:{room}"


def undoable_part(change: Change) -> Json:
    """What an undo puts back in a room. What was read cannot be unread, so a new room is closed rather than deleted."""
    if (old := change.old_fields) is None:
        return {"closed": True, "members": []}
    return {field: value for field, value in old.items() if field not in ("known_to", "old_labels")}


class Rooms:
    """A campaign's rooms, oldest first."""

    def __init__(self, records: Records[Room], characters: Records[Any]) -> None:
        self.records, self._characters = records, characters

    def __iter__(self) -> Iterator[Room]:
        return iter(self.records)

    def __getitem__(self, key: str) -> Room:
        """Nearly every command looks at a room, so this is no dependency for undo. `find` is one."""
        if (room := self.records.peek(key)) is None:
            raise KeyError(key)
        return room

    def depend_on(self, key: str) -> Room:
        """For a command that takes a character out, so that no undo leads it back in once the room is closed."""
        return self.records[key]

    def is_private(self, key: str) -> bool:
        return key != NO_ROOM and self[key].private

    def shown_in(self, key: str, seat: Seat) -> list[str]:
        return self.find(key, seat).kind.shows(key)

    def readers(self, room: Room) -> list[str]:
        """The seats that read a private room now, besides the GMs."""
        inside = (character.seat for character in self._characters if character.room == room.id and character.seat)
        return sorted({*room.members, *inside})

    def read_by(self, seat: Seat) -> set[str]:
        """The rooms that a seat reads now."""
        own = {seat.guest_of, *(character.room for character in self._characters if character.seat == seat.id)}
        return {room.id for room in self if seat.is_gm or not room.private or room.id in own or seat.id in room.members}

    def home_of(self, seat: str | None) -> str:
        """Where a seat's newest character is, a living one for choice; with none, the first room."""
        own = [character for character in self._characters if seat and character.seat == seat]
        likeliest = sorted(own, key=lambda character: not character.dead)[-1:]
        return next((each.room for each in likeliest if not self[each.room].closed), FIRST_ROOM)

    def find(self, key: str, seat: Seat, field: str = "room") -> Room:
        """To a seat that has never read it, a private room does not exist."""
        room = self.records.get(key)
        if room is None or not (seat.id in room.known_to or key in self.read_by(seat)):
            raise Missing("room", field=field)
        return room

    def require_writable(self, key: str, seat: Seat, field: str = "room") -> Room:
        room = self.find(key, seat, field)
        if key not in self.read_by(seat):
            raise Refusal("read_only", case="left", field=field)
        if room.closed:
            raise Refusal("read_only", case="closed", field=field)
        return room

    def note_readers(self) -> None:
        """Call it after anything that may have let a seat into a private room."""
        for room in self:
            if room.private:
                readers = self.readers(room)
                room.known_to = sorted({*room.known_to, *readers})
                room.old_labels = {seat: label for seat, label in room.old_labels.items() if seat not in readers}

    def relabel(self, room: Room, label: Label) -> None:
        """Those who have left a private room keep it as it was."""
        if room.private:
            for seat in {*room.known_to} - {*self.readers(room)}:
                room.old_labels.setdefault(seat, Label(**room.pick(Label)))
        room.name, room.description = label.name, label.description
