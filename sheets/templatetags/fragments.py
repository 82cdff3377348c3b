"""Caching the parts of a page that are rendered often, such as an old move in the log."""

import hashlib
import pickle
from typing import Any

from django import template
from django.conf import settings
from django.core.cache import cache
from django.template.loader import render_to_string

register = template.Library()

# The cache counts entries and not bytes, so a longer fragment is not kept.
LONGEST = 12_000


@register.simple_tag(takes_context=True)
def cached_include(context: template.Context, name: str, /, **values: Any) -> str:
    """Like `{% include … only %}`, but the result is cached under the values themselves, so a change of them shows.

    The template also gets the page's `reading`, which says who reads it and how, and the game's `wording`.
    """
    values = context["reading"] | values
    key = hashlib.sha256(pickle.dumps((name, values))).hexdigest()
    if (html := cache.get(key)) is None:
        html = render_to_string(name, values | {"wording": context["wording"]})
        if len(html) <= LONGEST and not settings.DEBUG:
            cache.set(key, html, timeout=3600)
    return str(html)
