"""What happens in a game, and who may know of it."""

from dataclasses import dataclass, field
from enum import StrEnum

from rules.core.schema import Json


class Audience(StrEnum):
    EVERYONE = "everyone"
    GM = "gm"
    WHISPER = "whisper"  # the GM, and the seats that the event names


@dataclass(frozen=True)
class Event:
    """Something that happened. The GM reads `params | gm_params`; the rest of the audience, `params`."""

    audience: Audience
    code: str
    turn: int
    character: str = ""
    params: Json = field(default_factory=dict)
    gm_params: Json = field(default_factory=dict)
    other: str = ""  # the id of the second character involved
    in_passing: bool = False  # a side effect before the command proper, such as keeping a waiting roll
