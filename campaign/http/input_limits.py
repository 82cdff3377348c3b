"""How large a request may be, and what it may contain. What a campaign may hold is in `rules/core/limits.py`."""

from typing import Any
from urllib.parse import unquote

from django.conf import settings
from pydantic_core import from_json

from rules.core.refusals import Invalid

MEGABYTE = 1024 * 1024
LARGEST_REQUEST = MEGABYTE
LARGEST_PICTURE = 25 * MEGABYTE
# An export has its pictures in Base64, which adds a third. The default campaign's must fit on any server.
LARGEST_IMPORT = (100 + max(settings.PICTURE_MEGABYTES, 50) * 7 // 5) * MEGABYTE
ALL_UPLOADS = 4 * LARGEST_IMPORT  # the total of concurrent uploads in one process
DEEPEST_JSON = 32
LARGEST_NUMBER = 2**31 - 1


LARGE_BODIES = {
    "import": LARGEST_IMPORT,
    "api:import": LARGEST_IMPORT,
    "uploads": LARGEST_PICTURE + 4096,  # with the rest of its form
    "api:uploads": LARGEST_PICTURE,
}


def largest_body(route: str) -> int:
    return LARGE_BODIES.get(route, LARGEST_REQUEST)


def require_shallow_json(raw: bytes) -> None:
    """Refuses JSON that is nested too deeply. Invalid JSON passes, so that the model reports the error."""
    try:
        require_shallow(from_json(raw, allow_inf_nan=False))
    except ValueError as error:
        if "recursion limit" in str(error):
            raise Invalid("too_deep", most=DEEPEST_JSON) from error


def require_utf8(query: str) -> None:
    """Refuses a query that is not valid UTF-8, in which Django would silently put replacement characters."""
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
    """Refuses NULs and huge numbers in JSON that no model fully validates. Recursive, so check the depth first."""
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
