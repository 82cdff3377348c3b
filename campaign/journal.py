"""Appending to a campaign's record of what happened, and telling those who may know that it has changed."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import F, Q

from campaign import search, store
from campaign.markup import to_html
from campaign.models import Campaign, Entry, Event, Membership, Post, Recipient
from campaign.wording import wording_of
from rules import system
from rules.commands import Role
from rules.system import Audience


@dataclass(frozen=True)
class Writing(system.Event):
    """An event that is somebody's own text."""

    text: str = ""
    recipients: Collection[Membership] = ()  # of a whisper, its author among them


def append(seat: Membership, turn: int, events: Sequence[system.Event], **details: Any) -> Entry:
    campaign = seat.campaign
    entry = Entry.objects.create(campaign=campaign, seat=seat, turn=turn, **details)
    rows = [
        Event(campaign=campaign, entry=entry, **{name: getattr(event, name) for name in system.Event.__match_args__})
        for event in events
    ]
    texts = [event.text if isinstance(event, Writing) else None for event in events]
    whispered_to = [event.recipients if isinstance(event, Writing) else () for event in events]
    write(campaign, rows, texts, whispered_to)
    if events:
        public = any(event.audience is Audience.EVERYONE for event in events)
        stir(campaign, None if public else [each.id for seats in whispered_to for each in seats])
    return entry


def write(
    campaign: Campaign, rows: list[Event], texts: Sequence[str | None], whispered_to: Sequence[Collection[Membership]]
) -> None:
    """Saves events, with all that hangs on them."""
    wording = wording_of(campaign)
    index = [search.index(wording, row, text) for row, text in zip(rows, texts, strict=True)]
    Event.objects.bulk_create(rows)
    search.save(index)
    Post.objects.bulk_create(
        Post(event=row, text=text, html=to_html(text))
        for row, text in zip(rows, texts, strict=True)
        if text is not None
    )
    Recipient.objects.bulk_create(
        Recipient(event=row, seat=seat) for row, seats in zip(rows, whispered_to, strict=True) for seat in seats
    )


def stir(campaign: Campaign, seats: Collection[int] | None = None) -> None:
    """Makes open pages redraw: everybody's, or only the GMs' and these seats', as a redrawing tells of a secret."""
    who = Q() if seats is None else Q(role=Role.GM) | Q(id__in=seats)
    Membership.objects.filter(who, campaign=campaign).update(revision=F("revision") + 1)


def announce(seat: Membership, code: str, **params: Any) -> None:
    """Tells everyone of something that is no move in the game, and cannot be undone."""
    turn = store.load(seat.campaign).turn
    append(seat, turn, [system.Event(Audience.EVERYONE, code, turn, params=params)])
