"""The filters for a page of the log."""

from typing import Annotated, Literal

from pydantic import Field

from rules.core import schema
from rules.core.schema import Id, Model


class LogQuery(Model):
    q: schema.Line = Field(default="", description="Words that the event must all have, in any form or letter case.")
    room: Id | None = Field(default=None, description="A scene also shows what concerns the whole campaign.")
    character: Id | None = None
    kind: Id | None = Field(default=None, description="`posts`, `rolls`, `fight`, `gm`, and others by the game.")
    turn: Annotated[int, Field(ge=1, le=1_000_000)] | None = None
    order: Literal["newest", "oldest"] = Field(default="newest", description="Which come first.")
    cursor: Id | None = Field(default=None, description="The id of the event that the page starts with.")
