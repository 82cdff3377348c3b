"""The contract between a game system and the rest of Turnkeeper."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from pydantic import Field

from rules.commands import Command, Role
from rules.dice import Dice
from rules.limits import LAST_TURN, MOST_CHARACTERS
from rules.records import Change, Drafts, R, Records, Source
from rules.refusals import Forbidden, Refusal, Stale
from rules.schema import Json, Model, Stored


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


class Audience(StrEnum):
    EVERYONE = "everyone"
    GM = "gm"
    WHISPER = "whisper"  # the GM, and the seats that the event names


@dataclass(frozen=True)
class Event:
    """Something that happened. The GM reads `params | gm_params`; the rest of the audience, `params`."""

    audience: Audience
    code: str
    turn: int
    character: str = ""
    params: Json = field(default_factory=dict)
    gm_params: Json = field(default_factory=dict)
    other: str = ""  # the second character in it
    in_passing: bool = False  # it only cleared the way for the command, as a roll that was kept does


@dataclass
class Outcome:
    events: list[Event] = field(default_factory=list)
    created: str | None = None
    roll: Model | None = None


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

    def require_sound(self) -> None:
        """For records that no command made. Raises `ValueError` for values that commands never lead to."""
        for records in self._kinds.values():
            # An undo can take a list past its limit, and what a server exports it must take back.
            records.require_within_limit(times=2)
        if not all(character.name.strip() for character in [*self.characters, *self.archive]):
            raise ValueError("a character has no name")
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
        return type(self)(replace(self.context, source=Drafts(self._kinds)))

    @abstractmethod
    def health(self) -> dict[str, Health]:
        """Of each member of the party. The event that ends a turn carries it, as `health`."""

    @abstractmethod
    def hangs_on(self, character: Any) -> bool:
        """Whether anything that waits names this character, which then cannot be archived."""

    @abstractmethod
    def readmit(self, character: Any) -> None:
        """Fits an archived character to the game as it has become, or refuses."""

    def mind_the_archive(self) -> None:
        """For a change that `readmit` looks out for. It builds on each archiving, which undo would reverse blindly."""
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

    def consulted(self) -> Iterator[tuple[str, str]]:
        return ((records.kind, key) for records in self._kinds.values() for key in sorted(records.consulted))


class Wait(Model):
    """A decision that is owed."""

    character: str
    owed: str = Field(serialization_alias="for")
    roll: str | None = None


class CharacterView(Model):
    id: str
    name: str
    npc: bool
    status: str
    player: str | None = None
    mine: bool = Field(default=False, description="It belongs to the caller's own seat.")


class Archived(Model):
    id: str
    name: str


class GameView(Model):
    """The game as one seat may see it."""

    turn: int
    characters: Sequence[CharacterView]
    waiting: Sequence[Wait]
    expected: Sequence[Wait] = Field(default=[], description="What the turn waits for besides decisions.")
    archived: list[Archived] = Field(default=[], description="Characters put away. Empty for all but the GM.")
    your_move: str | None = Field(description="What the table expects of the caller, if anything.")

    def character(self, key: str) -> CharacterView | None:
        return next((character for character in self.characters if character.id == key), None)

    @property
    def own_character(self) -> CharacterView | None:
        """The viewer's living character; of several, one that owes a decision."""
        owing = {wait.character for wait in self.waiting}
        mine = [character for character in self.characters if character.mine and character.status != "dead"]
        return min(mine, key=lambda character: character.id not in owing, default=None)


class Obstacle(Model):
    """A refusal that a command would meet."""

    code: str
    case: str
    params: Json


class Offer(Model):
    """A command that a character might send now."""

    command: Json
    obstacle: Obstacle | None = None

    @classmethod
    def of(cls, command: Command) -> Self:
        return cls(command=command.model_dump(mode="json", exclude_defaults=True) | {"type": command.type})

    def bar(self, refusal: Refusal) -> None:
        self.obstacle = Obstacle(code=refusal.code, case=refusal.case, params=refusal.params)


class Foreseen(Model):
    """One thing that a command would do to one character."""

    character: str
    name: str
    events: list[Event] = Field(default=[], exclude=True)


class Replies(NamedTuple):
    """The models that a system answers with, for the API's schema."""

    view: type[GameView]
    roll: type[Model]
    offer: type[Offer]
    foreseen: type[Foreseen]


Wanted = Callable[[Command], bool]


def everything(command: Command) -> bool:
    return True


S = TypeVar("S", bound=State)
C = TypeVar("C", bound=Command)


class System(ABC, Generic[S, C]):
    key: str
    state: type[S]
    house_rules: type[HouseRules]
    commands: Sequence[type[C]]
    replies: Replies
    faces: Sequence[int]  # of one of its dice

    @abstractmethod
    def resolve(self, state: S, actor: Seat, command: C, dice: Dice) -> Outcome:
        """Edits `state`, or raises a `Refusal`, after which the draft must be dropped."""

    @abstractmethod
    def view(self, state: S, viewer: Seat) -> GameView:
        """A new object, built from what `viewer` may know and nothing else."""

    def your_move(self, state: S, viewer: Seat) -> str | None:
        """The view's `your_move`."""
        return self.view(state, viewer).your_move

    def whole_view(self, state: S, viewer: Seat) -> GameView:
        """The view, with any parts that are too large to read for every page."""
        return self.view(state, viewer)

    @abstractmethod
    def offers(self, state: S, viewer: Seat, character: str, wanted: Wanted = everything) -> Sequence[Offer]:
        """What a character that `viewer` runs can do now, with the odds, or why not. Only the `wanted` are tried."""

    @abstractmethod
    def preview(self, state: S, viewer: Seat, command: C) -> Sequence[Foreseen]:
        """What a command would lead to, short of rolling, as far as `viewer` may know."""


def require_role(actor: Seat, role: Role) -> None:
    if not actor.role.covers(role):
        raise Forbidden("gm_only" if role is Role.GM else "spectator")


def admit(state: State, actor: Seat, command: Command) -> None:
    """The checks that come before any system's own."""
    require_role(actor, command.sender)
    # Read in any case: whatever is done on a day builds on that day's having come.
    turn = state.turn
    if command.turn not in (None, turn):
        raise Stale("stale", case="turn", field="turn")
    if command.round is not None and command.round != state.round:
        raise Stale("stale", case="turn", field="round")
