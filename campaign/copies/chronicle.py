"""The whole log as one self-contained HTML page."""

from collections.abc import Iterator
from itertools import groupby
from typing import IO

from django.http import StreamingHttpResponse
from django.template.loader import get_template

from campaign.engine.reader import Reader
from campaign.http import downloads
from rules.core.rooms import FIRST_ROOM


def parts(reader: Reader) -> Iterator[str]:
    head = {"campaign": reader.campaign, "notes_html": reader.notes_html}
    yield get_template("log/chronicle.html#head").render(head)
    last, room = None, FIRST_ROOM
    names = {each.id: each.name for each in reader.game.rooms}
    for batch in reader.in_order():
        standing = reader.as_they_ended([event for event in batch if not event.undone and event.code != "undo"])
        for turn, events in groupby(standing, lambda event: event.entry_turn):
            heading = None if turn == last else reader.wording.turns.name(turn)
            lines = []
            for event in events:
                is_new = event.room not in (None, room)  # a room is named where the story turns to it
                lines.append((names.get(event.room or "") if is_new else None, event))
                room = event.room or room
            yield get_template("log/chronicle.html#turn").render({"heading": heading, "lines": lines})
            last = turn
    yield "</main>\n"


def download(reader: Reader, *, secrets: bool) -> StreamingHttpResponse:
    """The chronicle is meant for sharing, so it has only public events, unless `secrets` is set."""
    source = reader if secrets else reader.as_spectator()

    def write(file: IO[bytes]) -> None:
        file.writelines(part.encode() for part in parts(source))

    return downloads.download(write, f"{reader.campaign.name}.html", "text/html; charset=utf-8")
