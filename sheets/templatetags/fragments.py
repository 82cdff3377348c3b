"""Caching the parts of a page that are rendered often, such as an old move in the log."""

import hashlib
import pickle
from typing import Any

from django import template
from django.core.cache import cache
from django.template.loader import render_to_string

register = template.Library()

# The cache limits the number of entries, not their size, so a fragment with more bytes of input is not cached.
LARGEST = 16_000


@register.simple_tag(takes_context=True)
def cached_include(context: template.Context, name: str, /, **values: Any) -> str:
    """Like `{% include … only %}`, but the result is cached under the values themselves, so it is never stale.

    The template also gets the page's `reading`, which says who reads it, where and how, and the game's `wording`.
    """
    values |= context["reading"]
    content = pickle.dumps((name, values))
    values["wording"] = context["wording"]
    if len(content) > LARGEST:
        return render_to_string(name, values)
    key = hashlib.sha256(content).hexdigest()
    return cache.get_or_set(key, lambda: render_to_string(name, values), timeout=3600) or ""
