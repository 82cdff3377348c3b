"""The contract between a game system and the rest of Turnkeeper."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from rules.core.commands import Command, Role
from rules.core.dice import Dice
from rules.core.events import Event
from rules.core.payloads import RollPayload
from rules.core.records import by_name
from rules.core.refusals import Forbidden, Refusal, Stale
from rules.core.schema import Model
from rules.core.seats import Seat
from rules.core.state import HouseRules, State
from rules.core.views import Archived, Foreseen, GameView, Offer


@dataclass
class Outcome:
    events: list[Event] = field(default_factory=list)
    created: str | None = None
    roll: RollPayload | None = None
    story: str | None = None  # the id to give the event of the command's `story`, as a record may refer to it
    resumed: set[str] = field(default_factory=set)  # the seats that are no longer done with this turn


class Replies(NamedTuple):
    """The models that a system answers with, for the API's schema."""

    view: type[GameView]
    roll: type[RollPayload]
    offer: type[Offer]
    foreseen: type[Foreseen]
    outlooks: tuple[type[Model], ...] = ()


Wanted = Callable[[Command], bool]


def everything(command: Command) -> bool:
    return True


V = TypeVar("V", bound=GameView)
S = TypeVar("S", bound=State)
C = TypeVar("C", bound=Command)


class System(ABC, Generic[S, C]):
    state: type[S]
    commands: Sequence[type[C]]
    replies: Replies
    faces: Sequence[int]  # the faces of one die
    turn_ends: str  # the code of the event that ends a turn, which has a `HealthPayload`

    @property
    def house_rules(self) -> type[HouseRules]:
        return self.state.house_rules_model

    @abstractmethod
    def resolve(self, state: S, actor: Seat, command: C, dice: Dice) -> Outcome:
        """Edits `state`, or raises a `Refusal`, after which the draft must be dropped."""

    @abstractmethod
    def view(self, state: S, viewer: Seat, room: str | None = None) -> GameView:
        """A new object, built from what `viewer` may know and nothing else.

        What each room has one of, such as a fight or a map, is that of `room`, which the viewer must read.
        """

    def your_move(self, state: S, viewer: Seat) -> str | None:
        """The view's `your_move`. A game can override this to avoid building the whole view."""
        return self.view(state, viewer).your_move

    def whole_view(self, state: S, viewer: Seat, room: str | None = None) -> GameView:
        """The view, with the parts that are too large to read for every page."""
        return self.with_archive(self.view(state, viewer, room), state, viewer)

    def details(self, state: S, viewer: Seat, room: str, kind: str, keys: Sequence[str]) -> Sequence[Model]:
        """What `whole_view` adds to the view for these records, without reading the others."""
        return []

    def with_archive(self, view: V, state: S, viewer: Seat) -> V:
        view.archived = self.archived(state, viewer)
        return view

    def archived(self, state: S, viewer: Seat) -> list[Archived]:
        archived = by_name(state.archive) if viewer.role is Role.GM else []
        return [Archived(id=character.id, name=character.name) for character in archived]

    @abstractmethod
    def offers(self, state: S, viewer: Seat, character: str, wanted: Wanted = everything) -> Sequence[Offer]:
        """The commands that a character can send now, with odds or a refusal. Only the `wanted` ones are tried."""

    @abstractmethod
    def preview(self, state: S, viewer: Seat, command: C) -> Sequence[Foreseen]:
        """What a command would do, without rolling dice, limited to what `viewer` may know."""

    def look_ahead(self, state: S, gm: Seat, command: C, has_time: Callable[[], bool], dice: Dice) -> Model:
        """Plays on from a command in copies of the game, at least once and while it `has_time`, and sums them up."""
        raise Refusal("no_forecast")


def require_role(actor: Seat, role: Role) -> None:
    if not actor.role.covers(role):
        raise Forbidden("gm_only" if role is Role.GM else "spectator")


def admit(state: State, actor: Seat, command: Command) -> None:
    """Checks the sender's role, and that the command's turn and round are current. Runs before the game's rules."""
    require_role(actor, command.sender)
    # Always read the clock, so that the command depends on it and the last turn's end cannot be undone first.
    turn = state.turn
    if command.turn not in (None, turn):
        raise Stale("stale", case="turn", field="turn")
    if command.round is not None and command.round not in rounds_meant(state, actor, command):
        raise Stale("stale", case="turn", field="round")


def rounds_meant(state: State, actor: Seat, command: Command) -> list[int]:
    """The round of the fight that a command is about; if it names no room or character, of any that its sender sees."""
    rooms, character = state.rooms.read_by(actor), state.characters.peek(getattr(command, "character", None) or "")
    if named := getattr(command, "room", None) or (character and character.room):
        rooms &= {named}
    return [number for room, number in state.rounds().items() if room in rooms]
