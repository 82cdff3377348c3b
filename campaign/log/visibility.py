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
    """The two that every campaign has from the start."""
    Audience.objects.bulk_create(audience_of(campaign, kind) for kind in (AudienceKind.EVERYONE, AudienceKind.GM))


def audience_of(campaign: Campaign, kind: AudienceKind, seats: Collection[Membership] = ()) -> Audience:
    """Its id follows from who is in it, so the standing ones take no query, and whispers among the same share one."""
    key = f"{campaign.id}:{kind}"
    if kind is not AudienceKind.WHISPER:
        return Audience(id=key, campaign=campaign, kind=kind)
    who = digest(" ".join(sorted({seat.key for seat in seats})))[:32]
    audience, is_new = campaign.audiences.get_or_create(id=f"{key}:{who}", kind=kind)
    if is_new:
        audience.seats.add(*seats)
    return audience


def listed_seats(audience: str, kind: str) -> list[str]:
    """Their keys, for an export."""
    if kind != AudienceKind.WHISPER:
        return []
    return sorted(Listed.objects.filter(audience=audience).values_list("membership__key", flat=True))


# What a seat sees


def public_seat(campaign: Campaign) -> Membership:
    """Nobody's, and never saved. It sees what may be passed around: the public link, copies, the chronicle."""
    return Membership(campaign=campaign, role=Role.SPECTATOR)


def sees_secrets(seat: Membership) -> bool:
    """Whether it gets the GM's parameters, the GM's words in a search, and what was retracted."""
    return seat.is_gm


def events_and_gaps(seat: Membership) -> QuerySet[Event]:
    """All that the seat's log has a line for. Those that are gaps for it must be emptied before they are shown."""
    events = Event.objects.filter(within(seat.campaign_id))
    if seat.is_gm:
        return events
    for_everyone = Q(audience__kind=AudienceKind.EVERYONE)
    if seat.pk is None:
        return events.filter(for_everyone)
    return events.filter(for_everyone | Q(audience__in=Listed.objects.filter(membership=seat).values("audience")))


def readable_events(seat: Membership) -> QuerySet[Event]:
    """Without the gaps. Filters, counts and charts start from here, or they would tell what was retracted."""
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
    """Those that may be quoted to everybody."""
    return [event for event in events if is_public(event.audience) and not event.retracted]


def seats_that_see(audiences: Collection[Audience]) -> Q:
    """A filter of one campaign's seats."""
    if any(map(is_public, audiences)):
        return Q()
    return Q(role=Role.GM) | Q(id__in=Listed.objects.filter(audience__in=audiences).values("membership"))


def is_for_gm_alone(events: Iterable[GameEvent]) -> bool:
    return all(event.audience is AudienceKind.GM for event in events)
