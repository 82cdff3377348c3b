"""The part of a room's story that a page shows."""

from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import ConfigDict, Field

from campaign.engine.reader import Reader
from campaign.log.events import EventView
from rules.core.rooms import NO_ROOM
from rules.core.schema import Id, Json, Model
from rules.core.views import RoomView

# Numbers of events.
PART = 30
LEAD_IN = 6  # before the one that the page opens at
MOST = 400


class Span(Model):
    """Some events before one, and some from it on: from `at`, or else from the first unread, or else the newest."""

    model_config = ConfigDict(extra="ignore")

    at: Id | None = None
    end: bool = False  # the newest, even with some unread
    before: Annotated[int, Field(ge=0, le=MOST)] = LEAD_IN
    after: Annotated[int, Field(ge=1, le=MOST)] = PART


def without_a_cut(reader: Reader, events: list[EventView], entry: str, opens_at: int | None) -> list[EventView]:
    """Drops the stub of a command at the window's edge, or fetches the rest of it if the window needs it."""
    others = [each for each in events if each.entry != entry]
    stub = [each.place for each in events if each.entry == entry]
    if others and len(stub) < PART // 2 and opens_at not in stub:
        return others
    whole = [each for each in reader.events_of(entry) if (each.room or NO_ROOM) in reader.room.shows]
    return sorted(others + whole, key=lambda each: each.place)


@dataclass(frozen=True)
class Window:
    events: list[EventView]  # oldest first, and of whole commands
    has_earlier: bool
    has_later: bool

    @classmethod
    def of(cls, reader: Reader, span: Span, first_unread: int | None) -> Self:
        room, place = reader.room.id, reader.place_of(span.at, "at") if span.at else None
        earlier, later, count = [] if place else reader.latest(room, PART + 1), [], PART
        # Most visits find their first unread among the newest, and need nothing else.
        if earlier[PART:] and first_unread and first_unread <= earlier[PART - LEAD_IN].place and not span.end:
            place = first_unread
        if place:
            count = span.before
            earlier, later = reader.latest(room, count + 1, place - 1), reader.onwards(room, span.after + 1, place)
        events = earlier[:count][::-1] + later[: span.after]
        # The one more on each side tells whether the story goes on, and whether a command has been cut in two.
        for beyond in earlier[count:] + later[span.after :]:
            events = without_a_cut(reader, events, beyond.entry, place or first_unread)
        has_later = len(later) > span.after
        return cls(reader.as_they_ended(events) if has_later else events, len(earlier) > count, has_later)

    def where_reading_goes_on(self, first_unread: int | None) -> tuple[int | None, bool]:
        """The place from which the mark moves on, and whether it can: it moves only through what is on the page."""
        if first_unread is None and self.events and self.events[-1].mine and not self.has_later:
            # The mark follows one's own moves too, or each visit would search through more of them.
            return self.events[-1].place, True
        return first_unread, bool(first_unread and self.events and self.events[0].place <= first_unread)

    def all_since(self, fronts: dict[str, int], room: RoomView) -> list[EventView] | None:
        """Its events, if they include all that is unread in any room."""
        has_all = self.events and all(key in room.shows and self.events[0].place <= at for key, at in fronts.items())
        return self.events if has_all and not self.has_later else None

    # Each of these is a `Span`, as a query string has it.

    def same(self) -> Json:
        """At the story's end, it grows with what is written."""
        after = min(len(self.events), MOST) if self.has_later else MOST
        return {"at": self.events[0].id, "before": 0, "after": after} if self.events else {}

    def with_earlier(self) -> Json:
        return self.same() | {"before": PART}

    def with_later(self) -> Json:
        kept = self.events[PART - MOST :]
        return {"at": kept[0].id, "before": 0, "after": len(kept) + PART} if kept else {}
