"""Renders users' Markdown as safe HTML."""

from functools import lru_cache
from html import escape
from typing import Any

import nh3
from markdown_it import MarkdownIt

from campaign.text.density import TooDenseError, allowance, count_blocks

# Raw HTML stays text. Images stay links: loading one would tell its host who reads the game.
PARSER = MarkdownIt("js-default", {"breaks": True, "linkify": True, "maxNesting": 20}).disable("image")
# No reference links: a definition would swallow a line such as `[Zip]: Run!`, and each use repeats the whole URL.
PARSER.disable("reference")
assert PARSER.linkify is not None
PARSER.linkify.set({"fuzzy_link": False, "fuzzy_email": False})
# `alt` makes the parser call the rule at each line of a paragraph or a quote, and at each row of a table.
PARSER.block.ruler.before("table", "count_blocks", count_blocks, {"alt": ["paragraph", "blockquote", "list"]})

TAGS = {"p", "br", "hr", "a", "em", "strong", "s", "code", "pre", "blockquote", "ul", "ol", "li"}
TABLES = {"table", "thead", "tbody", "tr", "th", "td"}
CLEANER = nh3.Cleaner(
    tags=TAGS | TABLES,
    attributes={"a": {"href"}, "ol": {"start"}},
    allowed_classes={"p": {"heading"}},
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow noopener noreferrer",
)


def plain_heading(renderer: Any, tokens: Any, place: int, *_rest: Any) -> str:
    """Renders a heading as a paragraph, to keep posts out of the page's heading outline."""
    return '<p class="heading">' if tokens[place].nesting > 0 else "</p>"


PARSER.add_render_rule("heading_open", plain_heading)
PARSER.add_render_rule("heading_close", plain_heading)


def render(text: str) -> str:
    """A text that is too dense to format is shown whole, as it was typed."""
    try:
        return CLEANER.clean(PARSER.render(text, {"allowance": allowance(text)})).strip()
    except TooDenseError:
        return "<p>{}</p>".format(escape(text, quote=False).replace("\n", "<br>"))


@lru_cache(maxsize=64)
def to_html(text: str) -> str:
    """Cached, for text that is shown often and has no stored HTML, such as the notes."""
    return render(text)
