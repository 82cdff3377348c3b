"""How far a seat has read each room, and what it has yet to read."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import BigIntegerField, Exists, F, IntegerField, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce
from django.db.models.lookups import GreaterThan, In, LessThanOrEqual

from campaign.db.compiled import Slot, compiled
from campaign.db.ordering import NEWEST_FIRST, within
from campaign.log import revisions, visibility
from campaign.models import Addressee, Audience, Event, Membership, ReadMark
from campaign.models.log import PLACE
from campaign.schema.posts import POST_CODES
from rules.core.commands import Role

MOST_COUNTED = 100  # pages show "99+", so that a long absence costs no more than a short one


class CountOf(Subquery):
    template = "(SELECT COUNT(*) FROM (%(subquery)s) AS counted)"
    output_field = IntegerField()


def mark_of(seat: str, room: str) -> Coalesce:
    """The place of a seat's mark in a room. Both are given as paths from the rows of the query."""
    own = ReadMark.objects.filter(seat=OuterRef(seat), room=OuterRef(room)).values("place")
    return Coalesce(Subquery(own), F(f"{seat}__read_up_to"), output_field=BigIntegerField())


def audiences_of(*seats: int | Slot) -> QuerySet[Audience, Any]:
    """A row for each of these seats in each audience that it may read, with the `seat` and its `mark`."""
    rows = Audience.objects.annotate(seat=F("campaign__seats"), role=F("campaign__seats__role"))
    rows = rows.annotate(mark=mark_of("campaign__seats", "room"))
    return rows.filter(In(F("seat"), list(seats)), Q(role=Role.GM) | visibility.includes(OuterRef("seat")))


def unread_events() -> QuerySet[Event]:
    """Others' events after the mark, for a subquery of `audiences_of`."""
    events = Event.objects.filter(GreaterThan(PLACE, OuterRef("mark")), audience=OuterRef("pk"))
    return events.filter(~Q(entry__seat=OuterRef("seat")))


def unread_posts() -> QuerySet[Event]:
    return unread_events().filter(code__in=POST_CODES, retracted=False)


@compiled
def unread_of(*seats: Slot, most: int | None, with_fronts: bool) -> QuerySet[Audience, Any]:
    first = unread_events().filter(visibility.IS_A_LINE).order_by(PLACE).values("id")[:1]
    count, front = CountOf(unread_posts().values("id")[:most]), Subquery(first) if with_fronts else Value(0)
    return audiences_of(*seats).values_list("seat", "room", count, front)


@dataclass
class Unread:
    """By room."""

    posts: Counter[str] = field(default_factory=Counter)
    fronts: dict[str, int] = field(default_factory=dict)  # the id of the first unread event of any kind, if asked for


def unread(
    seats: Sequence[Membership], *, most: int | None = MOST_COUNTED, with_fronts: bool = False
) -> dict[int, Unread]:
    """By the seat's id."""
    found = {seat.id: Unread() for seat in seats}
    for seat, room, count, front in unread_of(*found, most=most, with_fronts=with_fronts) if seats else ():
        found[seat].posts[room] += count
        if front:
            found[seat].fronts[room] = min(front, found[seat].fronts.get(room, front))
    return found


def first_unread_posts(seat: Membership) -> list[tuple[str, str]]:
    """The room and key of the first in each audience, oldest first."""
    firsts = audiences_of(seat.id).values_list(Subquery(unread_posts().order_by(PLACE).values("id")[:1]))
    return list(Event.objects.filter(id__in=firsts).order_by("id").values_list("audience__room", "key"))


def unread_addressees() -> QuerySet[Addressee]:
    return Addressee.objects.filter(event__gt=mark_of("seat", "event__audience__room"), event__retracted=False)


@compiled
def addressed_to(seat: Slot, since: Slot, *, most: int) -> QuerySet[Addressee, Any]:
    """The id and the reason of the oldest unread posts that are meant for a seat."""
    rows = unread_addressees().filter(seat=seat, event__gte=since)
    return rows.order_by("event").values_list("event", "reason")[:most]


def count_addressed(seats: Sequence[Membership]) -> Counter[int]:
    """The number of unread posts that are meant for each seat, by its id."""
    return Counter(unread_addressees().filter(seat__in=seats).values_list("seat", flat=True))


def have_read(seats: QuerySet[Membership], room: str, place: int) -> dict[str, bool]:
    """Whether each of these seats, by name, has read the event with this id."""
    own = ReadMark.objects.filter(seat=OuterRef("pk"), room=room).values("place")
    marks = seats.values_list("name", Coalesce(Subquery(own), "read_up_to", output_field=BigIntegerField()))
    return {name: mark >= place for name, mark in marks}


def marks_in(seat: Membership, rooms: Collection[str]) -> QuerySet[ReadMark]:
    missing = [ReadMark(seat=seat, room=room, place=seat.read_up_to) for room in rooms]
    ReadMark.objects.bulk_create(missing, ignore_conflicts=True)
    return seat.marks.filter(room__in=rooms)


def advance(seat: Membership, rooms: Collection[str], place: int) -> None:
    """Never moves a mark back, so that a tab which was left open cannot."""
    newly_read = unread_posts().filter(LessThanOrEqual(PLACE, place))
    changes_counts = audiences_of(seat.id).filter(Exists(newly_read), room__in=rooms).exists()
    marks_in(seat, rooms).filter(place__lt=place).update(place=place)
    if changes_counts:
        redraw_counts(seat)


def rewind(seat: Membership, rooms: Collection[str], place: int) -> None:
    """Makes the event with this id unread again, and all after it."""
    marks_in(seat, rooms).filter(place__gte=place).update(place=place - 1)
    redraw_counts(seat)


def redraw_counts(seat: Membership) -> None:
    """The seat's own pages show what is unread, and the GM's who has read."""
    revisions.advance_seats(seat.campaign, Q(id=seat.id) | Q(role=Role.GM), and_link=False)


def start_afresh(seat: Membership) -> None:
    """For a member who has just taken a seat: nothing is unread."""
    events = Event.objects.filter(within(seat.campaign_id)).order_by(*NEWEST_FIRST)
    seat.read_up_to = events.values_list("id", flat=True).first() or 0
    seat.save(update_fields=["read_up_to"])
    seat.marks.all().delete()
