"""Taking a command back, by putting the records that it changed as they were."""

from collections.abc import Sequence

from django.db.models import QuerySet

from campaign.db import store
from campaign.db.ordering import OLDEST_FIRST, within
from campaign.log import revisions
from campaign.models import Campaign, Entry
from campaign.models import Event as EventRow
from campaign.wording import wording_of
from rules.core.events import Audience, Event
from rules.core.refusals import Missing, Refusal, Stale
from rules.core.schema import Json


def standing(campaign: Campaign) -> QuerySet[Entry]:
    """The entries that make the game what it is now, oldest first."""
    return Entry.objects.filter(within(campaign.id), undoable=True, undone=False).order_by(*OLDEST_FIRST)


def undo(campaign: Campaign, key: str | None, *, with_later: bool = False) -> list[Event]:
    entries = [find(campaign, key)]
    changed, touched = footprint(entries[0])
    for later in standing(campaign).filter(id__gt=entries[0].id).iterator():
        its_changed, its_touched = footprint(later)
        if with_later and changed & its_touched:
            entries.append(later)
            changed, touched = changed | its_changed, touched | its_touched
        elif changed & its_touched or touched & its_changed:
            # One that merely changed what was read, as the weather does, is no consequence, and is not swept up.
            move = wording_of(campaign).move(quote(list(later.events.all()), gm=True))
            raise Stale("built_on", field="entry", move=move)
    with revisions.in_case_it_shows(campaign, changed):
        for entry in reversed(entries):
            store.restore(campaign, entry.before)
    Entry.objects.filter(id__in=[entry.id for entry in entries]).update(undone=True)
    turn = store.load(campaign).turn
    return [announcement(entry, turn) for entry in entries]


def footprint(entry: Entry) -> tuple[set[tuple[str, str]], set[tuple[str, str]]]:
    """The records that it changed, and those that it changed or read."""
    return {(kind, key) for kind, key, _fields in entry.before}, {(kind, key) for kind, key in entry.touched}


def find(campaign: Campaign, key: str | None) -> Entry:
    if key is None:
        if (last := standing(campaign).last()) is None:
            raise Refusal("nothing_to_undo")
        return last
    if (entry := campaign.entries.filter(key=key).first()) is None:
        raise Missing("entry", field="entry")
    if not entry.undoable:
        raise Refusal("not_undoable", field="entry")
    if entry.undone:
        raise Stale("already_undone", field="entry")
    return entry


def quote(events: Sequence[EventRow], *, gm: bool) -> Json:
    """Of one command's events, its own first, and the names of the other characters that it is about."""
    first, *rest = sorted(events, key=lambda event: (event.in_passing, event.id))
    others: dict[str, Json] = {}
    for event in rest if first.character else ():
        if event.character not in ("", first.character) and not event.in_passing and "name" in event.params:
            others.setdefault(event.character, {"name": event.params["name"], "event": event.key})
    params = first.params | first.gm_params if gm else first.params
    return {"code": first.code, "params": params, "event": first.key, "others": list(others.values())}


def quoted_by(line: EventRow) -> set[str]:
    """The keys of the events that the line of an undo tells the players of."""
    quoted = line.params["quote"]
    return {str(part["event"]) for part in (quoted, *quoted.get("others", [])) if "event" in part}


def announcement(entry: Entry, turn: int) -> Event:
    """Quotes the command: to players what they saw of it, and nothing if they saw none."""
    events = list(entry.events.order_by("in_passing", "id"))
    private = {"quote": quote(events, gm=True)}
    seen = [
        each for each in events if each.audience == Audience.EVERYONE and not each.retracted and each.code != "story"
    ]
    if seen:
        return Event(Audience.EVERYONE, "undo", turn, seen[0].character, {"quote": quote(seen, gm=False)}, private)
    return Event(Audience.GM, "undo", turn, events[0].character, private)
