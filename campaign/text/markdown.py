"""Renders users' text as safe HTML.

A *classic* text was written for 0.1.0, which read plain Markdown. It is read so until it is edited.
"""

import re
from functools import lru_cache
from html import escape, unescape
from typing import Any

import nh3
from markdown_it import MarkdownIt
from markdown_it.token import Token

from campaign.text.density import TooDenseError, allowance, count_blocks
from campaign.text.embeds import as_text, embeds
from campaign.text.forum_tags import forum_tags
from campaign.text.prose import ProseParser, prose_rules

TAGS = {"p", "br", "hr", "a", "em", "strong", "s", "u", "span", "code", "pre", "blockquote", "ul", "ol", "li"}
TABLES = {"table", "thead", "tbody", "tr", "th", "td"}
CLEANER = nh3.Cleaner(
    tags=TAGS | TABLES | {"img", "cite"},
    attributes={"a": {"href"}, "ol": {"start"}, "span": {"tabindex"}, "img": {"data-upload", "alt"}},
    allowed_classes={"p": {"heading"}, "span": {"spoiler"}},
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow noopener noreferrer",
)
COVER, UNCOVER = '<span class="spoiler" tabindex="0"><span>', "</span></span>"
HTML_TAG = re.compile(r"""(<(?:[^>"]|"[^"]*")*>)""")
SPOILER = re.compile(f"{COVER}.*?{UNCOVER}", re.DOTALL)


def plain_heading(renderer: Any, tokens: Any, place: int, *_rest: Any) -> str:
    """Renders a heading as a paragraph, to keep posts out of the page's heading outline."""
    return '<p class="heading">' if tokens[place].nesting > 0 else "</p>"


def spoiler(renderer: Any, tokens: Any, place: int, *_rest: Any) -> str:
    return COVER if tokens[place].nesting > 0 else UNCOVER


def new_parser(kind: type[MarkdownIt]) -> MarkdownIt:
    # Raw HTML stays text. Other sites' images stay links: loading one would tell its host who reads the game.
    parser = kind("js-default", {"breaks": True, "linkify": True, "maxNesting": 20}).disable("image")
    # No reference links: a definition would swallow a line such as `[Zip]: Run!`, and each use repeats the whole URL.
    parser.disable("reference")
    assert parser.linkify is not None
    parser.linkify.set({"fuzzy_link": False, "fuzzy_email": False})
    # `alt` makes the parser call the rule at each line of a paragraph or a quote, and at each row of a table.
    parser.block.ruler.before("table", "count_blocks", count_blocks, {"alt": ["paragraph", "blockquote", "list"]})
    for side in ("open", "close"):
        parser.add_render_rule(f"heading_{side}", plain_heading)
        parser.add_render_rule(f"spoiler_{side}", spoiler)
    return parser


CLASSIC = new_parser(MarkdownIt)
PROSE = new_parser(ProseParser).use(prose_rules).use(embeds).use(forum_tags)


def parse(text: str, *, classic: bool) -> list[Token]:
    """Raises `TooDenseError`."""
    return (CLASSIC if classic else PROSE).parse(text, {"allowance": allowance(text)})


def may_have_spoiler(text: str, *, classic: bool) -> bool:
    return not classic and ("||" in text or "[spoiler" in text.lower())


def render(text: str, classic: bool = False) -> str:
    """A text that is too dense to format is shown whole, as it was typed."""
    try:
        return CLEANER.clean(PROSE.renderer.render(parse(text, classic=classic), PROSE.options, {})).strip()
    except TooDenseError:
        lines = escape(text, quote=False).replace("\n", "<br>")
        return f"<p>{COVER}{lines}{UNCOVER}</p>" if may_have_spoiler(text, classic=classic) else f"<p>{lines}</p>"


@lru_cache(maxsize=64)
def to_html(text: str, classic: bool = False) -> str:
    """Cached, for text that is shown often and has no stored HTML, such as the notes."""
    return render(text, classic)


def text_of(html: str) -> str:
    """The text of what `render` gave, a line for each of its own."""
    parted = re.sub(r"<(?:br|/p|/li|/tr)>\n?", "\n", as_text(html).replace("</p>\n<p", "\n</p><p"))
    lines = unescape(HTML_TAG.sub("", re.sub(r"</t[dh]>\n?", " ", parted))).split("\n")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(" ".join(line.split()) for line in lines)).strip()


def words_in(html: str) -> str:
    return " ".join(text_of(html).split())


def quotable(html: str) -> str:
    """As plain text, with its spoilers blotted out, and what is struck still marked."""
    return text_of(re.sub("</?s>", "~~", SPOILER.sub("▒▒▒", html)))


def cut(text: str, length: int) -> str:
    """At a word, unless the first is too long."""
    if len(text) <= length:
        return text
    whole_words = re.match(r".*\S(?=\s)", text[:length], re.DOTALL)
    return (whole_words[0] if whole_words else text[: length - 1]) + "…"


def excerpt(html: str, length: int = 140) -> str:
    return cut(" ".join(quotable(html).split()), length)
