"""The whole log as one self-contained HTML page."""

import base64
from collections.abc import Iterator
from itertools import groupby
from typing import IO

from django.http import StreamingHttpResponse
from django.template.loader import get_template
from django.utils.html import format_html

from campaign.engine.embeds import Embeds, Target
from campaign.engine.reader import Reader
from campaign.http import downloads
from campaign.text.embeds import PICTURE_SIGN
from rules.core.rooms import FIRST_ROOM


class Inlined(Embeds):
    """Each picture is in the page itself, and only once. Links lead to the articles at its end."""

    def __init__(self, reader: Reader) -> None:
        super().__init__(reader.articles, list, "", "")
        self._shown: set[str] = set()

    def source(self, key: str, version: str) -> str:
        data = self.uploads.filter(key=key).values_list(version, flat=True).first() or b""
        return f"data:image/webp;base64,{base64.b64encode(data).decode()}"

    def picture(self, key: str, words: str, width: int, height: int) -> str:
        if key in self._shown:
            return format_html('<a href="#picture-{}">{} {}</a>', key, PICTURE_SIGN, words)
        self._shown.add(key)
        return format_html('<img id="picture-{}" src="{}" alt="{}">', key, self.source(key, "whole"), words)

    def link(self, target: Target, title: str) -> str:
        return format_html('<a href="#article-{}">{}</a>', target.id, title)


def parts(reader: Reader) -> Iterator[str]:
    reader.embeds = embeds = Inlined(reader)
    head = {"campaign": reader.campaign, "notes_html": reader.notes_html}
    yield get_template("log/chronicle.html#head").render(head)
    for key in set(reader.portraits.values()):
        yield get_template("log/chronicle.html#portrait").render({"key": key, "source": embeds.source(key, "small")})
    last, room = None, FIRST_ROOM
    one_line = get_template("log/chronicle.html#line")
    names = {each.id: each.name for each in reader.game.rooms}
    for batch in reader.in_order():
        standing = reader.as_they_ended([event for event in batch if not event.undone and event.code != "undo"])
        for turn, events in groupby(standing, lambda event: event.entry_turn):
            heading = None if turn == last else reader.wording.turns.name(turn)
            if heading:
                yield format_html("<h2>{}</h2>\n", heading)
            for event in events:
                is_new = event.room not in (None, room)  # a room is named where the story turns to it
                # One at a time, as a post may have megabytes of pictures.
                line = {"room": names.get(event.room or "") if is_new else None, "event": reader.dressed([event])[0]}
                yield one_line.render(line)
                room = event.room or room
            last = turn
    for each in reader.articles.headings:
        yield get_template("log/chronicle.html#article").render({"article": reader.article(each.id)})
    yield "</main>\n"


def download(reader: Reader, *, secrets: bool) -> StreamingHttpResponse:
    """The chronicle is meant for sharing, so it has only public events, unless `secrets` is set."""
    source = Reader(reader.seat) if secrets else reader.as_spectator()

    def write(file: IO[bytes]) -> None:
        file.writelines(part.encode() for part in parts(source))

    return downloads.download(write, f"{reader.campaign.name}.html", "text/html; charset=utf-8")
