"""Who may see an event. Whatever reads, counts, quotes or announces events asks here.

- Every event points at an `Audience`, which is chosen when the event is written, and never replaced.
- An audience belongs to one room, or to the whole campaign.
- Whoever is a GM now sees every event, and the GM's parameters of each.
- Anybody else sees the events for everyone, and those whose audience lists their seat.
- Revealing a private room turns its readers' audiences into ones for everyone.
- Of a retracted event, all but the GM see only that there was one.
"""

from collections.abc import Collection, Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaign.db.compiled import Slot
from campaign.db.ordering import within
from campaign.models import Article, Audience, Campaign, Event, Membership, digest
from rules.core.commands import Role
from rules.core.events import HEALTH
from rules.core.events import Audience as Kind
from rules.core.events import Event as GameEvent
from rules.core.rooms import FIRST_ROOM, NO_ROOM
from rules.core.schema import Json

Listed = Audience.seats.through

LISTS_SEATS = (Kind.ROOM, Kind.WHISPER)
# Made with the campaign, so that most commands need no query for an audience.
READY_MADE = [(kind, room) for kind in (Kind.EVERYONE, Kind.GM) for room in (NO_ROOM, FIRST_ROOM)]
IS_A_LINE = ~Q(code=HEALTH)  # that one holds only figures for the charts


class Audiences:
    """Finds or makes a campaign's audiences. An id follows from the room and who is in it, so equal ones are shared."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._known = {(each := self._row(kind, room)).id: each for kind, room in READY_MADE}

    def create_ready_made(self) -> None:
        Audience.objects.bulk_create(self._known.values())

    def of(self, kind: Kind, room: str, seats: Collection[str] = ()) -> Audience:
        """`seats` are keys."""
        wanted = self._row(kind, room, seats)
        if wanted.id not in self._known:
            self._known[wanted.id], is_new = self.campaign.audiences.get_or_create(id=wanted.id, kind=kind, room=room)
            if is_new and kind in LISTS_SEATS:
                wanted.seats.add(*self.campaign.seats.filter(key__in=seats))
        return self._known[wanted.id]

    def _row(self, kind: Kind, room: str, seats: Collection[str] = ()) -> Audience:
        who = f":{digest(' '.join(sorted(set(seats))))[:32]}" if kind in LISTS_SEATS else ""
        return Audience(id=f"{self.campaign.id}:{room}:{kind}{who}", campaign=self.campaign, kind=kind, room=room)


def reveal(campaign: Campaign, room: str) -> None:
    campaign.audiences.filter(room=room, kind=Kind.ROOM).update(kind=Kind.EVERYONE)


def listed_seats(audience: str, kind: str) -> list[str]:
    """The keys of the seats that an audience lists."""
    if kind not in LISTS_SEATS:
        return []
    return sorted(Listed.objects.filter(audience=audience).values_list("membership__key", flat=True))


# What a seat sees


def public_seat(campaign: Campaign) -> Membership:
    """An unsaved spectator's seat, which sees only what may be passed around: by the public link, or in a copy."""
    return Membership(campaign=campaign, role=Role.SPECTATOR)


def sees_secrets(seat: Membership) -> bool:
    """Whether the seat gets the GM's parameters, the GM's words in a search, and what was retracted."""
    return seat.is_gm


def may_read(seat: Membership, audience: str = "") -> Q:
    """A filter of audiences, or of what points at one by the field `audience`."""
    return open_to(seat.pk or 0, audience, is_gm=seat.is_gm)


def open_to(seat: int | Slot, audience: str = "", *, is_gm: bool) -> Q:
    """`may_read` for a compiled query, which has only the seat's id."""
    return Q() if is_gm else includes(seat, f"{audience}__" if audience else "")


def includes(seat: int | Slot | OuterRef, path: str = "") -> Q:
    listing = Listed.objects.filter(membership=seat).values("audience")
    return Q((f"{path}kind", Kind.EVERYONE)) | Q((f"{path}id__in", listing))


def events_and_gaps(seat: Membership) -> QuerySet[Event]:
    """All that the seat's log has a line for. Those that are gaps for it must be emptied before they are shown."""
    return Event.objects.filter(within(seat.campaign_id), IS_A_LINE, may_read(seat, "audience"))


def readable_events(seat: Membership) -> QuerySet[Event]:
    """Without the gaps. Filters and counts start from here, or they would tell what was retracted."""
    events = events_and_gaps(seat)
    return events if sees_secrets(seat) else events.filter(retracted=False)


def readable_articles(seat: Membership) -> QuerySet[Article]:
    """An article has an audience as an event has. Its `gm_text` and its versions go by `sees_secrets`."""
    return Article.objects.filter(may_read(seat, "audience"), campaign=seat.campaign_id)


def health_events(seat: Membership) -> QuerySet[Event]:
    """Those with a `HealthPayload`: the ends of turns, and what private rooms were told with them."""
    events = Event.objects.filter(within(seat.campaign_id), may_read(seat, "audience"))
    events = events.filter(code__in=[seat.campaign.system.turn_ends, HEALTH])
    return events if sees_secrets(seat) else events.filter(retracted=False)


def is_gap(seat: Membership, *, retracted: bool) -> bool:
    return retracted and not sees_secrets(seat)


def params_for(seat: Membership, params: Json, gm_params: Json) -> Json:
    return params | gm_params if sees_secrets(seat) else params


def is_told(seat: str, events: Iterable[GameEvent]) -> bool:
    """Whether a seat that is not a GM's, given by its key, may see any of these."""
    return any(event.audience is Kind.EVERYONE or seat in event.readers for event in events)


# Who sees an event


def is_public(kind: str) -> bool:
    return kind == Kind.EVERYONE


def is_for_gm_alone(kind: str) -> bool:
    return kind == Kind.GM


def players_part(events: Iterable[Event]) -> list[Event]:
    """Those that may be quoted to their readers."""
    return [event for event in events if not (is_for_gm_alone(event.audience.kind) or event.retracted)]


def readers_of_all(events: Iterable[Event]) -> set[str] | None:
    """The keys of the seats that may see every one of these events; None if everybody may."""
    audiences = {event.audience for event in events if not is_public(event.audience.kind)}
    lists = [set(listed_seats(audience.id, audience.kind)) for audience in audiences]
    return set.intersection(*lists) if lists else None


def seats_that_see(audiences: Collection[Audience]) -> Q:
    """A filter of one campaign's seats."""
    if any(is_public(audience.kind) for audience in audiences):
        return Q()
    return Q(role=Role.GM) | Q(id__in=Listed.objects.filter(audience__in=audiences).values("membership"))


def seats_that_see_event(place: int) -> Q:
    """Likewise, for the event with this id."""
    is_for_all = Exists(Event.objects.filter(id=place, audience__kind=Kind.EVERYONE))
    listed = Listed.objects.filter(audience__events=place).values("membership")
    return Q(is_for_all) | Q(role=Role.GM) | Q(id__in=listed)
