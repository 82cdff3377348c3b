"""What a game shows to a seat, whatever the game. Each adds fields of its own."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field

from rules.core.barters import Barter
from rules.core.character import Attitude
from rules.core.commands import Command
from rules.core.events import Event
from rules.core.payloads import RollPayload
from rules.core.refusals import Refusal
from rules.core.rooms import RoomKind
from rules.core.schema import Json, Model


class Wait(Model):
    """A decision that is owed."""

    character: str
    owed: str = Field(serialization_alias="for")
    roll: str | None = None
    by_gm: bool = Field(default=False, exclude=True)  # the GM decides, even if the character has a player


class AskedView(Model):
    """A check that the GM has asked for. Each game adds its `odds`."""

    id: str
    character: str


class CharacterView(Model):
    id: str
    name: str
    npc: bool
    status: str
    room: str
    portrait: str | None = Field(description="The id of an upload.")
    attitude: Attitude = Field(description="It has a meaning only for an `npc`.")
    player: str | None = None
    mine: bool = Field(default=False, description="It belongs to the caller's own seat.")
    listed_as: str = Field(default="", exclude=True)  # the name, made distinct from namesakes' by `Reader`

    def is_near(self, other: "CharacterView") -> bool:
        """Whether it could hand the other something."""
        return self.room == other.room


class Elsewhere(Model):
    """A member of the party who is in a private room that the caller does not read."""

    id: str
    name: str
    portrait: str | None
    player: str | None
    elsewhere: Literal[True] = True


class RoomView(Model):
    id: str
    name: str
    description: str
    kind: RoomKind
    private: bool
    closed: bool = False
    left: bool = Field(default=False, description="The caller reads it no longer, and has it as it was then.")
    readers: list[str] = Field(default=[], description="Of a private room: the members who read it, besides the GMs.")
    members: list[str] = Field(default=[], description="Those among them who read it even with no character in it.")
    round: int | None = Field(default=None, description="Of its fight or conflict, if one is on.")

    @property
    def is_scene(self) -> bool:
        return self.kind is RoomKind.SCENE

    @property
    def shows(self) -> list[str]:
        return self.kind.shows(self.id)

    @property
    def is_writable(self) -> bool:
        return not (self.closed or self.left)


class Archived(Model):
    id: str
    name: str


class GameView(Model):
    """The game as one seat may see it."""

    turn: int
    characters: Sequence[CharacterView]
    elsewhere: list[Elsewhere] = Field(exclude=True)  # the API has them among the characters
    rooms: list[RoomView] = Field(description="Those that the caller reads or has read, the first room first.")
    waiting: Sequence[Wait]
    expected: Sequence[Wait] = Field(default=[], description="What the turn waits for besides decisions.")
    open_rolls: Sequence[RollPayload]
    asked_checks: Sequence[AskedView]
    barters: list[Barter] = Field(description="The offers that wait for an answer.")
    archived: list[Archived] = Field(default=[], description="Characters put away. Empty for all but the GM.")
    your_move: str | None = Field(description="What the table expects of the caller, if anything.")

    def character(self, key: str) -> CharacterView | None:
        return next((character for character in self.characters if character.id == key), None)

    def room(self, key: str) -> RoomView | None:
        return next((room for room in self.rooms if room.id == key), None)

    @property
    def own_character(self) -> CharacterView | None:
        """The viewer's living character. If there are several, prefers one that owes a decision."""
        owing = {wait.character for wait in self.waiting}
        mine = [character for character in self.characters if character.mine and character.status != "dead"]
        return min(mine, key=lambda character: character.id not in owing, default=None)


class Obstacle(Model):
    """A refusal that a command would meet."""

    code: str
    case: str
    params: Json

    @classmethod
    def of(cls, refusal: Refusal) -> Self:
        return cls(code=refusal.code, case=refusal.case, params=refusal.params)


class Offer(Model):
    """A command that a character might send now."""

    command: Json
    obstacle: Obstacle | None = None

    @classmethod
    def of(cls, command: Command) -> Self:
        return cls(command=command.model_dump(mode="json", exclude_defaults=True) | {"type": command.type})

    def bar(self, refusal: Refusal) -> None:
        self.obstacle = Obstacle.of(refusal)


class Foreseen(Model):
    """One thing that a command would do to one character."""

    character: str
    name: str
    events: list[Event] = Field(default=[], exclude=True)
