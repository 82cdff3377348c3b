"""What the event of a post, or of a line of story, holds."""

from enum import StrEnum

from pydantic import Field

from rules.core.payloads import Payload
from rules.core.schema import Json, Model

POST_CODES = ("post", "story")


class Voice(StrEnum):
    IN_CHARACTER = "ic"
    OUT_OF_CHARACTER = "ooc"
    NARRATION = "narration"


class Reason(StrEnum):
    """Why a post is meant for a member. Where several hold, it is the first."""

    AWAITS = "awaits"
    WHISPER = "whisper"
    REPLY = "reply"
    MENTION = "mention"


class PostPayload(Payload):
    author: str
    voice: Voice
    name: str = ""  # of the character who speaks
    to: list[str] = []  # the usernames that a whisper is addressed to
    awaits: list[str] = []  # those that it awaited when it was written
    # These two can change, so they are stored in the `Post`, and added when the event is read.
    text: str = ""
    edited_by: str = ""


def can_be_replied_to(code: str, params: Json) -> bool:
    return code in (*POST_CODES, "free_roll") or "roll" in params


class AwaitedPost(Model):
    member: str = Field(description="The username of who owes a post.")
    room: str
    event: str = Field(description="The post that awaits them.")
    author: str
