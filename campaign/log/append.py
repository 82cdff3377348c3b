"""Appending to a campaign's record of what happened."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from campaign.db import store
from campaign.log import causes, revisions, search, visibility
from campaign.models import Entry, Event, Membership, Post, SearchText, new_key
from campaign.schema.posts import Reason
from campaign.text.embeds import uploads_in
from campaign.text.prepared import prepared
from campaign.wording.game import Wording
from rules.core.events import Audience
from rules.core.events import Event as GameEvent


@dataclass(frozen=True)
class WrittenEvent(GameEvent):
    """An event that is somebody's own text."""

    text: str = ""
    key: str = field(default_factory=new_key)
    reply_to: str = ""
    meant_for: Sequence[tuple[str, Reason]] = ()  # seats and why, but for those that its text mentions


class NewEvent(NamedTuple):
    """An unsaved event, with its search text and its post."""

    event: Event
    words: SearchText
    post: Post | None


def new_event(wording: Wording, event: Event, post: Post | None) -> NewEvent:
    words = None
    if post:
        post.event, (post.html, words) = event, prepared(post.text, classic=post.classic)
    lines = search.lines_of(wording, event, "" if post else None)
    if lines[0].roll and not lines[0].provisional:
        event.faces = " ".join(map(str, sorted(lines[0].roll.faces or [])))
    return NewEvent(event, search.index(wording, event, words, lines), post)


def save_events(new_events: Sequence[NewEvent]) -> None:
    Event.objects.bulk_create(each.event for each in new_events)
    SearchText.objects.bulk_create(each.words for each in new_events)
    for post in Post.objects.bulk_create(each.post for each in new_events if each.post):
        if keys := uploads_in(post.html):
            post.uploads.set(post.event.campaign.uploads.filter(key__in=keys).only("id"))


def row_of(entry: Entry, event: GameEvent, audiences: visibility.Audiences) -> NewEvent:
    campaign, values = entry.campaign, dict(vars(event))
    post = None
    if values.pop("meant_for", None) is not None:
        post = Post(text=values.pop("text"), reply_to=values.pop("reply_to"))
    values["audience"] = audiences.of(event.audience, values.pop("room"), values.pop("readers"))
    return new_event(campaign.wording, Event(campaign=campaign, entry=entry, **values), post)


def append(seat: Membership, turn: int, events: Sequence[GameEvent], **details: Any) -> Entry:
    entry = Entry.objects.create(campaign=seat.campaign, seat=seat, author=seat.name, turn=turn, **details)
    audiences = visibility.Audiences(seat.campaign)
    save_events(rows := [row_of(entry, event, audiences) for event in events])
    revisions.advance(seat.campaign, [row.event for row in rows])
    if events:
        causes.note(entry)
    if events and (seat.is_gm or visibility.is_told(seat.key, events)):
        seat.revision += 1  # to match the database, for a page that is drawn at once
    return entry


def announce(seat: Membership, code: str, **params: Any) -> None:
    """Logs a public event that is not a move in the game, and cannot be undone."""
    turn = store.load(seat.campaign).turn
    append(seat, turn, [GameEvent(Audience.EVERYONE, code, turn, params=params)])
