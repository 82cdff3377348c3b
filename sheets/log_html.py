"""The log's events as HTML.

This is Python and not a template because a page of the log has fifty of them, and they were most of its time.
Whatever is not a constant goes through `escape`, except a post's HTML, which is sanitised when it is saved.
"""

import json
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import cache
from html import escape
from urllib.parse import quote
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.dates import MONTHS_3
from django.utils.translation import gettext, gettext_noop

from campaign.engine.reader import Reader
from campaign.log.reader import Told
from campaign.wording.base import Cause, Line
from campaign.wording.common import byline
from rules.core.schema import Json

LONG_POST = 600  # characters of HTML, beyond which a brief list shows only the beginning

# A message of this level is the key of an entry, whose events the next page shows.
JUST_PLAYED = 21

# Named here because xgettext does not look inside an f-string.
READ_ON = gettext_noop("Read on")
GM_ONLY = gettext_noop("GM only")
RETRACTED = gettext_noop("Retracted")
UNDONE = gettext_noop("undone")
REPLY = gettext_noop("Reply")
EDITED = gettext_noop("edited")


def icon(name: str) -> str:
    return f'<svg class="icon" aria-hidden="true"><use href="#icon-{escape(name)}"/></svg>'


def sends(command: Json) -> str:
    # htmx sends the value of a button outside its form only if the type is spelled out.
    return f'type="submit" form="press" name="command" value="{escape(json.dumps(command, separators=(",", ":")))}"'


def in_dialog(url: str) -> str:
    return f'href="{escape(url)}" hx-get="{escape(url)}" hx-target="#dialog"'


class LogHtml:
    """Draws events for one page. `base` is its campaign's URL, and `here` its own."""

    def __init__(self, reader: Reader, base: str, here: str, dice: Callable[[Json], str]) -> None:
        self.reader, self.base, self.dice = reader, base, dice
        self.back = quote(here, safe="")
        self.zone = timezone.get_current_timezone()
        # Where the reader's zone is not known, times are in plain UTC, and the page's script converts them.
        self.zone_mark, self.zone_label = ("", "") if isinstance(self.zone, ZoneInfo) else (" data-utc", " UTC")
        self.year = timezone.now().year
        self.word = cache(lambda text: escape(gettext(text)))
        self.month = cache(lambda number: str(MONTHS_3[number]).capitalize())

    def causes(self, causes: Iterable[Cause]) -> str:
        links = ", ".join(f'<a href="{self.base}rules/#{escape(rule)}">{escape(text)}</a>' for text, rule in causes)
        return f'<p class="causes">{links}</p>' if links else ""

    def line(self, line: Line) -> str:
        parts = [f'<span class="what">{escape(line.text)}</span>']
        if line.roll and line.roll["faces"] is not None:
            parts.append(self.dice(line.roll))
        elif line.dice:
            parts.append(f"<b>{escape(line.dice)}</b>")
        if line.score:
            parts.append(f'<span class="score">{escape(line.score)}</span>')
        if line.result:
            parts.append(f'<b class="result{" provisional" * line.provisional}">→ {escape(str(line.result))}</b>')
        return f'<div class="line"><p>{" ".join(parts)}</p>{self.causes(line.causes)}</div>'

    def post(self, told: Told, *, brief: bool) -> str:
        if brief and len(told.html or "") > LONG_POST:
            more = f'<a href="{self.base}log/{told.id}/">{self.word(READ_ON)}</a>'
            body = f"<p>{escape(told.params['text'][:400])}… {more}</p>"
        else:
            body = f'<div class="prose">{told.html}</div>'
        kind = escape(str(told.params.get("voice"))) + " whisper" * ("to" in told.params)
        return f'<div class="post {kind}"><b>{escape(str(byline(told.params)))}</b>{body}</div>'

    def event(self, told: Told, *, brief: bool, marked: str | None) -> str:
        html = self.line(told.line) if told.html is None else self.post(told, brief=brief)
        if told.gm_only:
            html += f'<p class="meta"><span>{icon("lock")}{self.word(GM_ONLY)}</span></p>'
        if told.retracted and self.reader.seat.is_gm:
            restore = self.button(gettext_noop("Put it back"), type="retract", event=told.id, restore=True)
            html += f'<p class="meta"><span>{icon("lock")}{self.word(RETRACTED)}</span>{restore}</p>'
        classes = f"is-{told.code}" + " secret" * (told.gm_only or told.retracted) + " marked" * (told.id == marked)
        return f'<div class="event {classes}">{html}</div>'

    def move(self, move: Sequence[Told], *, brief: bool = False, marked: str | None = None) -> str:
        """The events of one command, and a line about it."""
        first, notes = move[0], []
        if first.turn < first.entry_turn:
            notes.append(f"<span>{icon('moon')}{escape(self.reader.wording.turn % {'turn': first.turn})}</span>")
        if first.undone:
            notes.append(f"<span>{self.word(UNDONE)}</span>")
        for told in move:
            if told.edited:
                notes.append(f'<span title="{self.moment(told.edited)}">{self.word(EDITED)}</span>')
        if not brief:
            notes += self.tools(move)
        events = "".join(self.event(told, brief=brief, marked=marked) for told in move)
        meta = f'<p class="meta">{" ".join(notes)}</p>' if notes else ""
        return f'<li class="move{" undone" * first.undone}" id="move-{first.entry}">{events}{meta}</li>'

    def tools(self, move: Sequence[Told]) -> Iterable[str]:
        first, is_gm = move[0], self.reader.seat.is_gm
        time = f'<time datetime="{first.time.isoformat()}"{self.zone_mark}>{self.moment(first.time)}</time>'
        # The link is for passing on, so it leads to what the players can see, if there is any.
        shared = next((told for told in reversed(move) if not told.gm_only), move[-1])
        yield f'<a href="{self.base}log/{shared.id}/">{time}</a>'
        if first.code != "post" or first.params["voice"] == "ic":
            yield f"<span>{escape(first.author)}</span>"
        if first.code != "retracted" and not first.undone:
            yield self.link(gettext_noop("Copy"), f"copy/?entry={first.entry}")
        if "to" in first.params and first.code == "post":
            yield from self.reply(first)
        for told in move:
            if told.mine and told.html is not None and not told.retracted:
                yield self.link(gettext_noop("Edit"), f"do/edit_post/?event={told.id}&next={self.back}")
        if is_gm and not first.gm_only and not first.retracted:
            yield self.link(gettext_noop("Retract"), f"do/retract/?entry={first.entry}&next={self.back}")
        if is_gm and first.undoable:
            yield self.button(gettext_noop("Undo"), type="undo", entry=first.entry)

    def reply(self, whisper: Told) -> Iterable[str]:
        """To all who are in a whisper."""
        names = dict.fromkeys([whisper.author, *whisper.params["to"]])
        if to := ",".join(name for name in names if name != self.reader.seat.name):
            yield f'<a class="act" href="{self.base}log/?to={quote(to)}#post-box">{self.word(REPLY)}</a>'

    def link(self, label: str, path: str) -> str:
        return f'<a class="act" {in_dialog(self.base + path)}>{self.word(label)}</a>'

    def button(self, label: str, **command: object) -> str:
        return f'<button class="link" {sends(command)}>{self.word(label)}</button>'

    def moment(self, time: datetime) -> str:
        local = time.astimezone(self.zone)
        year = "" if local.year == self.year else f" {local.year}"
        return f"{local.day} {self.month(local.month)}{year}, {local.hour:02}:{local.minute:02}{self.zone_label}"
