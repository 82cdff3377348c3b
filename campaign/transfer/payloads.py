"""Checking an imported event's payloads, which pages read. Its other parameters are read only by its wording."""

from typing import Any

from campaign.schema.articles import ARTICLE_PUBLISHED
from campaign.schema.posts import POST_CODES, PostPayload
from campaign.transfer.document import ExportedEvent
from rules.core.events import HEALTH
from rules.core.limits import MOST_DICE
from rules.core.payloads import HealthPayload
from rules.core.system import System


def require_payloads(event: ExportedEvent, system: System[Any, Any]) -> None:
    """Raises `ValueError`, as Pydantic does."""
    if (event.text is not None) != (event.code in POST_CODES):
        raise ValueError("only what somebody wrote has a text")
    if event.addressees and not event.text:
        raise ValueError("only a post is meant for anybody")
    for params in (event.params, event.params | event.gm_params) if event.gm_params else (event.params,):
        if event.code in POST_CODES:
            PostPayload.model_validate(params)
        if event.code in (system.turn_ends, HEALTH):
            HealthPayload.model_validate(params)
        if event.code == ARTICLE_PUBLISHED and not params["article"].isalnum():
            raise ValueError("an article has an id that fits no address")
        if event.code == "undo":
            params = params["quote"]["params"]
        if "roll" in params:
            faces = system.replies.roll.model_validate(params["roll"]).faces or []
            if len(faces) > MOST_DICE or not set(faces) <= set(system.faces):
                raise ValueError("no such dice")
