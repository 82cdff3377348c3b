"""Whom a post is meant for: those that it awaits, whispers to, replies to or mentions."""

from collections.abc import Mapping, Sequence

from campaign.engine.handling import Execution
from campaign.log import causes, visibility
from campaign.log.append import WrittenEvent
from campaign.models import Addressee, Campaign, Event
from campaign.schema.posts import Reason
from campaign.text.mentions import mentioned
from rules.common.players import find_member
from rules.core.events import Event as GameEvent
from rules.core.refusals import Forbidden, Refusal
from rules.core.seats import Seat


def members_named(run: Execution, usernames: list[str], room: str, field: str) -> list[Seat]:
    """Refuses a name that is not of a reader of the room."""
    named = list(dict.fromkeys(find_member(run.state, name, field, case="addressee") for name in usernames))
    if outside := [seat.name for seat in named if room not in run.state.rooms.read_by(seat)]:
        raise Refusal("not_in_room", field=field, name=outside[0])
    return named


def may_read(seat: Seat, event: GameEvent) -> bool:
    return seat.is_gm or visibility.is_told(seat.id, [event])


def awaited_by(run: Execution, usernames: list[str], post: GameEvent) -> list[Seat]:
    awaited = [seat for seat in members_named(run, usernames, post.room, "awaits") if seat.id != run.seat.key]
    if not (run.seat.is_gm or all(seat.is_gm for seat in awaited)):
        raise Forbidden("awaits_a_player")
    if deaf := [seat.name for seat in awaited if not may_read(seat, post)]:
        raise Refusal("not_in_whisper", field="awaits", name=deaf[0])
    return awaited


def mentions_in(run: Execution, text: str) -> set[str]:
    """The keys of the seats that a text mentions, by their names or their characters'."""
    if "@" not in text:
        return set()
    named = [(seat.name, seat.id) for seat in run.state.context.seats()]
    named += [(each.name, each.seat) for each in run.state.characters if each.seat]
    found = mentioned(text, {name for name, _seat in named})
    return {seat for name, seat in named if name in found}


def reasons(run: Execution, post: WrittenEvent) -> dict[str, list[Reason]]:
    """By the key of each other seat that a text is meant for and that may read it. The weightiest comes last."""
    given = {key: [Reason.MENTION] for key in mentions_in(run, post.text)}
    for key, reason in post.meant_for:
        given.setdefault(key, []).append(reason)
    readers = {seat.id for seat in run.state.context.seats() if may_read(seat, post)} if given else set()
    return {key: its for key, its in given.items() if key in readers - {run.seat.key}}


def save(campaign: Campaign, event: str, meant_for: Mapping[str, list[Reason]]) -> None:
    """`event` is a key. A seat that the post is already meant for keeps its reason."""
    if meant_for:
        post, rows = campaign.events.only("id").get(key=event), []
        for seat in campaign.seats.filter(key__in=meant_for):
            reason, *lesser = reversed(meant_for[seat.key])
            awaited = reason is Reason.AWAITS
            rows.append(Addressee(event=post, seat=seat, reason=reason, lesser_reasons=lesser, awaited=awaited))
        Addressee.objects.bulk_create(rows, ignore_conflicts=True)


def note(run: Execution, events: Sequence[GameEvent]) -> None:
    """Call it once a command's events are in the log."""
    for event in events:
        if isinstance(event, WrittenEvent):
            save(run.seat.campaign, event.key, reasons(run, event))


def after_edit(run: Execution, event: Event, text: str) -> None:
    readers = run.seat.campaign.seats.filter(visibility.seats_that_see([event.audience])).exclude(id=run.seat.id)
    named = set(readers.filter(key__in=mentions_in(run, text)).values_list("key", flat=True))
    if new := named - set(event.addressees.values_list("seat__key", flat=True)):
        causes.note_mentions(event, sorted(new))
    event.addressees.filter(reason=Reason.MENTION).delete()
    save(run.seat.campaign, event.key, {key: [Reason.MENTION] for key in named})
