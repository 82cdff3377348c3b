"""Pictures and `[[Title]]` links in a text.

Stored HTML has only placeholders for them, as what each becomes depends on who reads it.
"""

import re
from collections.abc import Callable
from html import escape, unescape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

TYPED_PICTURE = re.compile(r"!\[(?P<words>[^\[\]\n]{0,300})]\(upload:(?P<key>[a-z0-9]{1,12})\)")
TYPED_LINK = re.compile(r"\[\[ *(?P<title>[^\[\]\s][^\[\]\n]{0,99}?) *]]")
PICTURE = re.compile(r'<img data-upload="(?P<key>[a-z0-9]+)" alt="(?P<words>[^"]*)">')
LINK = re.compile(r"<cite>(?P<title>[^<]*)</cite>")
PICTURE_SIGN = "🖼"  # stands for one where there can be only text


def read_embed(state: StateInline, silent: bool) -> bool:
    place = (state.src, state.pos, state.posMax)
    if silent or state.linkLevel or not (found := TYPED_PICTURE.match(*place) or TYPED_LINK.match(*place)):
        return False
    if found.re is TYPED_LINK:
        state.push("title", "", 0).content = found["title"]
    else:
        token = state.push("picture", "", 0)
        token.content, token.meta = f"{PICTURE_SIGN} {found['words']}".strip(), found.groupdict()
    state.pos = found.end()
    return True


def placeholder(renderer: Any, tokens: Any, place: int, *_rest: Any) -> str:
    if (token := tokens[place]).type == "title":
        return f"<cite>{escape(token.content)}</cite>"
    return f'<img data-upload="{token.meta["key"]}" alt="{escape(token.meta["words"])}">'


def embeds(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("link", "embed", read_embed)
    parser.add_render_rule("title", placeholder)
    parser.add_render_rule("picture", placeholder)


def uploads_in(html: str) -> set[str]:
    return {picture["key"] for picture in PICTURE.finditer(html)}


def titles_in(html: str) -> list[str]:
    return sorted({unescape(title) for title in LINK.findall(html)})


def has_embeds(html: str) -> bool:
    return "<img " in html or "<cite>" in html


def filled(html: str, picture: Callable[[str, str], str], link: Callable[[str], str]) -> str:
    """`picture` gets an upload's key and its words, and `link` a title. Both take text, and give HTML."""
    html = PICTURE.sub(lambda found: picture(found["key"], unescape(found["words"])), html)
    return LINK.sub(lambda found: link(unescape(found["title"])), html)


def as_text(html: str) -> str:
    """The HTML with words in place of its pictures and links."""
    return filled(html, lambda _key, words: escape(f" {PICTURE_SIGN} {words} "), escape)
