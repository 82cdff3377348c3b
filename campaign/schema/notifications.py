"""What a member can be told of, and when."""

from datetime import time
from enum import StrEnum
from typing import Annotated

from pydantic import AfterValidator, ConfigDict, Field, PlainSerializer, WithJsonSchema

from rules.core.commands import drop_defaults
from rules.core.schema import Model

# JSON Schema's own format for a time needs an offset, and quiet hours follow the account's zone.
Hour = Annotated[
    time,
    AfterValidator(lambda given: time(given.hour, given.minute)),
    PlainSerializer(lambda own: f"{own:%H:%M}", when_used="json"),
    WithJsonSchema({"type": "string", "pattern": "^([01][0-9]|2[0-3]):[0-5][0-9]$"}),
]


class Topic(StrEnum):
    """The middle four have the values of a post's `Reason`."""

    MOVE = "move"  # and the GM's nudge
    AWAITS = "awaits"
    WHISPER = "whisper"
    REPLY = "reply"
    MENTION = "mention"
    DEADLINE = "deadline"
    POST = "post"  # any other


class Wishes(Model):
    """What is left out stays as it is."""

    model_config = ConfigDict(json_schema_extra=drop_defaults)

    told_of: Annotated[list[Topic], Field(max_length=len(Topic))] = []
    quiet_from: Hour | None = Field(default=None, description="In the account's time zone. Messages wait meanwhile.")
    quiet_until: Hour | None = None
