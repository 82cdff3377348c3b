"""Tags for any game's pages."""

import json
import secrets
from collections.abc import Collection, Iterable, Mapping
from itertools import groupby
from typing import Any
from urllib.parse import urlencode

from django import template
from django.template import Context
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from campaign.engine.reader import Reader
from campaign.log.reader import Told, without_provisional
from campaign.text.markdown import to_html
from campaign.wording import base, common
from rules.core.schema import Json
from rules.core.views import CharacterView, GameView
from sheets import log_html
from sheets.forms.posts import PostForm
from sheets.forms.seen import SeenForm, fingerprints
from sheets.log_html import JUST_PLAYED
from sheets.templatetags.quick import url

register = template.Library()

MOST_PIPS = 12


@register.simple_tag
def sends(command: str | Json, **fields: Any) -> SafeString:
    """The attributes of a button that sends a command: a whole one, or its type and fields."""
    whole = ({"type": command} if isinstance(command, str) else command) | fields
    return SafeString(log_html.sends(whole))


@register.simple_tag(takes_context=True)
def form_url(context: Context, name: str, **query: str) -> str:
    given = {key: value for key, value in query.items() if value != ""}
    return f"{url('fill_in', context['address'], name)}?{urlencode(given | {'next': context['here']})}"


@register.simple_tag(takes_context=True)
def opens(context: Context, name: str, **query: str) -> SafeString:
    """The attributes of a link to a command's form, which opens in the dialog where there is a script."""
    return SafeString(log_html.in_dialog(form_url(context, name, **query)))


@register.simple_tag(takes_context=True)
def copies(context: Context, **query: str) -> SafeString:
    """The attributes of a link to something as text for a forum."""
    return SafeString(log_html.in_dialog(f"{url('copy', context['address'])}?{urlencode(query)}"))


@register.simple_tag(takes_context=True)
def submits(context: Context, name: str, **query: str) -> SafeString:
    """The attributes of a form that stands on the page itself."""
    return format_html('{} hx-swap="none"', posts_to(form_url(context, name, **query)))


@register.simple_tag
def posts_to(address: str) -> SafeString:
    """The attributes of any form that sends a command. Without `autocomplete`, Back would put old choices into it."""
    return format_html('method="post" action="{0}" hx-post="{0}" hx-sync="this:drop" autocomplete="off"', address)


@register.simple_tag(takes_context=True)
def guards(context: Context, form: SeenForm | None = None) -> SafeString:
    """The hidden fields of a form that posts. One drawing of it, sent twice, is known by its nonce."""
    values = {"csrfmiddlewaretoken": context["csrf_token"], "nonce": secrets.token_urlsafe(12)}
    if form is not None:
        values["seen"] = form.guard()
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', values.items())


@register.simple_tag
def seen(name: str, value: object) -> str:
    """For a form of one input that a template lays out by hand."""
    return json.dumps(fingerprints({name: [str(value)]}))


@register.simple_tag(takes_context=True)
def post_form(context: Context) -> PostForm:
    return PostForm(context["reader"], context["request"].GET)


@register.simple_tag(takes_context=True)
def choose(context: Context, name: str, value: str, **more: str) -> str:
    """Like `querystring`, for a parameter whose name is a variable."""
    return "?" + urlencode(context["request"].GET.dict() | more | {name: value})


@register.simple_tag
def pips(value: int, maximum: int, mark: int = 0) -> SafeString:
    """A row of pips, those from the `mark`th on in warning. The number stands beside it, so it is decoration."""
    if max(value, maximum) > MOST_PIPS:
        return format_html('<progress value="{}" max="{}" aria-hidden="true"></progress>', value, maximum)
    row = "".join(
        f'<i class="{"on" if place <= value else "off"}{" warn" if 0 < mark <= place else ""}"></i>'
        for place in range(1, max(value, maximum) + 1)
    )
    return mark_safe(f'<span class="pips" aria-hidden="true">{row}</span>')


