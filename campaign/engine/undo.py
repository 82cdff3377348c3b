"""Undoing a command, by restoring the records that it changed."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.db import store
from campaign.engine.handling import Execution, Result
from campaign.log import causes, revisions, visibility
from campaign.log.entries import last_in, quote, standing
from campaign.models import Entry, Event, Membership
from campaign.schema.commands import Undo
from rules.core.events import Audience
from rules.core.events import Event as GameEvent
from rules.core.memory import Memory
from rules.core.records import Row
from rules.core.refusals import Missing, Refusal, Stale
from rules.core.rooms import FIRST_ROOM, NO_ROOM
from rules.core.state import State


def undo(run: Execution, command: Undo) -> Result:
    campaign = run.seat.campaign
    entries = [find(run, command)]
    changed, touched = footprint(entries[0])
    for later in standing(campaign).filter(id__gt=entries[0].id).iterator():
        its_changed, its_touched = footprint(later)
        if command.with_later and changed & its_touched:
            entries.append(later)
            changed, touched = changed | its_changed, touched | its_touched
        elif changed & its_touched or touched & its_changed:
            # `with_later` does not cover a later entry that only changed something this one read, such as the weather.
            raise Stale("built_on", field="entry", move=in_the_way(run, later))
    source = Memory(over=run.state.context.source)
    for entry in reversed(entries):
        restore(source, entry.before)
    after = type(run.state)(replace(run.state.context, source=source))
    lines = [line for entry in entries for line in announcements(run.seat, entry, after)]
    revisions.advance_for_changes(campaign, run.state, after, changed, lines)
    records = dict.fromkeys((kind, key) for entry in reversed(entries) for kind, key, _old in entry.before)
    store.save(campaign, [(kind, key, source.one(kind, key)) for kind, key in records])
    Entry.objects.filter(id__in=[entry.id for entry in entries]).update(undone=True)
    causes.note_changes(campaign, Event.objects.filter(entry__in=entries).select_related("entry"))
    return Result(lines, turn=after.turn)


def in_the_way(run: Execution, entry: Entry) -> str:
    """A move in short, with its room if that is not the first."""
    events = list(entry.events.select_related("audience"))
    move, room = run.seat.campaign.wording.events.move(quote(events, run.seat)), events[-1].audience.room
    return move if room in (NO_ROOM, FIRST_ROOM) else f"{move} ({run.state.rooms[room].name})"


def restore(source: Memory, old_fields: Sequence[Row]) -> None:
    for kind in {kind for kind, _key, _fields in old_fields}:
        source.prefetch(kind, [key for its_kind, key, _fields in old_fields if its_kind == kind])
    source.save([(kind, key, old and (source.one(kind, key) or {}) | old) for kind, key, old in old_fields])


def footprint(entry: Entry) -> tuple[set[tuple[str, str]], set[tuple[str, str]]]:
    """The records that the entry changed, and those that it changed or read."""
    return {(kind, key) for kind, key, _fields in entry.before}, {(kind, key) for kind, key in entry.touched}


def last_entry(run: Execution, room: str | None) -> Entry | None:
    if room is None:
        return standing(run.seat.campaign).last()
    key = last_in(run.seat, run.state.rooms.shown_in(room, run.seat.as_seat()))
    return run.seat.campaign.entries.get(key=key) if key else None


def find(run: Execution, command: Undo) -> Entry:
    campaign, key = run.seat.campaign, command.entry
    if key is None:
        if (last := last_entry(run, command.room)) is None:
            raise Refusal("nothing_to_undo")
        return last
    if (entry := campaign.entries.filter(key=key).first()) is None:
        raise Missing("entry", field="entry")
    if not entry.undoable:
        raise Refusal("not_undoable", field="entry")
    if entry.undone:
        raise Stale("already_undone", field="entry")
    return entry


def announcements(gm: Membership, entry: Entry, game: State) -> list[GameEvent]:
    """Quotes the command: in each of its rooms what the players saw there; if they saw none, to the GM alone."""
    events = list(entry.events.filter(visibility.IS_A_LINE).select_related("audience").order_by("in_passing", "id"))
    by_room: dict[str, list[Event]] = {}
    for event in visibility.players_part(events):
        if event.code != "story":
            by_room.setdefault(event.audience.room, []).append(event)
    if NO_ROOM in by_room and not by_room[NO_ROOM][0].in_passing:
        by_room = {NO_ROOM: by_room[NO_ROOM]}  # it shows in every scene
    lines = []
    for room, seen in by_room.items():
        all_there = events if len(by_room) == 1 else [event for event in events if event.audience.room == room]
        public, private = {"quote": quote(seen, visibility.public_seat(gm.campaign))}, {"quote": quote(all_there, gm)}
        line = GameEvent(Audience.EVERYONE, "undo", game.turn, seen[0].character, public, private).within(
            game.rooms, room
        )
        if (readers := visibility.readers_of_all(seen)) is not None:
            line = replace(line, readers=sorted(readers.intersection(line.readers)))
        lines.append(line)
    private, first = {"quote": quote(events, gm)}, events[0]
    return lines or [GameEvent(Audience.GM, "undo", game.turn, first.character, private, room=first.audience.room)]
