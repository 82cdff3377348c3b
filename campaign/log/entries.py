"""Finding the entries that can still be undone, and summarising an entry."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet

from campaign.db.ordering import OLDEST_FIRST, within
from campaign.log import visibility
from campaign.log.events import view_of
from campaign.log.window import newest
from campaign.models import Campaign, Entry, Event, Membership
from rules.core.schema import Json


def standing(campaign: Campaign) -> QuerySet[Entry]:
    """The entries that changed the game and have not been undone, oldest first."""
    return Entry.objects.filter(within(campaign.id), undoable=True, undone=False).order_by(*OLDEST_FIRST)


def last_in(gm: Membership, rooms: Sequence[str]) -> str | None:
    """The key of the last entry in these rooms that can be undone."""
    rows = newest(gm, 1, rooms, only=Q(entry__undoable=True, entry__undone=False))
    return view_of(gm, rows[0]).entry if rows else None


def quote(events: Sequence[Event], reader: Membership) -> Json:
    """One command in short: its main event as the reader may know it, and the other characters in it."""
    first, *rest = sorted(events, key=lambda event: (event.in_passing, event.id))
    others: dict[str, Json] = {}
    for event in rest if first.character else ():
        if event.character not in ("", first.character) and not event.in_passing and "name" in event.params:
            others.setdefault(event.character, {"name": event.params["name"], "event": event.key})
    params = visibility.params_for(reader, first.params, first.gm_params)
    return {"code": first.code, "params": params, "event": first.key, "others": list(others.values())}


def quoted_by(line: Event) -> set[str]:
    """The keys of the events that an undo event quotes to the players."""
    quoted = line.params["quote"]
    return {str(part["event"]) for part in (quoted, *quoted.get("others", [])) if "event" in part}
