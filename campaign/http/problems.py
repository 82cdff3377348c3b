"""Turns a refusal into an HTTP status and a message."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.utils.translation import gettext as _
from pydantic import Field, ValidationError

from campaign.http.input_limits import MEGABYTE
from campaign.wording.game import Wording
from campaign.wording.refusals import refusal_text
from campaign.wording.validation import explain
from rules.core.refusals import Forbidden, Invalid, Missing, Refusal, Stale
from rules.core.schema import Json, Model


class TooLarge(Refusal):
    def __init__(self, limit: int) -> None:
        super().__init__("too_large", megabytes=limit // MEGABYTE)


class TooOften(Refusal):
    def __init__(self, seconds: int, **details: Any) -> None:
        super().__init__("too_often", seconds=seconds, **details)


STATUSES: dict[type[Refusal], int] = {
    Invalid: 400,
    Forbidden: 403,
    Missing: 404,
    Stale: 409,
    TooLarge: 413,
    TooOften: 429,
}


class Problem(Model):
    status: int = Field(exclude=True)
    code: str
    message: str
    fields: dict[str, list[str]] | None = Field(default=None, description="Present where fields are at fault.")
    retry_after: int | None = Field(default=None, exclude=True)

    @property
    def headers(self) -> dict[str, str]:
        return {"Retry-After": str(self.retry_after)} if self.retry_after else {}

    def body(self) -> Json:
        return self.model_dump(exclude_none=True)


class Malformed(Invalid):
    """The input does not fit its schema. `faults` has the messages by field; the key "" is for the whole input."""

    def __init__(self, faults: dict[str, list[str]]) -> None:
        super().__init__("invalid")
        self.faults = faults


@contextmanager
def validating(*, tagged: bool = False) -> Iterator[None]:
    """Turns a `ValidationError` into `Malformed`. `tagged` drops the union's tag from the start of each path."""
    try:
        yield
    except ValidationError as error:
        faults: dict[str, list[str]] = {}
        for fault in error.errors()[:20]:
            context = fault.get("ctx", {})
            path = [*fault["loc"][tagged:], *filter(None, [context.get("field"), context.get("discriminator")])]
            field = ".".join(str(part).strip("'") for part in path)[:100]
            faults.setdefault(field, []).append(explain(fault["type"], context))
        raise Malformed(faults) from error


def problem_of(refusal: Refusal, wording: Wording | None) -> Problem:
    status = next((status for kind, status in STATUSES.items() if isinstance(refusal, kind)), 422)
    if isinstance(refusal, Malformed):
        causes = [
            _("%(field)s: %(cause)s") % {"field": field, "cause": " ".join(causes)} if field else " ".join(causes)
            for field, causes in refusal.faults.items()
        ]
        fields = {field: causes for field, causes in refusal.faults.items() if field}
        return Problem(status=status, code=refusal.code, message=" ".join(causes), fields=fields or None)
    message = refusal_text(refusal.code, refusal.case, refusal.params, wording)
    at_fault = {refusal.field: [message]} if refusal.field else None
    wait = refusal.params["seconds"] if isinstance(refusal, TooOften) else None
    return Problem(status=status, code=refusal.code, message=message, fields=at_fault, retry_after=wait)
