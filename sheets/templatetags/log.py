"""Events, rolls and their times."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django import template
from django.template import Context
from django.utils import dateformat, timezone
from django.utils.safestring import mark_safe

from campaign.accounts.time_zones import times_in_utc
from campaign.engine.reader import Reader
from campaign.log.events import EventView, without_provisional
from campaign.text.folding import marked
from campaign.wording import lines, times
from campaign.wording.game import Wording
from campaign.wording.rolls import Die
from rules.core.payloads import RollPayload
from sheets.moves import JUST_PLAYED, Move, moves
from sheets.story.passages import Interest, by_fighter, in_one_line, is_round
from sheets.templatetags.fragments import cached_include
from sheets.templatetags.rooms import rooms_to_name
from sheets.visit import Visit

register = template.Library()
register.filter(moves)
register.filter(by_fighter)
register.filter(in_one_line)
register.filter(times.moment_with_zone)


@register.filter
def moment(time: datetime) -> str:
    local = timezone.localtime(time)
    pattern = "j M, H:i" if local.year == timezone.now().year else "j M Y, H:i"
    return dateformat.format(local, pattern) + (" UTC" if times_in_utc() else "")


@register.filter
def whisperers(move: Move, member: str) -> str:
    """The others who are in a whisper."""
    post = move.first.post
    names = dict.fromkeys([move.first.author, *post.to] if post and post.to else [])
    return ",".join(name for name in names if name != member)


@register.filter
def roll_title(wording: Wording, roll: RollPayload) -> str:
    return wording.rolls.title(roll)


@register.filter
def dice(wording: Wording, roll: RollPayload) -> list[Die]:
    return wording.rolls.dice(roll)


@register.filter
def score(wording: Wording, roll: RollPayload) -> str:
    return wording.rolls.score(roll)


@register.filter
def causes(wording: Wording, roll: RollPayload) -> list[lines.Cause]:
    return wording.rolls.causes(roll)


@register.simple_tag(takes_context=True)
def just_played(context: Context) -> list[EventView]:
    """The events of the command that led to this page, except rolls that the page already shows as decisions."""
    keys = [str(message) for message in context["messages"] if message.level == JUST_PLAYED]
    keys += filter(None, [context.get("played_entry")])
    if not keys:
        return []
    events = context["reader"].events_of(keys[-1])
    asked = {roll.id for roll in context.get("decisions") or []}
    events = [event for event in without_provisional(events) if not event.line.minor and event.html is None]
    return [event for event in events if event.waiting_roll not in asked]


@register.filter
def notices(messages: Iterable[Any] | None) -> list[Any]:
    return [message for message in messages or () if message.level != JUST_PLAYED]


@register.simple_tag(takes_context=True)
def foreseen_lines(context: Context, foreseen: Any) -> list[lines.Line]:
    reader: Reader = context["reader"]
    return reader.lines_of(foreseen.events)


@register.simple_tag(takes_context=True)
def move_in_full(context: Context, move: Move) -> str:
    """With its menu. A page that has an `interest` is a story, and folds what a long move says of others."""
    reader: Visit = context["reader"]
    interest: Interest | None = context.get("interest")
    room = reader.game.room(move.first.room or reader.room.id) or reader.room
    as_card = is_round(move, reader.wording.events) and not context.get("sought")
    return cached_include(
        context,
        "log/moves.html#in_full",
        move=rooms_to_name(move, reader),
        folded=[event.id for event in interest.folded_in(move)] if interest and not as_card else [],
        is_round=as_card,
        in_story=interest is not None,
        member=reader.seat.name if reader.has_seat and not reader.only_looks else "",
        marked=next((event.id for event in move.events if event.id == context.get("marked")), ""),
        sought=context.get("sought", ""),
        awaited=[wait.member for wait in reader.awaited_posts if wait.event == move.first.id],
        here=context["here"],
        writable=room.is_writable and not reader.campaign.archived,
        own_address=reader.address_of(room.id),
    )


@register.filter
def among(events: list[EventView], keys: list[str]) -> list[EventView]:
    return [event for event in events if event.id in keys]


@register.filter
def with_marks(html: str, query: str) -> str:
    """Marks the words that a search has found. It takes HTML, so text must come through `force_escape`."""
    return mark_safe(marked(html, query))
