"""An event as one seat may see it."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from campaign.log import visibility
from campaign.models import Membership
from campaign.schema.posts import PostPayload
from campaign.wording.events import byline
from campaign.wording.lines import Line
from rules.core.schema import Json

OF_A_POST = ("post__text", "post__html", "post__edited", "post__editor")
COLUMNS = (
    *(
        "id",
        "key",
        "code",
        "turn",
        "character",
        "audience__kind",
        "audience__room",
        "params",
        "gm_params",
        "retracted",
        *OF_A_POST,
    ),
    *(f"entry__{name}" for name in ("key", "turn", "created", "seat", "author", "undone", "undoable")),
)


class EventView(NamedTuple):
    """An event, with only what its reader may know, in the reader's language."""

    id: str
    entry: str
    code: str
    turn: int
    entry_turn: int
    character: str | None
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
    line: Line
    post: PostPayload | None
    html: str | None  # of a post
    edited: datetime | None
    place: int  # for ordering; never shown, as gaps would reveal secret events

    @property
    def byline(self) -> str:
        """Who speaks in a post, and to whom."""
        return byline(self.post) if self.post else ""


def view_of(seat: Membership, values: Sequence[Any]) -> EventView:
    """Builds an `EventView` from a row of `COLUMNS`."""
    row = dict(zip(COLUMNS, values, strict=True))
    if visibility.is_gap(seat, retracted=row["retracted"]):
        row |= {"code": "retracted", "character": "", "params": {}} | dict.fromkeys(OF_A_POST)
    params = visibility.params_for(seat, row["params"], row["gm_params"])
    if row["post__text"] is not None:
        params["text"] = row["post__text"]
    if row["post__editor"]:
        params["edited_by"] = row["post__editor"]
    return EventView(
        id=row["key"],
        entry=row["entry__key"],
        code=row["code"],
        turn=row["turn"],
        entry_turn=row["entry__turn"],
        character=row["character"] or None,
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
        line=seat.campaign.wording.events.line(row["code"], params),
        post=None if row["post__text"] is None else PostPayload.model_validate(params),
        html=row["post__html"],
        edited=row["post__edited"],
        place=row["id"],
    )


def without_provisional(events: Collection[EventView]) -> list[EventView]:
    """Drops each "roll is waiting" event for which the list has a later event about the same roll."""
    last: dict[str, int] = {}
    for event in events:
        if (roll := event.line.roll) and not event.undone:
            last[roll.id] = max(event.place, last.get(roll.id, 0))
    return [
        event
        for event in events
        if not (event.line.provisional and event.line.roll and event.place < last.get(event.line.roll.id, 0))
    ]


def waiting_roll(event: EventView) -> str | None:
    """The id of the roll that this event says is waiting for its dice, or for a decision."""
    return event.line.roll.id if event.line.provisional and event.line.roll and not event.undone else None
