"""What a character is in any game: who runs it, and who knows of it."""

from rules.events import Audience
from rules.refusals import Refusal
from rules.schema import Json, Stored, Text

# Too long for the log's sentence. The GM's event keeps the new text, which an undo would otherwise lose for good.
PROSE = {"looks", "personality", "history", "gm_notes"}
# Of all the words on a sheet, only these are logged for the players.
TERMS = {"name", "archetype", "status", "square"}


class Character(Stored):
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


def is_text(change: Json) -> bool:
    values = change.get("old"), change.get("new")
    return change["field"] not in TERMS and any(isinstance(value, str | list) for value in values)


def without_texts(params: Json) -> Json:
    """An event's parameters for the players, who read a sheet's texts on the sheet alone.

    The log would go on showing one that has been undone or overwritten.
    """
    public = dict(params)
    if "changes" in params:
        public["changes"] = [{"field": change["field"]} if is_text(change) else change for change in params["changes"]]
    if "aspects" in params:
        public["aspects"] = []
    return public
