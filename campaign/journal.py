"""Appending to a campaign's record of what happened."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from campaign import store
from campaign.models import Entry, Event, Membership
from rules import system


def append(seat: Membership, turn: int, events: Iterable[system.Event], **details: Any) -> tuple[Entry, list[Event]]:
    entry = Entry.objects.create(campaign=seat.campaign, seat=seat, turn=turn, **details)
    rows = [Event(campaign=seat.campaign, entry=entry, **asdict(event)) for event in events]
    return entry, Event.objects.bulk_create(rows)


def announce(seat: Membership, code: str, **params: Any) -> None:
    """Tells everyone of something that is no move in the game, and cannot be undone."""
    turn = store.load(seat.campaign).turn
    append(seat, turn, [system.Event(system.Audience.EVERYONE, code, turn, params=params)])
