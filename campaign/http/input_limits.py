"""How much one request, and one user, may ask of the server. What a campaign may hold is in `rules/core/limits.py`."""

import json
import time
from typing import Any
from urllib.parse import unquote

from django.conf import settings
from django.db.models import Case, F, Q, Value, When
from pydantic_core import from_json

from campaign.db import disk
from campaign.models import Campaign, User
from rules.core.refusals import Invalid, Refusal

MEGABYTE = 1024 * 1024
LARGEST_REQUEST = MEGABYTE
LARGEST_IMPORT = 100 * MEGABYTE
ALL_UPLOADS = 4 * LARGEST_IMPORT  # at one time, in one process
DEEPEST_JSON = 32
LARGEST_NUMBER = 2**31 - 1
MINUTE = 60


class TooLarge(Refusal):
    def __init__(self, limit: int) -> None:
        super().__init__("too_large", megabytes=limit // MEGABYTE)


class TooOften(Refusal):
    def __init__(self, seconds: int, **details: Any) -> None:
        super().__init__("too_often", seconds=seconds, **details)


def largest_body(route: str) -> int:
    return LARGEST_IMPORT if route in ("import", "api:import") else LARGEST_REQUEST


def count_request(asker: User | Campaign) -> None:
    """Counted in the database, in one statement, so that it holds across processes and servers."""
    if settings.RATE_LIMIT is None:
        return
    minute, second = divmod(int(time.time()), MINUTE)
    this_minute = Q(busy_minute=minute)
    allowed = asker.__class__.objects.filter(~this_minute | Q(requests__lt=settings.RATE_LIMIT), pk=asker.pk)
    with disk.if_writable():
        count = Case(When(this_minute, then=F("requests") + 1), default=Value(1))
        if not allowed.update(requests=count, busy_minute=minute):
            raise TooOften(MINUTE - second)


def read_json(raw: bytes) -> Any:
    """In any encoding that an editor saves JSON in. Raises `ValueError` for what is not JSON."""
    try:
        return from_json(raw.decode(json.detect_encoding(raw)), allow_inf_nan=False)
    except ValueError as error:
        if "recursion limit" in str(error):
            raise Invalid("too_deep", most=DEEPEST_JSON) from error
        raise


def require_utf8(query: str) -> None:
    """Django would put a replacement character for a lone surrogate, and the reply would be to another question."""
    try:
        unquote(query, errors="strict")
    except UnicodeDecodeError as error:
        raise Invalid("unstorable", case="query") from error


def require_shallow(value: Any, depth: int = 1) -> None:
    if isinstance(value, dict | list):
        if depth > DEEPEST_JSON:
            raise Invalid("too_deep", most=DEEPEST_JSON)
        for part in value.values() if isinstance(value, dict) else value:
            if isinstance(part, dict | list):
                require_shallow(part, depth + 1)


def require_storable(value: Any) -> None:
    """For JSON that no model describes in full. It must be shallow."""
    if isinstance(value, str):
        if "\0" in value:
            raise Invalid("unstorable", case="nul")
    elif isinstance(value, dict):
        require_storable("".join(value))
        for part in value.values():
            require_storable(part)
    elif isinstance(value, list):
        for part in value:
            require_storable(part)
    elif value is not None and abs(value) > LARGEST_NUMBER:
        raise Invalid("unstorable", case="number")
