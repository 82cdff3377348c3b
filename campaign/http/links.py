import os

from django.conf import settings
from django.http import HttpRequest

LISTENER = "TURNKEEPER_LISTENER"  # the environment variable in which `serve` gives the worker its address


def reaches_others() -> bool:
    return settings.PUBLIC_ADDRESS is not None


def public_link(request: HttpRequest, path: str) -> str:
    """A link that works for other people, even when it is made on the server's own machine."""
    if settings.PUBLIC_ADDRESS:
        return settings.PUBLIC_ADDRESS.geturl() + path
    return request.build_absolute_uri(path)


def site_link(path: str) -> str:
    """Like `public_link`, for code that has no request."""
    if settings.PUBLIC_ADDRESS:
        return settings.PUBLIC_ADDRESS.geturl() + path
    return os.environ.get(LISTENER, "http://127.0.0.1:8000") + path
