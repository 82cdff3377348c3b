"""One command being resolved: who sent it, the dice, and the events so far."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, ClassVar, Generic, Self, TypeVar

from pydantic import Field

from rules.core.character import Character, require_alive, require_in
from rules.core.commands import Command, Role
from rules.core.dice import BlankDice, Dice
from rules.core.events import Audience, Event
from rules.core.refusals import Forbidden, Missing, Refusal
from rules.core.rooms import FIRST_ROOM, NO_ROOM, Room, RoomKind
from rules.core.schema import Json, Stored, Text
from rules.core.seats import Seat
from rules.core.state import DiceMode, State

G = TypeVar("G", bound=State)
C = TypeVar("C", bound=Character)
R = TypeVar("R", bound=Stored)


class BasePlay(Generic[G, C, R]):
    """Each game subclasses this as its `Play`, with its own state, character and roll types."""

    faces: ClassVar[Sequence[int]]  # the faces of one die

    def __init__(self, game: G, actor: Seat, dice: Dice) -> None:
        self.game, self.actor, self.dice = game, actor, dice
        self.events: list[Event] = []
        self.created: str | None = None
        self.rolls: list[R] = []  # the rolls that the command made or touched
        self.unattended = False  # acting for an absent player, so the server rolls even with table dice
        self.logs_rolls = True  # a forecast has no use for those events, which would be most of its cost
        self.resumed: set[str] = set()  # the seats that are no longer done with this turn
        self._backdated: int | None = None

    @classmethod
    def rehearsal(cls, game: G, actor: Seat) -> Self:
        """A dry run on a throwaway draft of the game. Its rolls are opened but get no faces."""
        return cls(game.fresh_draft(), actor, BlankDice())

    @property
    def rehearsing(self) -> bool:
        return isinstance(self.dice, BlankDice)

    def draw(self, dice: int) -> list[int] | None:
        """Rolls the dice. Returns None in a rehearsal, or when the faces will be entered from real dice."""
        if self.rehearsing or (dice and self.game.house_rules.dice is DiceMode.TABLE and not self.unattended):
            return None
        return [self.dice.choose(self.faces) for _ in range(dice)]

    @property
    def turn(self) -> int:
        return self._backdated or self.game.turn

    @contextmanager
    def during(self, turn: int) -> Iterator[None]:
        """Dates the block's events to `turn`, so that a roll closed late is logged under the turn it was made in."""
        outer, self._backdated = self._backdated, turn
        try:
            yield
        finally:
            self._backdated = outer

    @contextmanager
    def on_orders(self, character: C) -> Iterator[None]:
        """Acts for a player who is away. The block must close each roll, as nobody is there to decide on it."""
        self.tell(character.readers, "orders_run", character)
        first, self.unattended = len(self.events), True
        yield
        self.unattended = False
        self.events[first:] = [event for event in self.events[first:] if event.code != "roll_waits"]

    def tell(
        self,
        audience: Audience,
        code: str,
        about: C | None = None,
        other: C | None = None,
        /,
        gm: Json | None = None,
        **params: Any,
    ) -> None:
        """Logs an event in the room of the character that it is `about`. With none, it is for the whole campaign."""
        if about is None:
            self.tell_in(NO_ROOM, audience, code, gm=gm, **params)
            return
        second = other.id if other and other.in_sight and other.room == about.room else ""
        event = Event(audience, code, self.turn, about.id, {"name": about.name} | params, gm or {}, second)
        self.events.append(event.within(self.game.rooms, about.room))

    def tell_in(self, room: str, audience: Audience, code: str, /, gm: Json | None = None, **params: Any) -> None:
        """Logs an event that is about no one character."""
        self.events.append(Event(audience, code, self.turn, "", params, gm or {}).within(self.game.rooms, room))

    def tell_in_part(
        self, audience: Audience, code: str, about: C, secret: Json, /, readers: Audience = Audience.GM, **known: Any
    ) -> None:
        """Logs an event with the `known` parameters. Only `readers` and the GM also get those in `secret`."""
        if readers in (audience, Audience.EVERYONE):
            self.tell(audience, code, about, **known | secret)
        else:
            self.tell(audience, code, about, gm=None if secret.items() <= known.items() else secret, **known)

    def mark_events_in_passing(self) -> None:
        """Marks the events so far as side effects (`in_passing`) and forgets their rolls. The command starts here."""
        self.events = [replace(event, in_passing=True) for event in self.events]
        self.rolls.clear()

    def mark_last_in_passing(self) -> None:
        self.events[-1] = replace(self.events[-1], in_passing=True)

    def runs(self, character: C) -> bool:
        return self.actor.is_gm or (self.actor.role is Role.PLAYER and character.seat == self.actor.id)

    def reads(self, room: str) -> bool:
        return not self.game.rooms.is_private(room) or room in self.game.rooms.read_by(self.actor)

    def sees(self, character: C) -> bool:
        return self.actor.is_gm or (character.in_sight and self.reads(character.room))

    def may_name(self, character: C) -> bool:
        """Whether the sender may name this character as a target."""
        return character.in_sight or self.actor.is_gm

    def character(self, key: str, field: str = "character") -> C:
        """A character that the sender may act for."""
        character: C | None = self.game.characters.get(key)
        if character is None or (character.npc and not self.sees(character)):
            raise Missing("character", field=field)
        if not self.runs(character):
            raise Forbidden("not_yours")
        return character

    def counterpart(self, character: C, key: str, field: str) -> C:
        """Looks up the target of `character`'s action. An NPC who interacts with the party is marked as met."""
        other: C | None = self.game.characters.get(key)
        if other is None or not self.may_name(other) or (other.npc and not self.reads(other.room)):
            raise Missing("character", field=field)
        require_in(character.room, other, field)
        require_alive(other, field)
        if character.npc != other.npc:
            (character if character.npc else other).met = True
        return other

    def scene(self, key: str, field: str = "room") -> Room:
        """A room that characters can be in, and that is not closed."""
        if (room := self.game.rooms.require_writable(key, self.actor, field)).kind is not RoomKind.SCENE:
            raise Refusal("not_a_scene", field=field)
        return room

    def room_of_fight(self, given: str | None) -> str:
        """The room that a command names, or else that of the only fight."""
        if given is not None:
            return self.scene(given).id
        if len(rooms := list(self.game.rounds())) > 1:
            raise Refusal("which_room", field="room")
        return next(iter(rooms), FIRST_ROOM)

    def room_of_all(self, given: str | None, characters: Sequence[C], field: str) -> str:
        """The room that a command names, or else the characters'. They must all be in it."""
        room = self.scene(given or next((character.room for character in characters), FIRST_ROOM)).id
        for character in characters:
            require_in(room, character, field)
        return room

    def room_for_new(self, given: str | None, seat: str | None) -> str:
        """Where a new character of this seat starts."""
        return self.scene(given or self.game.rooms.home_of(seat)).id

    def prepare_room(self, room: Room) -> None:
        """For a game to make the records that each scene needs."""

    def change_rooms(self, character: C, old: str) -> None:
        """For a game to settle what a character, now in its new room, takes along or leaves in the `old` one."""

    def open_up(self, room: Room) -> None:
        """For a game to share what a private room knows, just before it is revealed."""


class GameCommand(Command):
    """A command that is its own rule."""

    prose: ClassVar[tuple[str, ...]] = ("story",)

    gm_narrates: ClassVar[bool] = False  # a GM's `story` is narration, though a player's is the character's

    story: Text = Field(default="", description="The sender's own description of it, for the log.")

    @abstractmethod
    def apply(self, play: Any) -> None: ...


class GmCommand(GameCommand):
    sender: ClassVar[Role] = Role.GM


AnyPlay = BasePlay[Any, Any, Any]
