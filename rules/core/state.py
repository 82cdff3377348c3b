"""A game as it is saved, and the table that it is played at."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, ClassVar, Self

from rules.core.commands import Role
from rules.core.limits import LAST_TURN, MOST_CHARACTERS
from rules.core.memory import Memory
from rules.core.records import Change, R, Records, Row, Source
from rules.core.schema import Json, Model, Stored


class DiceMode(StrEnum):
    SERVER = "server"
    TABLE = "table"


class HouseRules(Model):
    dice: DiceMode = DiceMode.SERVER


@dataclass(frozen=True)
class Seat:
    """A place at the table: who sends a command, or looks at the game."""

    id: str
    name: str
    role: Role
    done_with: int | None = None  # the turn in which it has said that it has no more to do

    @property
    def is_gm(self) -> bool:
        return self.role is Role.GM

    @property
    def plays(self) -> bool:
        return self.role is not Role.SPECTATOR


ONLOOKER = Seat("", "", Role.SPECTATOR)  # sees what is public, and no more


@dataclass(frozen=True)
class Context:
    """What a game is played in, and no command of the rules can change."""

    source: Source
    house_rules: Json
    seats: Callable[[], Sequence[Seat]]
    word: Callable[[str], str]  # names what the rules make, in the campaign's language


# By what is measured: what is left of it, and its maximum.
Health = dict[str, tuple[int, int]]


class Clock(Stored):
    id: str = "clock"
    turn: int = 1


class State(ABC):
    """A draft of the game. The rules edit it in place, and whoever opened it saves or drops the changes."""

    # Nearly every request needs these kinds, so they are fetched together.
    core_kinds: ClassVar[tuple[str, ...]] = ("clock", "character")
    house_rules_model: ClassVar[type[HouseRules]]
    character_model: ClassVar[type[Stored]]

    def __init__(self, context: Context) -> None:
        self.context = context
        self.house_rules = self.house_rules_model.model_validate(context.house_rules)
        self._kinds: dict[str, Records[Any]] = {}
        self._clocks = self.records("clock", Clock)
        self.characters: Records[Any] = self.records("character", self.character_model, MOST_CHARACTERS)
        self.archive: Records[Any] = self.records("archived", self.character_model)

    def records(self, kind: str, model: type[R], most: int | None = None) -> Records[R]:
        self._kinds[kind] = records = Records(self.context.source, kind, model, most)
        return records

    def model_of(self, kind: str) -> type[Stored]:
        return self._kinds[kind].model

    def require_room(self) -> None:
        """For records that no command made: what is asked of them all together. It may read only their keys."""
        for records in self._kinds.values():
            # An undo can take a list past its limit, and what a server exports it must take back.
            records.require_within_limit(times=2)

    def require_sound(self) -> None:
        """For any part of such records. Raises `ValueError` for values that commands never lead to."""
        for character in [*self.characters, *self.archive]:
            if not (character.name.strip() and character.id.isalnum()):
                raise ValueError("a character has no name, or an id that fits no address")
        if not 1 <= self.turn <= LAST_TURN:
            raise ValueError("no such turn")

    def begin(self) -> None:
        """Makes the records that a new campaign starts with."""
        self._clocks.put(Clock())

    def afresh(self) -> Self:
        """Another draft of the game as it is saved."""
        return type(self)(self.context)

    def fork(self) -> Self:
        """Another draft, which takes this one as it stands for the saved game."""
        return type(self)(replace(self.context, source=Memory(self.changed_rows(), over=self.context.source)))

    @abstractmethod
    def health(self) -> dict[str, Health]:
        """Of each member of the party. The event that ends a turn carries it, as `health`."""

    @abstractmethod
    def is_busy(self, character: Any) -> bool:
        """Whether anything that waits names this character, which then cannot be archived."""

    @abstractmethod
    def readmit(self, character: Any) -> None:
        """Fits an archived character to the game as it has become, or refuses."""

    def consult_archive(self) -> None:
        """Call it when changing something that `readmit` checks.

        Undoing an archiving brings a character back without `readmit`. This makes undo refuse while the change stands.
        """
        self.archive.consulted.update(character.id for character in self.archive)

    @property
    def clock(self) -> Clock:
        return self._clocks["clock"]

    @property
    def turn(self) -> int:
        return self.clock.turn

    @property
    def round(self) -> int | None:
        """Of the fight, in a game that is in one."""
        return None

    def changes(self) -> list[Change]:
        return [change for records in self._kinds.values() for change in records.changes()]

    def changed_rows(self) -> list[Row]:
        return [change.row for change in self.changes()]

    def consulted(self) -> Iterator[tuple[str, str]]:
        return ((records.kind, key) for records in self._kinds.values() for key in sorted(records.consulted))
