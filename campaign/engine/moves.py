"""The handler of game commands: the rules resolve the command, and the changed records are saved."""

from contextlib import nullcontext

from campaign.db import store
from campaign.engine.handling import Execution, Result
from campaign.log import revisions, visibility
from campaign.log.append import WrittenEvent
from campaign.models import Membership, new_key
from campaign.schema.posts import Voice
from rules.core.commands import Role
from rules.core.events import Event as GameEvent
from rules.core.play import GameCommand
from rules.core.system import Outcome


def resolve(run: Execution, command: GameCommand) -> Result:
    campaign = run.seat.campaign
    outcome = campaign.system.resolve(run.state, run.seat.as_seat(), command, run.dice)
    changes = run.state.changes()
    changed = {(change.kind, change.key) for change in changes}
    unannounced = changes and visibility.is_for_gm_alone(outcome.events)
    with revisions.advancing_if_visible(campaign, changed) if unannounced else nullcontext():
        store.save(campaign, [change.row for change in changes])
    entry = {
        "reply": {"created": outcome.created, "roll": outcome.roll and outcome.roll.dump()},
        "undoable": True,
        "before": [(change.kind, change.key, change.old_fields) for change in changes],
        "touched": sorted(changed | set(run.state.consulted())),
    }
    return Result(with_story(run.seat, command, outcome) if command.story else outcome.events, entry)


def with_story(seat: Membership, command: GameCommand, outcome: Outcome) -> list[GameEvent]:
    """Inserts the sender's story text just before the command's main event, with the same audience."""
    events = outcome.events
    place, deed = next((place, event) for place, event in enumerate(events) if not event.in_passing)
    if deed.character and command.sender is not Role.GM:
        params = {"author": seat.name, "name": deed.params["name"], "voice": Voice.IN_CHARACTER}
    else:
        params = {"author": seat.name, "voice": Voice.NARRATION if seat.is_gm else Voice.OUT_OF_CHARACTER}
    key = outcome.story or new_key()
    story = WrittenEvent(
        deed.audience, "story", deed.turn, deed.character, params, in_passing=True, text=command.story, key=key
    )
    return [*events[:place], story, *events[place:]]
