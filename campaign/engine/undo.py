"""Undoing a command, by restoring the records that it changed."""

from campaign.db import store
from campaign.engine.handling import Execution, Result
from campaign.log import revisions, visibility
from campaign.log.entries import quote, standing
from campaign.models import Campaign, Entry, Membership
from campaign.schema.commands import Undo
from rules.core.events import Audience
from rules.core.events import Event as GameEvent
from rules.core.refusals import Missing, Refusal, Stale


def undo(run: Execution, command: Undo) -> Result:
    campaign = run.seat.campaign
    entries = [find(campaign, command.entry)]
    changed, touched = footprint(entries[0])
    for later in standing(campaign).filter(id__gt=entries[0].id).iterator():
        its_changed, its_touched = footprint(later)
        if command.with_later and changed & its_touched:
            entries.append(later)
            changed, touched = changed | its_changed, touched | its_touched
        elif changed & its_touched or touched & its_changed:
            # `with_later` does not cover a later entry that only changed something this one read, such as the weather.
            move = campaign.wording.events.move(quote(list(later.events.all()), run.seat))
            raise Stale("built_on", field="entry", move=move)
    with revisions.advancing_if_visible(campaign, changed):
        for entry in reversed(entries):
            store.restore(campaign, entry.before)
    Entry.objects.filter(id__in=[entry.id for entry in entries]).update(undone=True)
    turn = store.load(campaign).turn
    return Result([announcement(run.seat, entry, turn) for entry in entries], turn=turn)


def footprint(entry: Entry) -> tuple[set[tuple[str, str]], set[tuple[str, str]]]:
    """The records that the entry changed, and those that it changed or read."""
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


def announcement(gm: Membership, entry: Entry, turn: int) -> GameEvent:
    """The event that reports an undo. Players are told only what they saw of the command, which may be nothing."""
    events = list(entry.events.select_related("audience").order_by("in_passing", "id"))
    private = {"quote": quote(events, gm)}
    if seen := [event for event in visibility.public_part(events) if event.code != "story"]:
        public = {"quote": quote(seen, visibility.public_seat(gm.campaign))}
        return GameEvent(Audience.EVERYONE, "undo", turn, seen[0].character, public, private)
    return GameEvent(Audience.GM, "undo", turn, events[0].character, private)
