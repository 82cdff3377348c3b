"""What a character is in any game: who runs it, and who knows of it."""

from enum import StrEnum
from typing import Any, ClassVar, Self

from rules.core.events import Audience
from rules.core.refusals import Refusal
from rules.core.rooms import FIRST_ROOM
from rules.core.schema import Json, Stored, Text

# Too long to quote in the log. The GM's event still stores the new text, or an undo would lose it for good.
PROSE = {"looks", "personality", "history", "gm_notes"}


class Attitude(StrEnum):
    """What a GM character is to the party. The players know it once they have met."""

    FRIEND = "friend"
    STRANGER = "stranger"
    ENEMY = "enemy"


class Character(Stored):
    # The fields whose values the players' log shows. `skill` stands for each `skill:…`.
    logged_openly: ClassVar[set[str]]

    name: str
    npc: bool = False
    seat: str | None = None
    room: str = FIRST_ROOM
    met: bool = False
    attitude: Attitude = Attitude.ENEMY  # of a GM character
    wares: list[str] = []  # the ids of the items that a GM character shows for barter
    asked: list[Any] = []  # the checks that the GM has asked for, and that are yet to be rolled
    dead: bool = False
    fighting: bool = False  # duplicates the fight's record, so that outsiders' commands need not depend on it
    portrait: str | None = None  # the id of an upload
    looks: Text = ""
    history: Text = ""
    gm_notes: Text = ""

    @property
    def in_sight(self) -> bool:
        """Whether the players know that this character is there."""
        return not self.npc or self.fighting or self.met

    @property
    def witnesses(self) -> Audience:
        """Who sees this character's actions."""
        return Audience.EVERYONE if self.in_sight else Audience.GM

    @property
    def readers(self) -> Audience:
        """Who may read this character's sheet."""
        return Audience.GM if self.npc else Audience.EVERYONE

    def is_near(self, other: Self) -> bool:
        """Whether it could hand the other something."""
        return self.room == other.room

    def masked(self, changes: list[Json]) -> list[Json]:
        """Drops the values of fields not in `logged_openly`, or the players' log would keep undone or replaced text."""
        return [
            change if change["field"].partition(":")[0] in self.logged_openly else {"field": change["field"]}
            for change in changes
        ]


def require_alive(character: Character, field: str = "") -> None:
    if character.dead:
        raise Refusal("cannot_act", case="dead", field=field, name=character.name)


def require_in(room: str, character: Character, field: str = "") -> None:
    if character.room != room:
        raise Refusal("other_room", field=field, name=character.name)


def witnesses_of(one: Character, other: Character) -> Audience:
    """Who sees an interaction between two characters."""
    unseen = one.npc and other.npc and not (one.in_sight and other.in_sight)
    return Audience.GM if unseen else Audience.EVERYONE


def differences(before: Json, after: Json) -> list[Json]:
    """The fields that differ between two snapshots of a sheet, for the log."""
    return [
        {"field": field, "new": after.get(field)} | ({} if field in PROSE else {"old": before.get(field)})
        for field in before | after
        if before.get(field) != after.get(field)
    ]
