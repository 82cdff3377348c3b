"""All the slow work on a text that goes into the log, so that it can be done before a write lock is taken."""

from functools import lru_cache
from typing import NamedTuple

from campaign.text import markdown
from campaign.text.folding import searchable


class Prepared(NamedTuple):
    html: str
    words: str


@lru_cache(maxsize=32)
def prepared(text: str) -> Prepared:
    """Cached, so that a command can render its text before it takes the lock, and reuse the result inside."""
    return Prepared(markdown.render(text), searchable(text))
