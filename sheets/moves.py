"""The log as a page shows it: the events of each command together."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from itertools import groupby

from campaign.log.events import EventView, without_provisional
from rules.core.views import RoomView

# A message of this level holds the key of an entry, whose events the next page shows in a toast.
JUST_PLAYED = 21


@dataclass(frozen=True)
class Move:
    events: list[EventView]  # causes before their effects
    rooms: Mapping[str, RoomView | None] = field(default_factory=dict)  # those that the page has to name

    @property
    def first(self) -> EventView:
        return self.events[0]

    @property
    def parts(self) -> list[tuple[RoomView | None, list[EventView]]]:
        """Its events, room by room."""
        if not self.rooms:
            return [(None, self.events)]
        rooms = dict.fromkeys(event.room for event in self.events)
        return [(self.rooms.get(room or ""), [each for each in self.events if each.room == room]) for room in rooms]

    @property
    def is_late(self) -> bool:
        """Whether the move settles a roll of an earlier turn."""
        return self.first.turn < self.first.entry_turn

    @property
    def has_notes(self) -> bool:
        return self.is_late or self.first.undone or any(event.edited for event in self.events)

    @property
    def linked(self) -> EventView:
        """The event for the move's permalink. Links get shared, so it prefers an event that the players can see."""
        return next((event for event in reversed(self.events) if not event.gm_only), self.events[-1])

    @property
    def answerable(self) -> EventView | None:
        """What a reply to this move quotes: its post, or else its roll."""
        return next((event for event in self.events if event.takes_replies and not event.undone), None)

    @property
    def editable(self) -> list[EventView]:
        return [event for event in self.events if event.mine and event.post and not event.retracted]


def moves(events: Collection[EventView]) -> list[Move]:
    """Groups the events by command, keeping the order of the list."""
    groups = groupby(without_provisional(events), lambda event: event.entry)
    return [Move(sorted(group, key=lambda event: event.place)) for _entry, group in groups]
