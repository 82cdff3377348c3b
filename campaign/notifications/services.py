"""Requests to outside services. A service's URL may hold its secret, so no error quotes one."""

import json
import re
import time
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

import requests
from django.conf import settings

from campaign.notifications.failures import TemporaryError
from rules.core.schema import Json

PATIENCE = 15  # seconds
LARGEST_REPLY = 1024 * 1024
LONGEST_WAIT = 24 * 3600  # seconds that a service may ask for
# Stricter than any URL parser, so that none can read another host in it.
URL = re.compile(r"(?P<scheme>https?)://(?P<host>[a-z0-9.-]+(?::\d{1,5})?)(?P<path>/[!-\[\]-~]*)")


def is_allowed(url: str, hosts: Collection[str]) -> bool:
    """Whether it is one of these hosts' over HTTPS, or one in TURNKEEPER_EXTRA_HOSTS. A host may have a `*`."""
    if not (parts := URL.fullmatch(url)):
        return False
    is_known = parts["scheme"] == "https" and any(fnmatchcase(parts["host"], host) for host in hosts)
    return is_known or parts["host"] in settings.EXTRA_HOSTS


class Reply(NamedTuple):
    status: int
    body: Json  # empty unless it is a JSON object

    @property
    def is_good(self) -> bool:
        return 200 <= self.status < 300

    def __str__(self) -> str:
        said = self.body.get("description") or self.body.get("message") or self.body.get("reason") or ""
        return " ".join(f"{self.status} {said}".replace("\0", "").split())[:200]


def body_of(response: requests.Response, deadline: float) -> Json:
    data = b""
    for part in response.iter_content(4096):
        if len(data := data + part) > LARGEST_REPLY or time.monotonic() > deadline:
            raise TemporaryError("The reply is too long")
    with suppress(ValueError):
        if isinstance(body := json.loads(data), dict):
            return body
    return {}


def wait_asked_for(response: requests.Response, body: Json) -> timedelta:
    """Telegram and Discord name it in the body, and push services in a header."""
    for given in (body.get("parameters") or body).get("retry_after"), response.headers.get("Retry-After"):
        with suppress(TypeError, ValueError):
            return timedelta(seconds=min(max(float(given), 0), LONGEST_WAIT))  # type: ignore[arg-type]
    return timedelta()


def call(method: str, url: str, *, patience: float | None = None, **options: Any) -> Reply:
    """Returns a success or a refusal. Whatever may go better later raises `TemporaryError`, and so does a redirect."""
    seconds = patience or PATIENCE
    deadline = time.monotonic() + 2 * seconds
    try:
        with requests.request(method, url, timeout=seconds, allow_redirects=False, stream=True, **options) as response:
            reply = Reply(response.status_code, body_of(response, deadline))
    except requests.RequestException as error:
        raise TemporaryError(f"No answer ({type(error).__name__})") from None
    if reply.status in (408, 429) or not (reply.is_good or 400 <= reply.status < 500):
        raise TemporaryError(str(reply), wait_asked_for(response, reply.body))
    return reply
