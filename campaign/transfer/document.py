"""The shape of an exported campaign. A released version of it must open in every later Turnkeeper."""

from datetime import date
from typing import Annotated, Literal

from pydantic import FailFast, Field, StringConstraints

from campaign.schema.articles import MOST_OLD_TITLES
from campaign.schema.fields import Language, Moment, Page
from campaign.schema.posts import Reason
from campaign.uploads.limits import LONGEST_SIDE
from rules.core.commands import Role
from rules.core.events import Audience
from rules.core.limits import LAST_TURN
from rules.core.schema import Json, Model, Name, Username

KIND = "turnkeeper.campaign"
# The fields that a `Campaign` and an `ExportedCampaign` have alike.
DETAILS = ("name", "language", "notes", "classic_notes", "notes_on_invite", "deadline", "deadline_turn", "created")

Key = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]{1,12}$")]
Word = Annotated[str, StringConstraints(pattern=r"^[-\w:,]{0,40}$")]
Turn = Annotated[int, Field(ge=1, le=LAST_TURN)]


class ExportedCampaign(Model):
    name: Name
    system: Name
    language: Language
    settings: Json
    notes: Page
    classic_notes: bool = Field(default=False, description="They are read by the text rules of 0.1.0.")
    notes_on_invite: bool = False
    deadline: Moment | None = None
    deadline_turn: Turn | None = None
    created: Moment


class ExportedSeat(Model):
    id: Key
    name: Username
    role: Role
    done_with: Turn | None = None
    away_until: date | None = None


class ExportedRecord(Model):
    kind: Word
    data: Json


class ExportedAddressee(Model):
    seat: Key
    reason: Reason
    awaited: bool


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
    classic: bool = Field(default=False, description="Its text is read by the rules of 0.1.0.")
    reply_to: Key | None = None
    addressees: list[ExportedAddressee] = []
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


class ExportedText(Model):
    title: Name
    text: Page
    gm_text: Page
    editor: Username
    saved: Moment


class ExportedArticle(ExportedText):
    id: Key
    old_titles: Annotated[list[Name], Field(max_length=MOST_OLD_TITLES)]
    owner: Key | None = Field(description="The seat whose notes it is.")
    audience: Audience
    room: Key | None
    to: list[Key] = Field(description="The seats that may read it, unless it is for everybody or for the GM.")


class ExportedVersion(ExportedText):
    article: Key


Side = Annotated[int, Field(ge=1, le=LONGEST_SIDE)]


class ExportedUpload(Model):
    id: Key
    uploader: Key
    created: Moment
    width: Side
    height: Side
    small: list[str] = Field(description="Like `whole`.")
    whole: list[str] = Field(description="A WebP file in Base64, cut into pieces.")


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
    uploads: list[ExportedUpload] = []
    articles: list[ExportedArticle] = []
    versions: list[ExportedVersion] = Field(default=[], description="Of the articles: the earlier ones, oldest first.")