@register.simple_tag
def icon(name: str) -> SafeString:
    return SafeString(log_html.icon(name))


@register.filter
def percent(chance: float) -> str:
    """Only the certain is 100% and only the impossible 0%."""
    whole = round(chance * 100)
    if whole == 0 and chance > 0:
        return "<1%"
    return ">99%" if whole == 100 and chance < 1 else f"{whole}%"


register.filter("signed", base.signed)
register.filter("byline", common.byline)


@register.filter
def markdown(text: str) -> SafeString:
    return mark_safe(to_html(text))


@register.filter
def measure(wording: base.Wording, name: str) -> str:
    return wording.value("health", name)


@register.filter
def turn_name(wording: base.Wording, turn: int) -> str:
    return wording.turn % {"turn": turn}


@register.filter
def prompt(reader: Reader) -> str:
    move = reader.game.your_move
    return str(reader.wording.prompts[move]) if move else ""


@register.filter
def pairs(mapping: Mapping[str, Any]) -> Iterable[tuple[str, Any]]:
    """For keys that users name: in a template, a key called `items` would hide the method."""
    return mapping.items()


@register.filter
def character(game: GameView, key: str) -> CharacterView | None:
    return game.character(key)


@register.filter
def awaited(reader: Reader, character: CharacterView) -> str:
    """What the table waits for from it."""
    owed = dict.fromkeys(wait.owed for wait in reader.game.waiting if wait.character == character.id)
    return ", ".join(str(reader.wording.waits[each]) for each in owed)


@register.filter
def moves(events: Collection[Told]) -> list[list[Told]]:
    """By entry, in the given order; within one, causes come before their effects."""
    groups = groupby(without_provisional(events), lambda told: told.entry)
    return [sorted(move, key=lambda told: told.place) for _entry, move in groups]


@register.simple_tag(takes_context=True)
def move(context: Context, events: list[Told], marked: str) -> SafeString:
    return SafeString(context["log_html"].move(events, marked=marked))


@register.simple_tag(takes_context=True)
def briefly(context: Context, events: Collection[Told]) -> SafeString:
    return SafeString("".join(context["log_html"].move(move, brief=True) for move in moves(events)))


@register.simple_tag(takes_context=True)
def line(context: Context, words: base.Line) -> SafeString:
    return SafeString(context["log_html"].line(words))


@register.simple_tag(takes_context=True)
def causes(context: Context, parts: Iterable[base.Cause]) -> SafeString:
    return SafeString(context["log_html"].causes(parts))


@register.simple_tag(takes_context=True)
def just_played(context: Context) -> list[Told]:
    """The events of the command that led to this page, but for rolls that the page itself asks about."""
    keys = [str(message) for message in context["messages"] if message.level == JUST_PLAYED]
    keys += filter(None, [context.get("played_entry")])
    if not keys:
        return []
    # The page's latest events mostly hold them all, unless they go on past its end.
    latest = context.get("latest") or []
    events = [told for told in reversed(latest) if told.entry == keys[-1]]
    if not events or latest[-1].entry == keys[-1]:
        events = context["reader"].events_of(keys[-1])
    asked = {roll.id for roll in context.get("decisions") or []}
    events = [told for told in without_provisional(events) if not told.line.minor and told.html is None]
    return [told for told in events if not (told.line.provisional and (told.line.roll or {})["id"] in asked)]


@register.filter
def notices(messages: Iterable[Any] | None) -> list[Any]:
    return [message for message in messages or () if message.level != JUST_PLAYED]


@register.simple_tag(takes_context=True)
def house_rules(context: Context) -> list[Json]:
    reader: Reader = context["reader"]
    wording = reader.wording
    return [
        {"name": name, "label": wording.labels[name], "value": wording.value(name, value), "hint": wording.hints[name]}
        for name, value in reader.house_rules.items()
    ]


@register.simple_tag(takes_context=True)
def foretold(context: Context, foreseen: Any) -> list[base.Line]:
    reader: Reader = context["reader"]
    return reader.foretell(foreseen.events)
