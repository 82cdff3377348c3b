"""Appending to a campaign's record of what happened."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from campaign.db import store
from campaign.log import revisions, search
from campaign.log.prepared import prepared
from campaign.models import Entry, Event, Membership, Post, SearchText
from campaign.wording import wording_of
from campaign.wording.base import Wording
from rules.core.events import Audience
from rules.core.events import Event as Happening


@dataclass(frozen=True)
class Writing(Happening):
    """An event that is somebody's own text."""

    text: str = ""
    recipients: str = ""  # of a whisper, its author among them; see `spaced`


class NewEvent(NamedTuple):
    """An event, with all that hangs on it, ready to be saved."""

    event: Event
    words: SearchText
    post: Post | None


def new_event(
    wording: Wording, event: Event, text: str | None, edited: datetime | None = None, editor: str = ""
) -> NewEvent:
    post, words = None, None
    if text is not None:
        html, words = prepared(text)
        post = Post(event=event, text=text, html=html, edited=edited, editor=editor)
    lines = search.lines_of(wording, event, "" if post else None)
    if lines[0].roll and not lines[0].provisional:
        event.faces = " ".join(map(str, sorted(lines[0].roll["faces"] or [])))
    return NewEvent(event, search.index(wording, event, words, lines), post)


def write(new_events: Sequence[NewEvent]) -> None:
    Event.objects.bulk_create(each.event for each in new_events)
    SearchText.objects.bulk_create(each.words for each in new_events)
    Post.objects.bulk_create(each.post for each in new_events if each.post)


def append(seat: Membership, turn: int, events: Sequence[Happening], **details: Any) -> Entry:
    campaign, new_events = seat.campaign, []
    entry = Entry.objects.create(campaign=campaign, seat=seat, author=seat.name, turn=turn, **details)
    for event in events:
        values = dict(vars(event))
        text = values.pop("text", None)
        new_events.append(new_event(wording_of(campaign), Event(campaign=campaign, entry=entry, **values), text))
    write(new_events)
    revisions.stir(campaign, [each.event for each in new_events])
    if any(seat.is_gm or event.audience is not Audience.GM for event in events):
        seat.revision += 1  # as it now is in the database, for a page that is drawn at once
    return entry


def announce(seat: Membership, code: str, **params: Any) -> None:
    """Tells everyone of something that is no move in the game, and cannot be undone."""
    turn = store.load(seat.campaign).turn
    append(seat, turn, [Happening(Audience.EVERYONE, code, turn, params=params)])
