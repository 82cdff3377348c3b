"""A seat's revision rises with each change that it may see, and with no other."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from django.db.models import F, Q

from campaign.db import store
from campaign.log import visibility
from campaign.models import Campaign, Event
from rules.core.commands import Role
from rules.core.state import ONLOOKER


def advance(campaign: Campaign, events: Collection[Event]) -> None:
    """Makes the pages of those who may see these events redraw. Redrawing any other would reveal a secret."""
    if audiences := {event.audience for event in events}:
        readers = visibility.seats_that_see(audiences)
        advance_seats(campaign, readers, and_link=any(map(visibility.is_public, audiences)))


def advance_seats(campaign: Campaign, seats: Q, *, and_link: bool) -> None:
    campaign.seats.filter(seats).update(revision=F("revision") + 1)
    if and_link and campaign.public_code:
        Campaign.objects.filter(id=campaign.id).update(revision=F("revision") + 1)


@contextmanager
def advancing_if_visible(campaign: Campaign, records: Iterable[tuple[str, str]]) -> Iterator[None]:
    """Wraps a write of these (kind, key) records that makes no public event.

    Players may still see the change, as when the GM renames an enemy, so their view is compared before and after.
    """
    keys: dict[str, list[str]] = {}
    for kind, key in records:
        keys.setdefault(kind, []).append(key)

    def look() -> object:
        system, state = campaign.system, store.load(campaign)
        return [system.details(state, ONLOOKER, kind, keys[kind]) for kind in keys], system.view(state, ONLOOKER)

    before = look()
    yield
    if look() != before:
        advance_seats(campaign, ~Q(role=Role.GM), and_link=True)
