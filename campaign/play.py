"""The only writer of a game: one command, one transaction, one entry."""

from django.contrib.auth.models import AnonymousUser
from django.db import transaction

from campaign import access, journal, store
from campaign.commands import Configure, PinNotes, Undo, WritePost
from campaign.models import Campaign, Entry, Membership, Post, User, digest
from campaign.undo import undo
from rules.commands import Command, Role
from rules.dice import Dice
from rules.refusals import Stale
from rules.schema import Json
from rules.system import Audience, Event, State, admit


@transaction.atomic
def play(
    user: User | AnonymousUser, campaign: str, command: Command, *, key: str = "", dice: Dice | None = None
) -> Entry:
    """Carries out a command, or raises a `Refusal`. With a `key` that was seen before, returns the first entry."""
    seat = access.locked_seat_of(user, campaign)
    details: Json = {}
    if key:
        details = {"idempotency_key": digest(key), "command_digest": digest(command.canonical())}
        if first := seat.entries.filter(idempotency_key=details["idempotency_key"]).first():
            if first.command_digest != details["command_digest"]:
                raise Stale("key_reused")
            return first

    state = store.load(seat.campaign)
    admit(state, seat.as_seat(), command)
    turn, story = state.turn, getattr(command, "story", "")
    match command:
        case WritePost():
            events = [Event(Audience.EVERYONE, "post", state.turn, params={"author": seat.name})]
        case PinNotes():
            events = [pin_notes(seat.campaign, state, command)]
        case Configure():
            events = configure(seat.campaign, state, command)
        case Undo():
            events = undo(seat.campaign, command.entry, with_later=command.with_later)
            turn = events[0].turn
        case _:
            events, game_details = resolve(seat, state, command, dice or Dice())
            details |= game_details
            events = with_story(seat, command, events) if story else events

    entry, rows = journal.append(seat, turn, events, command=command.type, **details)
    if isinstance(command, WritePost):
        Post.objects.create(event=rows[0], text=command.text)
    elif story:
        Post.objects.create(event=next(row for row in rows if row.code == "story"), text=story)
    return entry


def resolve(seat: Membership, state: State, command: Command, dice: Dice) -> tuple[list[Event], Json]:
    """Plays a command of the game itself. Returns its events, and what its entry must remember."""
    outcome = seat.campaign.system.resolve(state, seat.as_seat(), command, dice)
    changes = state.changes()
    store.save(seat.campaign, [(change.kind, change.key, change.after) for change in changes])
    return outcome.events, {
        "reply": {"created": outcome.created, "roll": outcome.roll and outcome.roll.dump()},
        "undoable": True,
        "before": [(change.kind, change.key, change.old_fields) for change in changes],
        "touched": sorted({(change.kind, change.key) for change in changes} | set(state.consulted())),
    }


def with_story(seat: Membership, command: Command, events: list[Event]) -> list[Event]:
    """The sender's description comes just before what it describes, and is for those who may know of that."""
    place, deed = next((place, event) for place, event in enumerate(events) if not event.in_passing)
    in_character = deed.character and command.sender is not Role.GM
    params = {"author": seat.name} | ({"name": deed.params["name"]} if in_character else {})
    story = Event(deed.audience, "story", deed.turn, deed.character, params, in_passing=True)
    return [*events[:place], story, *events[place:]]


def pin_notes(campaign: Campaign, state: State, command: PinNotes) -> Event:
    if command.was not in (None, campaign.notes):
        raise Stale("stale", case="notes", field="text")
    campaign.notes = command.text
    campaign.save(update_fields=["notes"])
    return Event(Audience.EVERYONE, "pin_notes", state.turn)


def configure(campaign: Campaign, state: State, command: Configure) -> list[Event]:
    details = command.model_dump(include={"name", "language"}, exclude_unset=True)
    rules = command.settings.model_dump(mode="json", exclude_unset=True)
    old = {"name": campaign.name, "language": campaign.language} | campaign.house_rules
    changes = [{"field": field, "new": new} for field, new in (details | rules).items() if new != old.get(field)]
    Campaign.objects.filter(id=campaign.id).update(house_rules=campaign.house_rules | rules, **details)
    return [Event(Audience.EVERYONE, "configure", state.turn, params={"changes": changes})] if changes else []
