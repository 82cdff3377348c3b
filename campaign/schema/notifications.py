"""What a member can be told of, and when."""

from datetime import time
from enum import StrEnum
from typing import Annotated

from pydantic import ConfigDict, Field

from rules.core.commands import drop_defaults
from rules.core.schema import Model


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
    quiet_from: time | None = Field(default=None, description="In the account's time zone. Messages wait meanwhile.")
    quiet_until: time | None = None
