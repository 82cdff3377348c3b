"""A conflict as it is saved: its zones, their links, and the order of its fighters (F8, F9)."""

from typing import Annotated

from pydantic import Field

from rules.core.rooms import FIRST_ROOM
from rules.core.schema import Line, Model, Name, Stored, match_name
from rules.fate.characters.character import Difficulty

MOST_ZONES = 12

Descriptions = Annotated[dict[Name, Line], Field(max_length=MOST_ZONES)]


class Way(Model):
    """What it takes to move along a link."""

    skill: Name | None = Field(default=None, description="Null where it takes no roll.")
    difficulty: Difficulty = 0


class Link(Model):
    """It leads one way."""

    start: Name = Field(alias="from")
    to: Name
    shoot: bool = False
    move: Way | None = None


class Layout(Model):
    zones: Annotated[list[Name], Field(min_length=1, max_length=MOST_ZONES)]
    descriptions: Descriptions = Field(default={}, description="By zone.")
    links: Annotated[list[Link], Field(max_length=MOST_ZONES**2)] = []

    def zone_named(self, typed: str) -> str | None:
        return match_name(typed, self.zones)


class Fighter(Model):
    character: str
    side: str
    zone: str
    wounds: list[str] = []  # consequences taken in this conflict that have not yet earned a token (F19)


class Conflict(Layout, Stored):
    id: str = "conflict"
    room: str = FIRST_ROOM
    fighters: list[Fighter] = []
    gone: list[str] = []  # the ids of the characters who have left
    wounds_of_the_gone: dict[str, list[str]] = {}  # kept in case they rejoin
    acting: str = ""
    acted: bool = False  # `acting` has used its action, which is still being settled
    prepared: list[str] = []  # those who have tried for an advantage this round, and kept their turn (F9)
    gap: int | None = None  # where `acting` stood in the order, if it has left
    round: int = 1
    # By character: whether it still has its turn this round. If it is not listed, its place in the order decides.
    has_turn: dict[str, bool] = {}

    @property
    def yet_to_act(self) -> list[str]:
        """The fighters who have not used this round's turn, in turn order."""
        order = [fighter.character for fighter in self.fighters]
        start = order.index(self.acting) + self.acted if self.gap is None else self.gap
        return [key for place, key in enumerate(order) if self.has_turn.get(key, place >= start)]

    def note_turns(self) -> None:
        """F9: records who has yet to act. Call before reordering, so that nobody loses or gains a turn."""
        waiting = self.yet_to_act
        self.has_turn |= {fighter.character: fighter.character in waiting for fighter in self.fighters}

    def fighter(self, character: str) -> Fighter | None:
        return next((fighter for fighter in self.fighters if fighter.character == character), None)

    def link(self, start: str, to: str) -> Link | None:
        return next((link for link in self.links if (link.start, link.to) == (start, to)), None)
