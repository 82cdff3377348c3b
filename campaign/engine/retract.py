"""The GM hides events, or shows them again."""

from django.db.models import Q

from campaign.engine.handling import Execution, Result
from campaign.log import causes, revisions, waits
from campaign.log.entries import quoted_by
from campaign.models import Campaign, Event
from campaign.schema.commands import Retract
from rules.core.refusals import Refusal


def retract(run: Execution, command: Retract) -> Result:
    campaign = run.seat.campaign
    named = [run.event(key) for key in command.everything]
    waiting = {wait.roll for wait in campaign.system.view(run.state, run.seat.as_seat()).waiting}
    wanted = Q(id__in=[event.id for event in named])
    for event in named:
        if roll := event.params.get("roll"):
            if roll["id"] in waiting and not command.restore:
                raise Refusal("still_waits")
            # A roll that waited has several events; hide or restore them together.
            wanted |= Q(turn=event.turn, params__roll__id=roll["id"])
    events = list(campaign.events.filter(wanted).select_related("audience"))
    Event.objects.filter(id__in=[event.id for event in events]).update(retracted=not command.restore)
    if not command.restore:
        waits.end(campaign, Q(event__in=events))
    events += retract_undoings(campaign, events)
    revisions.advance(campaign, events)
    causes.note_changes(campaign, events, restored=command.restore)
    return Result()


def retract_undoings(campaign: Campaign, events: list[Event]) -> list[Event]:
    """Hides each undo event while any event that it quotes is hidden. Returns those that quote one of `events`."""
    keys, lines = {event.key for event in events}, []
    for line in campaign.events.filter(code="undo", id__gt=min(event.id for event in events)).select_related(
        "audience"
    ):
        if keys & (quoted := quoted_by(line)):
            line.retracted = campaign.events.filter(key__in=quoted, retracted=True).exists()
            lines.append(line)
    Event.objects.bulk_update(lines, ["retracted"])
    return lines
