"""Who may see an event. Whatever reads, counts, quotes or announces events asks here.

- Every event points at an `Audience`, which is chosen when the event is written, and never replaced.
- Whoever is a GM now sees every event, and the GM's parameters of each.
- Anybody else sees the events for everyone, and those whose audience lists their seat.
- Of a retracted event, they see only that there was one.
"""

from collections.abc import Collection, Iterable

from django.db.models import Q, QuerySet

from campaign.db.ordering import within
from campaign.models import Audience, Campaign, Event, Membership, digest
from rules.core.commands import Role
from rules.core.events import Audience as AudienceKind
from rules.core.events import Event as GameEvent
from rules.core.schema import Json

Listed = Audience.seats.through


def create_standing_audiences(campaign: Campaign) -> None:
    """Creates the two audiences that every campaign has: everyone, and the GM."""
    Audience.objects.bulk_create(audience_of(campaign, kind) for kind in (AudienceKind.EVERYONE, AudienceKind.GM))


def audience_of(campaign: Campaign, kind: AudienceKind, seats: Collection[Membership] = ()) -> Audience:
    """The id is derived from the members, so "everyone" and "GM" need no query, and equal whispers share a row."""
    key = f"{campaign.id}:{kind}"
    if kind is not AudienceKind.WHISPER:
        return Audience(id=key, campaign=campaign, kind=kind)
    who = digest(" ".join(sorted({seat.key for seat in seats})))[:32]
    audience, is_new = campaign.audiences.get_or_create(id=f"{key}:{who}", kind=kind)
    if is_new:
        audience.seats.add(*seats)
    return audience


def listed_seats(audience: str, kind: str) -> list[str]:
    """The keys of the seats in a whisper's audience, for an export."""
    if kind != AudienceKind.WHISPER:
        return []
    return sorted(Listed.objects.filter(audience=audience).values_list("membership__key", flat=True))


# What a seat sees


def public_seat(campaign: Campaign) -> Membership:
    """An unsaved spectator's seat, which sees only public things. For the public link, copies and the chronicle."""
    return Membership(campaign=campaign, role=Role.SPECTATOR)


def sees_secrets(seat: Membership) -> bool:
    """Whether the seat sees the GM's parameters, the GM's search text, and retracted events."""
    return seat.is_gm


def events_and_gaps(seat: Membership) -> QuerySet[Event]:
    """The seat's events, including retracted ones. Where `is_gap` holds, blank the event before showing it."""
    events = Event.objects.filter(within(seat.campaign_id))
    if seat.is_gm:
        return events
    for_everyone = Q(audience__kind=AudienceKind.EVERYONE)
    if seat.pk is None:
        return events.filter(for_everyone)
    return events.filter(for_everyone | Q(audience__in=Listed.objects.filter(membership=seat).values("audience")))


def readable_events(seat: Membership) -> QuerySet[Event]:
    """The events whose content the seat may read. Filters, counts and charts must use this, or leak retracted ones."""
    events = events_and_gaps(seat)
    return events if sees_secrets(seat) else events.filter(retracted=False)


def is_gap(seat: Membership, *, retracted: bool) -> bool:
    return retracted and not sees_secrets(seat)


def params_for(seat: Membership, params: Json, gm_params: Json) -> Json:
    return params | gm_params if sees_secrets(seat) else params


# Who sees an event


def is_public(audience: Audience) -> bool:
    return audience.kind == AudienceKind.EVERYONE


def public_part(events: Iterable[Event]) -> list[Event]:
    """The events that may be quoted to everybody."""
    return [event for event in events if is_public(event.audience) and not event.retracted]


def seats_that_see(audiences: Collection[Audience]) -> Q:
    """A filter for the seats that may see any of these audiences. Apply it to one campaign's seats."""
    if any(map(is_public, audiences)):
        return Q()
    return Q(role=Role.GM) | Q(id__in=Listed.objects.filter(audience__in=audiences).values("membership"))


def is_for_gm_alone(events: Iterable[GameEvent]) -> bool:
    return all(event.audience is AudienceKind.GM for event in events)
