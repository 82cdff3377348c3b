"""How a post stops awaiting a member."""

from collections.abc import Sequence

from django.db.models import Q

from campaign.engine.handling import Execution, Result
from campaign.log import waits
from campaign.log.append import WrittenEvent
from campaign.schema.commands import LiftWait
from rules.common.players import find_member
from rules.core.events import Event as GameEvent
from rules.core.refusals import Forbidden
from rules.core.rooms import NO_ROOM, RoomKind


def answered_by(run: Execution, post: WrittenEvent) -> Q:
    scenes = [room.id for room in run.state.rooms if room.kind is RoomKind.SCENE]
    # The narration of a day's end has no room, and every scene reads it.
    here = Q(event__audience__room__in=scenes if post.room == NO_ROOM else [post.room])
    # A whisper to somebody else is no answer, and the end of the wait would give it away.
    return here & Q(event__entry__seat__name__in=post.params["to"]) if "to" in post.params else here


def end_waits(run: Execution, events: Sequence[GameEvent]) -> None:
    """Those that a command has answered, or made impossible."""
    posts = [event for event in events if isinstance(event, WrittenEvent)]
    if not ((posts or run.seat.is_gm) and any(seat.owes_post for seat in run.state.context.seats())):
        return
    for post in posts:
        waits.end(run.seat.campaign, Q(seat=run.seat) & answered_by(run, post))
    if run.seat.is_gm:  # nobody else can move a character or close a room
        waits.end_impossible(run.seat.campaign)


def lift(run: Execution, command: LiftWait) -> Result:
    event = run.event(command.event)
    if not (run.seat.is_gm or event.entry.seat_id == run.seat.id):
        raise Forbidden("not_who_waits")
    whose = Q(seat__key=find_member(run.state, command.member, "member").id) if command.member else Q()
    # Pages show only an author's latest wait for a member in a room, so the earlier ones end with it.
    earlier = Q(event__lte=event.id, event__audience__room=event.audience.room, event__entry__seat=event.entry.seat_id)
    awaited = event.addressees.filter(whose, awaited=True).values("seat")
    waits.end(run.seat.campaign, earlier & Q(seat__in=awaited))
    return Result()
