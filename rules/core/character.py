"""What a character is in any game: who runs it, and who knows of it."""

from typing import ClassVar

from rules.core.events import Audience
from rules.core.refusals import Refusal
from rules.core.schema import Json, Stored, Text

# Too long for the log's sentence. The GM's event keeps the new text, which an undo would otherwise lose for good.
PROSE = {"looks", "personality", "history", "gm_notes"}


class Character(Stored):
    # The fields whose values the players' log shows. `skill` stands for each `skill:…`.
    logged_openly: ClassVar[set[str]]

    name: str
    npc: bool = False
    seat: str | None = None
    met: bool = False
    dead: bool = False
    fighting: bool = False  # also in the fight's record, which the moves of those elsewhere must not build on
    looks: Text = ""
    history: Text = ""
    gm_notes: Text = ""

    @property
    def in_sight(self) -> bool:
        """Whether the players know that it is there."""
        return not self.npc or self.fighting or self.met

    @property
    def witnesses(self) -> Audience:
        """Who sees what it does."""
        return Audience.EVERYONE if self.in_sight else Audience.GM

    @property
    def readers(self) -> Audience:
        """Who may read its sheet."""
        return Audience.GM if self.npc else Audience.EVERYONE

    def masked(self, changes: list[Json]) -> list[Json]:
        """For the players' log, which would otherwise go on showing a text that has been undone or overwritten."""
        return [
            change if change["field"].partition(":")[0] in self.logged_openly else {"field": change["field"]}
            for change in changes
        ]


def require_alive(character: Character, field: str = "") -> None:
    if character.dead:
        raise Refusal("cannot_act", case="dead", field=field, name=character.name)


def witnesses_of(one: Character, other: Character) -> Audience:
    """Who sees what passes between two characters."""
    unseen = one.npc and other.npc and not (one.in_sight and other.in_sight)
    return Audience.GM if unseen else Audience.EVERYONE


def differences(before: Json, after: Json) -> list[Json]:
    """Between two states of a sheet, for the log."""
    return [
        {"field": field, "new": after.get(field)} | ({} if field in PROSE else {"old": before.get(field)})
        for field in before | after
        if before.get(field) != after.get(field)
    ]
