"""The handler of game commands: the rules resolve the command, and the changed records are saved."""

from campaign.db import store
from campaign.engine.handling import Execution, Result
from campaign.log import revisions, visibility
from campaign.log.append import WrittenEvent
from campaign.models import Membership, new_key
from campaign.schema.posts import Voice
from rules.common.rooms import RevealRoom
from rules.core.commands import Role
from rules.core.events import Event as GameEvent
from rules.core.play import GameCommand
from rules.core.rooms import NO_ROOM
from rules.core.schema import Json
from rules.core.system import Outcome


def resolve(run: Execution, command: GameCommand) -> Result:
    campaign, state = run.seat.campaign, run.state
    outcome = campaign.system.resolve(state, run.seat.as_seat(), command, run.dice)
    changes = state.changes()
    before = state.undo_rows(changes)
    entry = {
        "reply": {"created": outcome.created, "roll": outcome.roll and outcome.roll.dump()},
        "undoable": True,
        "before": before,
        "touched": sorted({(kind, key) for kind, key, _old in before} | set(state.consulted())),
    }
    changed = [(change.kind, change.key) for change in changes]
    revisions.advance_for_changes(campaign, state.fresh_draft(), state, changed, outcome.events)
    store.save(campaign, [change.row for change in changes])
    if outcome.resumed:
        campaign.seats.filter(key__in=outcome.resumed).update(done_with=None)
    return Result(with_story(run.seat, command, outcome) if command.story else outcome.events, entry)


def reveal_room(run: Execution, command: RevealRoom) -> Result:
    """What has been read cannot be unread. Undo stops here, as an earlier move would bring back the room's secrets."""
    result = resolve(run, command)
    run.seat.campaign.entries.filter(undoable=True).update(undoable=False)
    visibility.reveal(run.seat.campaign, command.room)
    return Result(result.events, {"reply": result.entry["reply"]})


def with_story(seat: Membership, command: GameCommand, outcome: Outcome) -> list[GameEvent]:
    """Puts the sender's description just before what it describes, for the same audience, in each of its rooms."""
    events: list[GameEvent] = []
    told: set[str] = set()
    for event in outcome.events:
        # A player's words are about one deed, and what follows from it elsewhere is not theirs to describe.
        is_new = not told or (seat.is_gm and NO_ROOM not in {*told, event.room} and event.room not in told)
        if is_new and not event.in_passing:
            key = outcome.story if outcome.story and not told else new_key()
            events.append(story_of(seat, command, event, key))
            told.add(event.room)
        events.append(event)
    return events


def story_of(seat: Membership, command: GameCommand, deed: GameEvent, key: str) -> WrittenEvent:
    if deed.character and command.sender is not Role.GM and not (seat.is_gm and command.gm_narrates):
        params = {"author": seat.name, "name": deed.params["name"], "voice": Voice.IN_CHARACTER}
    else:
        params = {"author": seat.name, "voice": Voice.NARRATION if seat.is_gm else Voice.OUT_OF_CHARACTER}
    where: Json = {"room": deed.room, "readers": deed.readers, "in_passing": True}
    return WrittenEvent(deed.audience, "story", deed.turn, deed.character, params, text=command.story, key=key, **where)
