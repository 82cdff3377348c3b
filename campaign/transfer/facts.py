"""An event's parameters are free JSON. Its wording judges most of them; these are the ones that pages read too."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel, Field, StrictInt

from campaign.transfer.document import ExportedEvent
from rules.core.limits import MOST_DICE

WRITTEN = ("post", "story")


class RollFacts(BaseModel):
    id: str
    faces: Annotated[list[StrictInt], Field(max_length=MOST_DICE)] | None
    lowest_success: StrictInt = 0


class Facts(BaseModel):
    roll: RollFacts | None = None
    health: dict[str, dict[str, tuple[StrictInt, StrictInt]]] = {}


def require_showable(event: ExportedEvent, faces: Sequence[int]) -> None:
    if (event.text is not None) != (event.code in WRITTEN):
        raise ValueError("only what somebody wrote has a text")
    for params in (event.params, event.gm_params):
        if event.text is not None and not isinstance(params.get("name", ""), str):
            raise ValueError("a speaker's name is a text")
        roll = Facts.model_validate(params).roll
        if roll and not set(roll.faces or []) <= set(faces):
            raise ValueError("no such face")
