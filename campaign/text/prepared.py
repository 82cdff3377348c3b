"""All the slow work on a text that goes into the log, so that it can be done before a write lock is taken."""

from functools import lru_cache
from typing import NamedTuple

from campaign.text import markdown
from campaign.text.folding import searchable


class Prepared(NamedTuple):
    html: str
    words: str


@lru_cache(maxsize=32)
def prepared(text: str, *, classic: bool) -> Prepared:
    """Cached, so that a command can render its text before it takes the lock, and reuse the result inside."""
    html = markdown.render(text, classic)
    return Prepared(html, words_of_post(text, html))


def words_of_post(text: str, html: str) -> str:
    """Both as typed, for a link's address, and as shown, for a word with a style inside it."""
    return searchable(f"{text} {markdown.words_in(html)}")
