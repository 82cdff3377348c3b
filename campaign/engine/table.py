"""Commands that are not moves in the game: saying "done" or "away", deadlines, notes and settings."""

from django.utils import timezone

from campaign.engine.handling import Execution, Result
from campaign.log import causes
from campaign.models import Campaign, Membership
from campaign.models.campaigns import still_ahead
from campaign.schema.commands import BeAway, Configure, Nudge, PinNotes, SayDone, SetDeadline
from rules.common.players import find_member
from rules.core.commands import Role
from rules.core.events import Audience
from rules.core.events import Event as GameEvent
from rules.core.refusals import Invalid, Refusal, Stale
from rules.core.state import State
from rules.core.system import require_role


def say_done(run: Execution, command: SayDone) -> Result:
    seat, turn = run.seat, run.state.turn
    if command.done == (seat.done_with == turn):
        return Result()
    seat.done_with = turn if command.done else None
    seat.save(update_fields=["done_with"])
    event = GameEvent(Audience.EVERYONE, "done", turn, params={"member": seat.name, "done": command.done})
    return Result([event.within(run.state.rooms, run.state.rooms.home_of(seat.key))])


def be_away(run: Execution, command: BeAway) -> Result:
    member = find_member(run.state, command.member or run.seat.name, "member")
    if member.id != run.seat.key:
        require_role(run.seat.as_seat(), Role.GM)
    if command.until and not still_ahead(command.until):
        raise Invalid("in_the_past", case="day", field="until")
    if (until := command.until and command.until.isoformat()) == member.away_until:
        return Result()
    run.seat.campaign.seats.filter(key=member.id).update(away_until=command.until)
    params = {"member": member.name, "until": until}
    return Result([GameEvent(Audience.EVERYONE, "away", run.state.turn, params=params)])


def set_deadline(run: Execution, command: SetDeadline) -> Result:
    campaign, turn = run.seat.campaign, run.state.turn
    if command.deadline and command.deadline <= timezone.now():
        raise Invalid("in_the_past", field="deadline")
    if command.deadline == campaign.deadline_of(turn):
        return Result()
    campaign.deadline, campaign.deadline_turn = command.deadline, turn
    campaign.save(update_fields=["deadline", "deadline_turn"])
    causes.note_deadline(campaign)
    params = {"deadline": command.deadline and command.deadline.isoformat()}
    return Result([GameEvent(Audience.EVERYONE, "deadline", turn, params=params)])


def can_be_nudged(seat: Membership, state: State) -> bool:
    """Once a day, when it is their move. That is never so for one who is away."""
    return not seat.was_nudged and bool(seat.campaign.system.your_move(state, seat.as_seat()))


def nudge(run: Execution, command: Nudge) -> Result:
    """Nobody else is told, as the move may be in a private room."""
    named = command.member and find_member(run.state, command.member, "member")
    others = run.seat.campaign.seats.taken().exclude(id=run.seat.id)
    seats = [seat for seat in others if (not named or seat.key == named.id) and can_be_nudged(seat, run.state)]
    if not seats:
        raise Refusal("nobody_to_nudge")
    Membership.objects.filter(id__in=[seat.id for seat in seats]).update(nudged=timezone.now())
    return Result(
        [
            GameEvent(Audience.WHISPER, "nudge", run.state.turn, params={"member": seat.name}, readers=[seat.key])
            for seat in seats
        ]
    )


def pin_notes(run: Execution, command: PinNotes) -> Result:
    campaign = run.seat.campaign
    if command.was not in (None, campaign.notes):
        raise Stale("stale", case="text", field="text")
    if command.text != campaign.notes:
        campaign.notes, campaign.classic_notes = command.text, False
    if command.on_invite is not None:
        campaign.notes_on_invite = command.on_invite
    campaign.save(update_fields=["notes", "classic_notes", "notes_on_invite"])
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
