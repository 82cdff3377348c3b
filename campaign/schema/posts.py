"""What the event of a post, or of a line of story, holds."""

from enum import StrEnum

from rules.core.payloads import Payload

POST_CODES = ("post", "story")


class Voice(StrEnum):
    IN_CHARACTER = "ic"
    OUT_OF_CHARACTER = "ooc"
    NARRATION = "narration"


class PostPayload(Payload):
    author: str
    voice: Voice
    name: str = ""  # of the character who speaks
    to: list[str] = []  # the usernames that a whisper is addressed to
    # These two can change, so they are stored in the `Post`, and added when the event is read.
    text: str = ""
    edited_by: str = ""
