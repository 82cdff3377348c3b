"""The whole log as one page, which needs nothing else to be read."""

from collections.abc import Iterator
from itertools import groupby
from typing import IO

from django.http import StreamingHttpResponse
from django.template.loader import get_template

from campaign.engine.reader import Reader
from campaign.http import downloads


def parts(reader: Reader) -> Iterator[str]:
    context = {"campaign": reader.campaign, "notes": reader.notes, "wording": reader.wording}
    yield get_template("log/chronicle.html#head").render(context)
    last = None
    for batch in reader.in_order():
        standing = reader.as_they_ended([told for told in batch if not told.undone and told.code != "undo"])
        for turn, events in groupby(standing, lambda told: told.entry_turn):
            details = {"heading": None if turn == last else turn, "events": list(events)}
            yield get_template("log/chronicle.html#turn").render(context | details)
            last = turn
    yield "</main>\n"


def download(reader: Reader, *, secrets: bool) -> StreamingHttpResponse:
    """It is for passing around, so it has only what is public, unless the reader asks for all that they can see."""
    source = reader if secrets else reader.as_spectator()

    def write(file: IO[bytes]) -> None:
        file.writelines(part.encode() for part in parts(source))

    return downloads.download(write, f"{reader.campaign.name}.html", "text/html; charset=utf-8")
