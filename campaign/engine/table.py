"""Commands that are not moves in the game: saying "done", pinning notes, and changing settings."""

from campaign.engine.handling import Execution, Result
from campaign.models import Campaign
from campaign.schema.commands import Configure, PinNotes, SayDone
from rules.core.events import Audience
from rules.core.events import Event as GameEvent
from rules.core.refusals import Stale


def say_done(run: Execution, command: SayDone) -> Result:
    seat, turn = run.seat, run.state.turn
    if command.done == (seat.done_with == turn):
        return Result()
    seat.done_with = turn if command.done else None
    seat.save(update_fields=["done_with"])
    event = GameEvent(Audience.EVERYONE, "done", turn, params={"member": seat.name, "done": command.done})
    return Result([event.within(run.state.rooms, run.state.rooms.home_of(seat.key))])


def pin_notes(run: Execution, command: PinNotes) -> Result:
    campaign = run.seat.campaign
    if command.was not in (None, campaign.notes):
        raise Stale("stale", case="text", field="text")
    campaign.notes = command.text
    campaign.save(update_fields=["notes"])
    return Result([GameEvent(Audience.EVERYONE, "pin_notes", run.state.turn)])


def configure(run: Execution, command: Configure) -> Result:
    campaign = run.seat.campaign
    details = command.model_dump(include={"name", "language"}, exclude_unset=True)
    rules = command.settings.model_dump(mode="json", exclude_unset=True)
    old = {"name": campaign.name, "language": campaign.language} | campaign.house_rules
    changes = [{"field": field, "new": new} for field, new in (details | rules).items() if new != old.get(field)]
    Campaign.objects.filter(id=campaign.id).update(house_rules=campaign.house_rules | rules, **details)
    event = GameEvent(Audience.EVERYONE, "configure", run.state.turn, params={"changes": changes})
    return Result([event] if changes else [])
