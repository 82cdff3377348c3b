"""The log and the sheets as text for a forum, in the campaign's language."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from django.utils import translation
from pydantic import Field, model_validator
from pydantic_core import PydanticCustomError

from campaign.accounts import access
from campaign.engine.reader import Reader
from campaign.log.events import EventView
from campaign.text.markups import MARKUPS, PlainText
from campaign.wording.events import byline
from rules.core.refusals import Missing
from rules.core.schema import Id, Model


class CopyQuery(Model):
    event: Id | None = None
    entry: Id | None = Field(default=None, description="All the events of one command.")
    turn: Annotated[int, Field(ge=1, le=1_000_000)] | None = None
    room: Id | None = Field(default=None, description="With `turn`: only this room's part of it.")
    character: Id | None = Field(default=None, description="Its sheet.")
    markup: Literal["bbcode", "markdown", "text"] = "bbcode"
    secrets: bool = Field(default=False, description="GM only: with all that the GM can see.")

    @model_validator(mode="after")
    def _names_one_thing(self) -> Self:
        if [self.event, self.entry, self.turn, self.character].count(None) != 3:
            raise PydanticCustomError("one_thing", "One thing")
        return self


def copy(reader: Reader, query: CopyQuery) -> str:
    """The text to copy. Empty if the reader can see the thing asked for, but none of it is public."""
    source = Reader(access.require_gm(reader.seat)) if query.secrets else reader.as_spectator()
    markup = MARKUPS[query.markup]
    with translation.override(reader.campaign.language):
        if query.character is not None:
            if reader.game.character(query.character) is None:
                raise Missing("character")
            return sheet(source, query.character, markup)
        if query.turn is not None:
            heading = markup.bold(markup.text(reader.wording.turns.name(query.turn)))
            if query.room and not source.game.room(reader.find_room(query.room).id):
                return ""
            story = lines(
                source, [event for batch in source.in_order(query.turn, query.room) for event in batch], markup
            )
            return f"{heading}\n\n{story}" if story else ""
        entry = query.entry if query.event is None else reader.event(query.event).entry
        if not reader.events_of(entry or ""):
            raise Missing("entry")
        return lines(
            source, [event for event in source.events_of(entry or "") if query.event in (None, event.id)], markup
        )


def lines(reader: Reader, events: Iterable[EventView], markup: PlainText) -> str:
    standing = [each for each in events if not each.undone and each.code != "undo"]
    return "\n\n".join(line_of(each, markup) for each in reader.as_they_ended(standing))


def line_of(event: EventView, markup: PlainText) -> str:
    if event.post:
        text = markup.from_markdown(event.post.text, classic=event.classic)
        if event.quote:
            text = markup.quote(markup.text(str(event.quote))) + "\n\n" + text
        return markup.bold(markup.text(byline(event.post))) + markup.line_break + text
    line = event.line
    # Dice go in parentheses, as square brackets are markup on a forum.
    rolled = " ".join(filter(None, [*(f"({face})" for face in line.faces), line.score]))
    text = markup.text(f"{line.text}: {rolled}" if rolled else line.text)
    if line.result:
        text += f" → {markup.bold(markup.text(line.result))}"
    if line.causes:
        text += markup.line_break + markup.italic(markup.text(", ".join(cause.text for cause in line.causes)))
    return text


def sheet(reader: Reader, key: str, markup: PlainText) -> str:
    if (character := reader.game.character(key)) is None:
        return ""
    rows = [(label, str(value)) for label, value in reader.wording.sheet(character) if value not in ("", None)]
    fields = [f"{markup.italic(markup.text(f'{label}:'))} {markup.text(value)}" for label, value in rows]
    return markup.line_break.join([markup.bold(markup.text(character.name)), *fields])
