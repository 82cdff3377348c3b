"""The only writer of a game: one command, one transaction, one entry."""

from django.contrib.auth.models import AnonymousUser
from django.db import transaction

from campaign.accounts import access
from campaign.db import store
from campaign.engine import addressees, awaiting
from campaign.engine.handlers import handler_of
from campaign.engine.handling import Execution
from campaign.log.append import append
from campaign.models import Entry, User, digest
from campaign.text.forum_tags import HIDING_TAG
from campaign.text.prepared import prepared
from campaign.uploads.access import named_by, require_fetchable
from rules.core.commands import Command
from rules.core.dice import Dice
from rules.core.refusals import Refusal, Stale
from rules.core.schema import Json
from rules.core.system import admit


def execute(
    user: User | AnonymousUser, campaign: str, command: Command, *, key: str = "", dice: Dice | None = None
) -> Entry:
    """Carries out a command, or raises a `Refusal`. A repeated idempotency `key` returns the original entry."""
    for field in command.prose:
        if text := getattr(command, field):
            if tag := HIDING_TAG.search(text):
                raise Refusal("hiding_tag", field=field, tag=f"[{tag[1]}]")
            prepared(text, classic=False)  # slow but cached, so call it before taking the lock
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
    for field, keys in named_by(command):
        require_fetchable(seat, state, keys, field)
    turn = state.turn
    result = handler_of(command)(run := Execution(seat, state, dice), command)
    entry = append(seat, result.turn or turn, result.events, command=command.type, **details, **result.entry)
    awaiting.end_waits(run, result.events)
    addressees.note(run, result.events)
    return entry
