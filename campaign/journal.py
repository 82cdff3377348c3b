"""Appending to a campaign's record of what happened, and telling those who may know that it has changed."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import F, Q

from campaign import search, store
from campaign.markup import to_html
from campaign.models import Campaign, Entry, Event, Membership, Post, Recipient, SearchText
from campaign.wording import wording_of
from campaign.wording.base import Wording
from rules import system
from rules.commands import Role
from rules.system import Audience


@dataclass(frozen=True)
class Writing(system.Event):
    """An event that is somebody's own text."""

    text: str = ""
    recipients: Collection[Membership] = ()  # of a whisper, its author among them


class Draft(NamedTuple):
    """An event, with all that hangs on it, ready to be saved."""

    event: Event
    words: SearchText
    post: Post | None
    recipients: list[Recipient]


def draft(
    wording: Wording, event: Event, text: str | None, to: Collection[Membership], edited: datetime | None = None
) -> Draft:
    post = None if text is None else Post(event=event, text=text, html=to_html(text), edited=edited)
    return Draft(event, search.index(wording, event, text), post, [Recipient(event=event, seat=seat) for seat in to])


def write(drafts: Sequence[Draft]) -> None:
    Event.objects.bulk_create(each.event for each in drafts)
    SearchText.objects.bulk_create(each.words for each in drafts)
    Post.objects.bulk_create(each.post for each in drafts if each.post)
    Recipient.objects.bulk_create(recipient for each in drafts for recipient in each.recipients)


def append(seat: Membership, turn: int, events: Sequence[system.Event], **details: Any) -> Entry:
    campaign, drafts = seat.campaign, []
    entry = Entry.objects.create(campaign=campaign, seat=seat, turn=turn, **details)
    for event in events:
        row = Event(
            campaign=campaign, entry=entry, **{each.name: getattr(event, each.name) for each in fields(system.Event)}
        )
        text, to = (event.text, event.recipients) if isinstance(event, Writing) else (None, ())
        drafts.append(draft(wording_of(campaign), row, text, to))
    write(drafts)
    if events:
        public = any(event.audience is Audience.EVERYONE for event in events)
        stir(campaign, None if public else [recipient.seat_id for each in drafts for recipient in each.recipients])
    return entry


def stir(campaign: Campaign, seats: Collection[int] | None = None) -> None:
    """Makes open pages redraw: everybody's, or only the GMs' and these seats', as a redrawing tells of a secret."""
    who = Q() if seats is None else Q(role=Role.GM) | Q(id__in=seats)
    Membership.objects.filter(who, campaign=campaign).update(revision=F("revision") + 1)


def announce(seat: Membership, code: str, **params: Any) -> None:
    """Tells everyone of something that is no move in the game, and cannot be undone."""
    turn = store.load(seat.campaign).turn
    append(seat, turn, [system.Event(Audience.EVERYONE, code, turn, params=params)])
