"""Markdown's rules, bent to what people type in a story: speech, sums, and an answer under a quote."""

import re
from typing import Any

from linkify_it import LinkifyIt
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, blockquote, list_block, table
from markdown_it.rules_inline import StateInline

SIGN_IN_A_SUM = re.compile(r"(?<=\d)\*+(?=\d)|(?<=\d)\*(?=[^\W_])|(?<=[^\W_])\*(?=\d)")
NO_QUOTE = re.compile(r">[\d_=.:<]")  # a face such as >_<, or a comparison
ADDRESS = re.compile(r"(?:(?!\[/|\|\||~~)\S)*")
WEB_ADDRESS = re.compile(r"https?://|mailto:", re.IGNORECASE)


def starred_list(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A dash begins speech, and a number is a number, so only a star begins a list."""
    return state.src.startswith("*", state.bMarks[start] + state.tShift[start]) and list_block(
        state, start, end, silent
    )


def meant_quote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    is_text = NO_QUOTE.match(state.src, state.bMarks[start] + state.tShift[start])
    return not is_text and blockquote(state, start, end, silent)


def table_without_spoilers(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A spoiler's bars would be taken for the edges of cells, and what then overflows its row would be dropped."""
    if not table(state, start, end, True):
        return False
    has_spoiler = "||" in state.src[state.bMarks[start] :].partition("\n\n")[0]
    return not has_spoiler and (silent or table(state, start, end, False))


def line_of_its_own(state: StateBlock, start: int, _end: int, silent: bool) -> bool:
    """Ends a quote or a list at the first line that is not marked as part of it."""
    return silent and (state.parentType == "blockquote" or state.sCount[start] < state.blkIndent)


def sign_in_a_sum(state: StateInline, silent: bool) -> bool:
    """Keeps `2*3*4` from being read as emphasis."""
    if not (sign := SIGN_IN_A_SUM.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.pending += sign[0]
    state.pos = sign.end()
    return True


class Links(LinkifyIt):  # type: ignore[misc]
    """A bare address ends before a closing mark, as in `[b]https://example.org/[/b]`."""

    def match_at_start(self, text: str) -> Any:
        address = ADDRESS.match(text)
        return address and super().match_at_start(address[0])


class ProseParser(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802 - the library's name
        """Anything else in brackets, such as `[sic](really)`, is text."""
        return bool(WEB_ADDRESS.match(url))


def prose_rules(parser: MarkdownIt) -> None:
    parser.disable(["code", "lheading", "entity"])
    parser.block.ruler.at("table", table_without_spoilers, {"alt": ["paragraph"]})
    parser.block.ruler.at("blockquote", meant_quote, {"alt": ["paragraph", "blockquote", "list"]})
    parser.block.ruler.at("list", starred_list, {"alt": ["paragraph", "blockquote"]})
    parser.block.ruler.before("table", "line_of_its_own", line_of_its_own, {"alt": ["paragraph", "blockquote"]})
    parser.inline.ruler.after("text", "sign_in_a_sum", sign_in_a_sum)
    parser.linkify = Links(options={"fuzzy_link": False, "fuzzy_email": False})
