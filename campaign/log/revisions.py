"""A seat's revision rises with each change that it may see, and with no other."""

from collections.abc import Collection, Iterable, Sequence

from django.db.models import F, Q

from campaign.log import visibility
from campaign.models import Audience, Campaign, Event
from rules.core.events import Event as GameEvent
from rules.core.rooms import FIRST_ROOM
from rules.core.seats import ONLOOKER, Seat
from rules.core.state import State


def advance(campaign: Campaign, events: Collection[Event]) -> None:
    """Makes the pages of those who may see these events redraw. Redrawing any other would reveal a secret."""
    advance_audiences(campaign, {event.audience for event in events})


def advance_audiences(campaign: Campaign, audiences: Collection[Audience]) -> None:
    if audiences:
        readers = visibility.seats_that_see(audiences)
        advance_seats(campaign, readers, and_link=any(visibility.is_public(each.kind) for each in audiences))


def advance_seats(campaign: Campaign, seats: Q, *, and_link: bool) -> None:
    campaign.seats.filter(seats).update(revision=F("revision") + 1)
    if and_link and campaign.public_code:
        Campaign.objects.filter(id=campaign.id).update(revision=F("revision") + 1)


def advance_for_changes(
    campaign: Campaign, before: State, after: State, changed: Iterable[tuple[str, str]], events: Sequence[GameEvent]
) -> None:
    """For those who are told nothing of a command, and may still see what it did, as when the GM renames an enemy.

    Their view is compared before and after, once for all who read the same rooms. `changed` are kinds and keys.
    """
    keys: dict[str, list[str]] = {}
    for kind, key in changed:
        keys.setdefault(kind, []).append(key)
    if not keys or visibility.is_told(ONLOOKER.id, events):
        return

    def private_rooms(state: State, seat: Seat) -> tuple[str, ...]:
        return tuple(sorted(filter(state.rooms.is_private, state.rooms.read_by(seat))))

    def look(state: State, seat: Seat) -> object:
        system, rooms = campaign.system, (FIRST_ROOM, *private_rooms(state, seat))
        return system.view(state, seat), [
            system.details(state, seat, room, *each) for room in rooms for each in keys.items()
        ]

    alike: dict[object, list[Seat]] = {}
    for seat in [ONLOOKER, *before.context.seats()]:
        if not (seat.is_gm or visibility.is_told(seat.id, events)):
            known = tuple(room.id for room in before.rooms if seat.id in room.known_to)
            alike.setdefault((private_rooms(before, seat), private_rooms(after, seat), known), []).append(seat)
    for seats in alike.values():
        if look(before, seats[0]) != look(after, seats[0]):
            advance_seats(campaign, Q(key__in=[seat.id for seat in seats]), and_link=seats[0] is ONLOOKER)
