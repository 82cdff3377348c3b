"""The saved state of a game, and its context: the seats and house rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, ClassVar, Self

from rules.core.barters import Barter
from rules.core.limits import LAST_TURN, MOST_CHARACTERS, MOST_LISTED, MOST_ROOMS
from rules.core.memory import Memory
from rules.core.records import Change, R, Records, Row, Source
from rules.core.rooms import FIRST_ROOM, TALK_ROOM, Room, RoomKind, Rooms, undoable_part
from rules.core.schema import Json, Model, Stored
from rules.core.seats import Seat


class DiceMode(StrEnum):
    SERVER = "server"
    TABLE = "table"


class HouseRules(Model):
    dice: DiceMode = DiceMode.SERVER


@dataclass(frozen=True)
class Context:
    """The inputs to a game that no command of the rules can change."""

    source: Source
    house_rules: Json
    seats: Callable[[], Sequence[Seat]]
    word: Callable[[str], str]  # translates the name of an item that the rules create into the campaign's language


# Maps a measure, such as "hp", to its current and maximum values.
Health = dict[str, tuple[int, int]]


class Clock(Stored):
    id: str = "clock"
    turn: int = 1


class State(ABC):
    """A draft of the game. The rules edit it in place, and whoever opened it saves or drops the changes."""

    # Nearly every request needs these kinds, so they are fetched together.
    core_kinds: ClassVar[tuple[str, ...]] = ("clock", "character", "room", "barter")
    house_rules_model: ClassVar[type[HouseRules]]
    character_model: ClassVar[type[Stored]]

    def __init__(self, context: Context) -> None:
        self.context = context
        self.house_rules = self.house_rules_model.model_validate(context.house_rules)
        self._kinds: dict[str, Records[Any]] = {}
        self._clocks = self.records("clock", Clock)
        self.characters: Records[Any] = self.records("character", self.character_model, MOST_CHARACTERS)
        self.archive: Records[Any] = self.records("archived", self.character_model)
        self.barters = self.records("barter", Barter, MOST_LISTED)
        self.rooms = Rooms(self.records("room", Room, MOST_ROOMS), self.characters)

    def records(self, kind: str, model: type[R], most: int | None = None) -> Records[R]:
        self._kinds[kind] = records = Records(self.context.source, kind, model, most)
        return records

    def model_of(self, kind: str) -> type[Stored]:
        return self._kinds[kind].model

    def require_within_limits(self) -> None:
        """Checks the limits that span many records, for an import. Only the records' keys are loaded."""
        for records in self._kinds.values():
            # Allow double: an undo can take a list past its limit, and every export must be importable.
            records.require_within_limit(times=2)

    def validate_imported(self) -> None:
        """Raises `ValueError` for imported values that no command could produce. Works on any subset of the records."""
        for character in [*self.characters, *self.archive]:
            if not (character.name.strip() and character.id.isalnum()):
                raise ValueError("a character has no name, or an id that fits no address")
            if character.portrait is not None and not (character.portrait.isascii() and character.portrait.isalnum()):
                raise ValueError("a portrait has an id that fits no address")
            if self.rooms[character.room].kind is not RoomKind.SCENE:
                raise ValueError("a character is in no scene")
        if not all(self.rooms[barter.room].kind is RoomKind.SCENE for barter in self.barters):
            raise ValueError("an offer is in no scene")
        if not all(room.id.isalnum() and len(room.id) <= 12 for room in self.rooms):
            raise ValueError("a room has an id that fits no address")
        if (first := self.rooms[FIRST_ROOM]).private or first.closed or first.kind is not RoomKind.SCENE:
            raise ValueError("the first room is not an open scene")
        if not 1 <= self.turn <= LAST_TURN:
            raise ValueError("no such turn")

    def begin(self) -> None:
        """Makes the records that a new campaign starts with."""
        self._clocks.put(Clock())
        self.rooms.records.put(Room(id=FIRST_ROOM))
        self.rooms.records.put(Room(id=TALK_ROOM, kind=RoomKind.TALK))

    def seen_by(self, viewer: Seat) -> list[Any]:
        """The characters that are in the viewer's sight, in the rooms that the viewer reads."""
        rooms = self.rooms.read_by(viewer)
        return [each for each in self.characters if each.room in rooms and (viewer.is_gm or each.in_sight)]

    def known_to(self, viewer: Seat) -> list[Any]:
        """Those in sight, and the rest of the party, who show their names and portraits even from a private room."""
        seen = {each.id for each in self.seen_by(viewer)}
        return [each for each in self.characters if each.id in seen or not each.npc]

    def fresh_draft(self) -> Self:
        """A new draft of the saved game, without this draft's changes."""
        return type(self)(self.context)

    def fork(self) -> Self:
        """A new draft that starts from this draft's current, unsaved state."""
        rows = (row for records in self._kinds.values() for row in records.drafted())
        return type(self)(replace(self.context, source=Memory(rows, over=self.context.source)))

    @abstractmethod
    def health(self) -> dict[str, Health]:
        """The health of each party member, by id. The event that ends a turn carries it as `health`."""

    @abstractmethod
    def is_busy(self, character: Any) -> bool:
        """Whether anything pending, such as a roll, refers to this character. If so, it cannot be archived."""

    def is_held(self, character: Any) -> bool:
        """Whether anything pending keeps this character from moving to another room."""
        return self.is_busy(character)

    @abstractmethod
    def readmit(self, character: Any) -> None:
        """Updates an archived character for changes made to the game since, or refuses to restore it."""

    def consult_archive(self) -> None:
        """Call this when changing something that `readmit` checks.

        Undoing an archiving skips `readmit`, so this blocks that undo until the change is itself undone.
        """
        self.archive.consulted.update(character.id for character in self.archive)

    @property
    def clock(self) -> Clock:
        return self._clocks["clock"]

    @property
    def turn(self) -> int:
        return self.clock.turn

    @abstractmethod
    def rounds(self) -> dict[str, int]:
        """The round of each fight, by its room."""

    def changes(self) -> list[Change]:
        return [change for records in self._kinds.values() for change in records.changes()]

    def undo_rows(self, changes: list[Change]) -> list[Row]:
        """The fields that an undo of these changes would put back; None for a record that it would delete."""
        rows = [
            (each.kind, each.key, undoable_part(each) if each.kind == "room" else each.old_fields) for each in changes
        ]
        return [(kind, key, old) for kind, key, old in rows if old != {}]

    def changed_rows(self) -> list[Row]:
        return [change.row for change in self.changes()]

    def consulted(self) -> Iterator[tuple[str, str]]:
        return ((records.kind, key) for records in self._kinds.values() for key in sorted(records.consulted))
