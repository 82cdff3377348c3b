"""Reading a campaign's log as one seat may."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaign.db.ordering import NEWEST_FIRST, OLDEST_FIRST
from campaign.log import search, visibility, window
from campaign.log.entries import last_in, quote
from campaign.log.events import COLUMNS, EventView, Quote, view_of, without_provisional
from campaign.log.filters import LogQuery
from campaign.models import Event, Membership
from campaign.schema.posts import POST_CODES
from rules.core.commands import Role
from rules.core.refusals import Invalid, Missing
from rules.core.rooms import NO_ROOM

PAGE_SIZE = 50


@dataclass(frozen=True)
class LogPage:
    events: list[EventView]
    next_cursor: str | None

    @classmethod
    def of(cls, found: list[EventView], size: int) -> Self:
        """`found` should hold up to `size + 1` events; the extra one becomes the next page's cursor."""
        return cls(found[:size], found[size].id if len(found) > size else None)


class LastMove(NamedTuple):
    entry: str
    text: str


class LogReader:
    def __init__(self, seat: Membership) -> None:
        self.seat, self.campaign = seat, seat.campaign
        self.wording = self.campaign.wording

    def log(self, query: LogQuery, size: int = PAGE_SIZE) -> LogPage:
        rooms = self.shown_in(query.room) if query.room else []
        start = self.place_of(query.cursor, "cursor") if query.cursor else None
        if query.q or query.character or query.kind or query.turn:
            return LogPage.of(self._views(self._filtered(query, size + 1, rooms, start)), size)
        walk = window.oldest if query.order == "oldest" else window.newest
        return LogPage.of(self._views_of(walk(self.seat, size + 1, rooms, start)), size)

    def latest(self, room: str, count: int, until: int | None = None) -> list[EventView]:
        """Newest first. `until` is a place."""
        return self._views_of(window.newest(self.seat, count, self.shown_in(room), until))

    def onwards(self, room: str, count: int, since: int) -> list[EventView]:
        """Oldest first."""
        return self._views_of(window.oldest(self.seat, count, self.shown_in(room), since))

    def latest_posts(self, room: str, count: int) -> list[EventView]:
        posts = Q(code__in=POST_CODES, retracted=False)
        return self._views_of(window.newest(self.seat, count, self.shown_in(room), only=posts))

    def latest_about(self, character: str, count: int, since: int = 0) -> list[EventView]:
        seat = self.seat
        rows = window.about(seat.campaign_id, seat.pk or 0, character, since, is_gm=seat.is_gm, count=count)
        return self._views_of(rows)

    def place_of(self, key: str, field: str = "event") -> int:
        place = visibility.events_and_gaps(self.seat).filter(key=key).values_list("id", flat=True).first()
        if place is None:
            raise Missing("event", field=field)
        return place

    def shown_in(self, room: str) -> list[str]:
        """The rooms whose events a room's log has."""
        return [room, NO_ROOM]

    def _about(self, character: str) -> list[Q]:
        """The ways in which an event can be about a character."""
        return [Q(character=character), Q(other=character)]

    def _filtered(self, query: LogQuery, count: int, rooms: list[str], start: int | None) -> QuerySet[Event]:
        # Filters must skip retracted events: a match would reveal what was retracted.
        events = self.readable() if query.q or query.character or query.kind else visibility.events_and_gaps(self.seat)
        order, beyond = (OLDEST_FIRST, "pk__gte") if query.order == "oldest" else (NEWEST_FIRST, "pk__lte")
        events = events.filter(rest := Q((beyond, start)) if start else Q())
        texts = search.matching(self.seat, query.q).filter(rest) if query.q else None
        if rooms:
            events = events.filter(audience__room__in=rooms)
        if query.turn:
            events = events.filter(turn=query.turn)
        if query.kind:
            if query.kind not in self.wording.events.kinds:
                raise Invalid("unknown_kind", field="kind", kinds=", ".join(self.wording.events.kinds))
            events = events.filter(code__in=self.wording.events.kinds[query.kind].codes)

        # Each queryset in `walks` scans one index from one end, and stops when the page is full.
        walks: list[QuerySet[Any]] = [events]
        if query.character:
            walks = [events.filter(way) for way in self._about(query.character)]
        if texts is not None:
            walks = [texts.filter(Exists(walk.filter(id=OuterRef("event")))) for walk in walks]
        if len(walks) > 1 or texts is not None:
            ids = {key for walk in walks for key in walk.order_by(*order).values_list("pk", flat=True)[:count]}
            events = Event.objects.filter(id__in=ids)
        return events.order_by(*order)[:count]

    def in_order(self, turn: int | None = None, room: str | None = None) -> Iterator[list[EventView]]:
        """The log, or one turn of it, oldest first and in batches."""
        events = visibility.events_and_gaps(self.seat).filter(Q(turn=turn) if turn else Q()).order_by(*OLDEST_FIRST)
        events, last = events.filter(audience__room__in=self.shown_in(room)) if room else events, 0
        while batch := self._views(events.filter(id__gt=last)[:1000]):
            yield batch
            last = batch[-1].place

    def event(self, key: str) -> EventView:
        if not (found := self._views(visibility.events_and_gaps(self.seat).filter(key=key))):
            raise Missing("event")
        return found[0]

    def events_at(self, places: Collection[int]) -> list[EventView]:
        return self._views(self.readable().filter(id__in=places).order_by("id"))

    def room_of(self, key: str) -> str:
        """Of an event; empty if it concerns the whole campaign."""
        room = visibility.events_and_gaps(self.seat).filter(key=key).values_list("audience__room", flat=True).first()
        if room is None:
            raise Missing("event")
        return room

    def readers_of(self, key: str) -> list[str] | None:
        """The members who can read an event, besides the GMs; None if everybody can."""
        seats = visibility.readers_of_all(self.readable().filter(key=key).select_related("audience"))
        readers = self.campaign.seats.taken().filter(key__in=seats or ()).exclude(role=Role.GM)
        return None if seats is None else list(readers.values_list("name", flat=True))

    def text_of(self, key: str) -> str:
        """The text of a post or a line of story. Empty if the reader may not read it."""
        return self.readable().filter(key=key).values_list("post__text", flat=True).first() or ""

    def events_of(self, entry: str) -> list[EventView]:
        seat = self.seat
        return self._views_of(window.of_entry(seat.campaign_id, seat.pk or 0, entry, is_gm=seat.is_gm))

    def follow_up(self, events: list[EventView]) -> list[EventView]:
        """Appends the later events of the characters whose rolls these events left waiting."""
        waiting = [event.character for event in events if event.line.provisional]
        turn = min(event.turn for event in events if event.line.provisional) if waiting else 0
        later = self.readable().filter(id__gt=events[-1].place, turn=turn, character__in=waiting)
        return events + self._views(later.filter(entry__undone=events[0].undone).order_by("id")[:PAGE_SIZE])

    def as_they_ended(self, events: Collection[EventView]) -> list[EventView]:
        """For an excerpt of the log: shows each roll that it leaves waiting in the roll's latest state."""
        events = without_provisional(events)
        waiting = {roll: event for event in events if (roll := event.waiting_roll)}
        if not waiting:
            return events
        later = self.readable().filter(
            turn__in={event.turn for event in waiting.values()},
            id__gt=min(event.place for event in waiting.values()),
            params__roll__id__in=list(waiting),
            entry__undone=False,
        )
        last = {event.roll: event for event in self._views(later.order_by("id"))}
        ends = [(event, last.get(event.waiting_roll, event)) for event in events]
        return [replace(event, code=end.code, params=end.params) for event, end in ends]

    def last_move(self, room: str) -> LastMove | None:
        """What an undo in this room would take back."""
        if (entry := last_in(self.seat, self.shown_in(room))) is None:
            return None
        events = self.readable().filter(entry=self.campaign.entries.filter(key=entry).values("id")[:1])
        return LastMove(entry, self.wording.events.move(quote(list(events), self.seat)))

    def readable(self) -> QuerySet[Event]:
        return visibility.readable_events(self.seat)

    def _views(self, events: QuerySet[Event]) -> list[EventView]:
        return self._views_of(events.values_list(*COLUMNS))

    def _views_of(self, rows: Iterable[Sequence[Any]]) -> list[EventView]:
        views = [view_of(self.seat, row) for row in rows]
        if not (answered := {view.reply_to for view in views if view.reply_to}):
            return views
        sources = self.readable().filter(key__in=answered, retracted=False).exclude(code="withdrawn")
        found = [view_of(self.seat, row) for row in sources.values_list(*COLUMNS)]
        quotes: dict[str | None, Quote] = {each.id: Quote(each.byline, each.excerpt) for each in found}
        return [
            replace(view, quote=quotes[view.reply_to]) if view.reply_to in quotes else replace(view, reply_to=None)
            for view in views
        ]
