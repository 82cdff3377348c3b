import gc
import os
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.config.settings")
site = get_wsgi_application()

from campaign.limits import LARGEST_IMPORT, MEGABYTE  # noqa: E402 - it needs the models

# A worker loads everything before its first request, and the collector need never look at any of it again.
get_resolver().url_patterns  # noqa: B018
gc.collect()
gc.freeze()


def discard_body(environ: dict[str, Any]) -> None:
    """A proxy that is hung up on while it sends answers 502, and not the refusal. It lets no more than an import by."""
    with suppress(OSError, ValueError):
        if "HTTP_EXPECT" not in environ and int(environ.get("CONTENT_LENGTH", "")) <= LARGEST_IMPORT:
            while environ["wsgi.input"].read(MEGABYTE):
                pass


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    response = site(environ, start_response)
    if getattr(response, "status_code", None) == 413:
        discard_body(environ)
    return response
