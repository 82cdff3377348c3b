"""An event as one seat may see it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from django.utils.text import Truncator

from campaign.games.registry import GAMES
from campaign.log import visibility
from campaign.models import Membership
from campaign.schema.posts import PostPayload, can_be_replied_to
from campaign.text import markdown
from campaign.wording.events import byline
from campaign.wording.lines import Line
from rules.core.rooms import NO_ROOM
from rules.core.schema import Json

OF_AN_EVENT = ("id", "key", "code", "turn", "character", "other", "params", "gm_params", "retracted")
OF_A_POST = ("post__text", "post__html", "post__edited", "post__editor", "post__classic", "post__reply_to")
OF_AN_ENTRY = tuple(f"entry__{name}" for name in ("key", "turn", "created", "seat", "author", "undone", "undoable"))
COLUMNS = (*OF_AN_EVENT, "audience__kind", "audience__room", *OF_A_POST, *OF_AN_ENTRY)


class Quote(NamedTuple):
    """The start of an event, as a reply shows it."""

    who: str
    text: str

    def __str__(self) -> str:
        return f"{self.who}: {self.text}" if self.who else self.text


@dataclass(frozen=True)
class EventView:
    """An event, with only what its reader may know."""

    system: str
    id: str
    entry: str
    code: str
    turn: int
    entry_turn: int
    character: str | None
    other: str | None
    room: str | None
    time: datetime
    author: str
    mine: bool
    gm_only: bool
    public: bool
    undone: bool
    undoable: bool
    retracted: bool
    params: Json
    post: PostPayload | None
    html: str | None  # of a post, with placeholders for its pictures and links
    classic: bool  # a post that is read by the text rules of 0.1.0
    edited: datetime | None
    place: int  # for ordering; never shown, as gaps would reveal secret events
    reply_to: str | None  # the id of the event that it answers, once `LogReader` has seen that the seat may read that
    quote: Quote | None = None
    # `Reader.dressed` gives a post these.
    filled_html: str | None = None
    portrait: str | None = None

    @cached_property
    def line(self) -> Line:
        """In the language that is active when it is first asked for. A page that has the event cached never asks."""
        return GAMES[self.system].wording.events.line(self.code, self.params)

    @property
    def roll(self) -> str | None:
        """The id of the roll that it tells of."""
        return self.params["roll"]["id"] if "roll" in self.params else None

    @property
    def waiting_roll(self) -> str | None:
        """The id of the roll that it says is waiting for its dice, or for a decision."""
        return self.roll if self.code == "roll_waits" and not self.undone else None

    @property
    def shown_html(self) -> str | None:
        return self.filled_html or self.html

    @property
    def byline(self) -> str:
        """Who speaks in a post, and to whom."""
        return byline(self.post) if self.post else ""

    @property
    def excerpt(self) -> str:
        """Its start as plain text, with no spoiler."""
        return markdown.excerpt(self.html) if self.html is not None else Truncator(str(self.line)).chars(140)

    @property
    def takes_replies(self) -> bool:
        return can_be_replied_to(self.code, self.params) and not self.retracted

    def is_unread(self, fronts: Mapping[str, int]) -> bool:
        """`fronts` are those of `Reader.fronts`."""
        return self.place >= fronts.get(self.room or NO_ROOM, self.place + 1)

    def concerns(self, characters: Collection[str]) -> bool:
        return self.character in characters or self.other in characters


def view_of(seat: Membership, values: Sequence[Any]) -> EventView:
    """Builds an `EventView` from a row of `COLUMNS`."""
    row = dict(zip(COLUMNS, values, strict=True))
    if visibility.is_gap(seat, retracted=row["retracted"]):
        row |= {"code": "retracted", "character": "", "other": "", "params": {}} | dict.fromkeys(OF_A_POST)
    params = visibility.params_for(seat, row["params"], row["gm_params"])
    if row["post__text"] is not None:
        params["text"] = row["post__text"]
    if row["post__editor"]:
        params["edited_by"] = row["post__editor"]
    return EventView(
        system=seat.campaign.system_key,
        id=row["key"],
        entry=row["entry__key"],
        code=row["code"],
        turn=row["turn"],
        entry_turn=row["entry__turn"],
        character=row["character"] or None,
        other=row["other"] or None,
        time=row["entry__created"],
        author=row["entry__author"],
        mine=row["entry__seat"] == seat.id,
        room=row["audience__room"] or None,
        gm_only=visibility.is_for_gm_alone(row["audience__kind"]),
        public=visibility.is_public(row["audience__kind"]),
        undone=row["entry__undone"],
        undoable=row["entry__undoable"] and not row["entry__undone"],
        retracted=row["retracted"],
        params=params,
        post=None if row["post__text"] is None else PostPayload.model_validate(params),
        html=row["post__html"],
        classic=bool(row["post__classic"]),
        reply_to=row["post__reply_to"] or None,
        edited=row["post__edited"],
        place=row["id"],
    )


def without_provisional(events: Collection[EventView]) -> list[EventView]:
    """Drops each "roll is waiting" event for which the list has a later event about the same roll."""
    last: dict[str | None, int] = {}
    for event in events:
        if not event.undone:
            last[event.roll] = max(event.place, last.get(event.roll, 0))
    return [event for event in events if event.code != "roll_waits" or event.place >= last.get(event.roll, 0)]
