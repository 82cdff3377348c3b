"""The shape of an exported campaign. A released version of it must open in every later Turnkeeper."""

from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import AwareDatetime, FailFast, Field, StringConstraints

from campaign.schema.fields import Language, Page, Username
from rules.core.commands import Role
from rules.core.events import Audience
from rules.core.limits import LAST_TURN
from rules.core.schema import Json, Model, Name

KIND = "turnkeeper.campaign"

Key = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]{1,12}$")]
Word = Annotated[str, StringConstraints(pattern=r"^[-\w:,]{0,40}$")]
Turn = Annotated[int, Field(ge=1, le=LAST_TURN)]
# Dates near year 1 or 9999 overflow when converted to some time zones.
Moment = Annotated[AwareDatetime, Field(ge=datetime(1970, 1, 1, tzinfo=UTC), le=datetime(9000, 1, 1, tzinfo=UTC))]


class ExportedCampaign(Model):
    name: Name
    system: Name
    language: Language
    settings: Json
    notes: Page
    created: Moment


class ExportedSeat(Model):
    id: Key
    name: Username
    role: Role
    done_with: Turn | None = None


class ExportedRecord(Model):
    kind: Word
    data: Json


class ExportedEvent(Model):
    id: Key
    turn: Turn
    code: Word
    audience: Audience
    room: Key | None = Field(default=None, description="Null for what concerns the whole campaign.")
    character: Word = ""
    other: Word = ""
    in_passing: bool = False
    retracted: bool = False
    params: Json = {}
    gm_params: Json = {}
    text: Page | None = None
    edited: Moment | None = None
    editor: Username | None = Field(default=None, description="Who last edited it, if not under its author's name.")
    to: list[Key] = Field(default=[], description="The seats that may read a whisper, or an event of a private room.")


class ExportedEntry(Model):
    id: Key
    seat: Key
    author: Username
    time: Moment
    command: Word
    turn: Turn
    undone: bool = False
    events: Annotated[list[ExportedEvent], FailFast()]


class Head(Model):
    """All but the long lists."""

    format: Literal["turnkeeper.campaign"]
    version: int
    campaign: ExportedCampaign
    seats: Annotated[list[ExportedSeat], Field(max_length=10_000), FailFast()]


class Export(Head):
    """A whole campaign, with its secrets. It has no password, token, invite or mail address."""

    records: list[ExportedRecord]
    log: list[ExportedEntry] = Field(description="Oldest first.")
