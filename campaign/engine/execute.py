"""The only writer of a game: one command, one transaction, one entry."""

from contextlib import nullcontext

from django.contrib.auth.models import AnonymousUser
from django.db import transaction

from campaign.accounts import access
from campaign.db import store
from campaign.engine import posts
from campaign.engine.undo import undo
from campaign.log import append, revisions
from campaign.log.prepared import prepared
from campaign.models import Campaign, Entry, Membership, User, digest
from campaign.notifications import mail
from campaign.schema.commands import Configure, EditPost, FreeRoll, PinNotes, Retract, SayDone, Undo, WritePost
from rules.core.commands import Command
from rules.core.dice import Dice
from rules.core.events import Audience, Event
from rules.core.refusals import Stale
from rules.core.schema import Json
from rules.core.state import State
from rules.core.system import admit


def play(
    user: User | AnonymousUser, campaign: str, command: Command, *, key: str = "", dice: Dice | None = None
) -> Entry:
    """Carries out a command, or raises a `Refusal`. With a `key` that was seen before, returns the first entry."""
    if text := posts.text_of(command):
        prepared(text)  # now, while nobody waits for this writer's lock
    return carry_out(user, campaign, command, key, dice or Dice())


@transaction.atomic
def carry_out(user: User | AnonymousUser, campaign: str, command: Command, key: str, dice: Dice) -> Entry:
    seat = access.locked_seat_of(user, campaign)
    details: Json = {}
    if key:
        details = {"idempotency_key": digest(key), "command_digest": digest(command.canonical())}
        if first := seat.entries.filter(idempotency_key=details["idempotency_key"]).first():
            if first.command_digest != details["command_digest"]:
                raise Stale("key_reused")
            return first

    access.require_in_play(seat.campaign)
    state = store.load(seat.campaign)
    admit(state, seat.as_seat(), command)
    turn, events = state.turn, []
    moves = mail.moves_of_subscribers(seat)
    match command:
        case WritePost():
            events = [posts.write(seat, state, command)]
        case EditPost():
            posts.edit(seat, command)
        case Retract():
            posts.retract(seat, state, command)
        case FreeRoll():
            events = [posts.roll(seat, state, command, dice)]
        case SayDone():
            events = say_done(seat, state, command)
        case PinNotes():
            events = [pin_notes(seat.campaign, state, command)]
        case Configure():
            events = configure(seat.campaign, state, command)
        case Undo():
            events = undo(seat.campaign, command.entry, with_later=command.with_later)
            turn = events[0].turn
        case _:
            events, game_details = resolve(seat, state, command, dice)
            details |= game_details

    entry = append.append(seat, turn, events, command=command.type, **details)
    mail.call_on(seat, moves)
    return entry


def resolve(seat: Membership, state: State, command: Command, dice: Dice) -> tuple[list[Event], Json]:
    """Plays a command of the game itself. Returns its events, and what its entry must remember."""
    outcome = seat.campaign.system.resolve(state, seat.as_seat(), command, dice)
    changes = state.changes()
    untold = changes and all(event.audience is Audience.GM for event in outcome.events)
    changed = {(change.kind, change.key) for change in changes}
    with revisions.in_case_it_shows(seat.campaign, changed) if untold else nullcontext():
        store.save(seat.campaign, [(change.kind, change.key, change.after) for change in changes])
    return posts.with_story(seat, command, outcome.events), {
        "reply": {"created": outcome.created, "roll": outcome.roll and outcome.roll.dump()},
        "undoable": True,
        "before": [(change.kind, change.key, change.old_fields) for change in changes],
        "touched": sorted(changed | set(state.consulted())),
    }


def say_done(seat: Membership, state: State, command: SayDone) -> list[Event]:
    if command.done == (seat.done_with == state.turn):
        return []
    seat.done_with = state.turn if command.done else None
    seat.save(update_fields=["done_with"])
    return [Event(Audience.EVERYONE, "done", state.turn, params={"member": seat.name, "done": command.done})]


def pin_notes(campaign: Campaign, state: State, command: PinNotes) -> Event:
    if command.was not in (None, campaign.notes):
        raise Stale("stale", case="text", field="text")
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
