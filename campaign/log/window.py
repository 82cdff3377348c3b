"""The events on one side of a place that a seat may see, found without reading through those that it may not.

None of the nearest `count` is further off than any one audience's `count`th, and an index finds that at once.
"""

from collections.abc import Collection
from typing import Any

from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.db.models.expressions import OrderBy
from django.db.models.lookups import In, Range

from campaign.db.compiled import Rows, Slot, compiled
from campaign.db.ordering import NEWEST_FIRST, within
from campaign.log import visibility
from campaign.log.events import COLUMNS
from campaign.models import Audience, Entry, Event, Membership
from campaign.models.log import PLACE

NO_END = 2**63 - 1


def newest(
    seat: Membership, count: int, rooms: Collection[str] = (), until: int | None = None, only: Q | None = None
) -> Rows:
    """Rows of `COLUMNS`, newest first: of these rooms or of all, up to the event with the id `until`."""
    until = NO_END if until is None else until
    shape = {"count": count, "only": visibility.IS_A_LINE & (only or Q()), "backwards": True}
    limits = dict(limits_of(seat.campaign_id, seat.pk or 0, 0, until, *rooms, is_gm=seat.is_gm, **shape))
    since = max(filter(None, limits.values()), default=0)
    return rows_of(since, until, *limits, **shape) if limits else []


def oldest(seat: Membership, count: int, rooms: Collection[str] = (), since: int | None = None) -> Rows:
    """Likewise, oldest first, from the event with the id `since`."""
    since, shape = since or 0, {"count": count, "only": visibility.IS_A_LINE, "backwards": False}
    limits = dict(limits_of(seat.campaign_id, seat.pk or 0, since, NO_END, *rooms, is_gm=seat.is_gm, **shape))
    until = min(filter(None, limits.values()), default=NO_END)
    return rows_of(since, until, *limits, **shape) if limits else []


def in_order(since: Slot, until: Slot, only: Q, backwards: bool) -> QuerySet[Event]:
    return Event.objects.filter(only, Range(PLACE, [since, until])).order_by(OrderBy(PLACE, descending=backwards))


@compiled
def limits_of(
    campaign: Slot, seat: Slot, since: Slot, until: Slot, *rooms: Slot, is_gm: bool, count: int, **order: Any
) -> QuerySet[Audience, Any]:
    """Each audience that the seat is in, with the id of its `count`th event."""
    audiences = Audience.objects.filter(visibility.open_to(seat, is_gm=is_gm), campaign=campaign)
    audiences = audiences.filter(room__in=rooms) if rooms else audiences
    own = in_order(since, until, **order).filter(audience=OuterRef("pk"))
    return audiences.values_list("id", Subquery(own.values("id")[count - 1 : count]))


@compiled
def rows_of(since: Slot, until: Slot, *audiences: Slot, count: int, only: Q, backwards: bool) -> QuerySet[Event, Any]:
    # The ids are chosen first, or PostgreSQL may read whole tables for the joins.
    ids = in_order(since, until, only, backwards).filter(In(F("audience"), list(audiences))).values("id")[:count]
    return Event.objects.filter(id__in=ids).order_by("-id" if backwards else "id").values_list(*COLUMNS)


@compiled
def about(campaign: Slot, seat: Slot, character: Slot, since: Slot, *, is_gm: bool, count: int) -> QuerySet[Event, Any]:
    """The newest events of a character, but for what it has said."""
    events = Event.objects.filter(visibility.open_to(seat, "audience", is_gm=is_gm), within(campaign))
    deeds = events.filter(id__gte=since, retracted=False).exclude(code="post").order_by(*NEWEST_FIRST).values("id")
    # A union, as PostgreSQL would test an `OR` against every event. SQLite takes no `LIMIT` directly in one.
    own = Event.objects.filter(id__in=deeds.filter(character=character)[:count]).values("id")
    others = Event.objects.filter(id__in=deeds.filter(other=character)[:count]).values("id")
    return Event.objects.filter(id__in=own.union(others)).order_by("-id").values_list(*COLUMNS)[:count]


@compiled
def of_entry(campaign: Slot, seat: Slot, entry: Slot, *, is_gm: bool) -> QuerySet[Event, Any]:
    """The events of one command, oldest first."""
    events = Event.objects.filter(visibility.open_to(seat, "audience", is_gm=is_gm), visibility.IS_A_LINE)
    entries = Entry.objects.filter(campaign=campaign, key=entry).values("id")[:1]
    return events.filter(entry=entries).order_by("id").values_list(*COLUMNS)
