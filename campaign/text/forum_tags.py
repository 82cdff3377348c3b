"""What people bring from forums and chats: BBCode's common tags, and spoilers between double bars.

A tag may close paragraphs later, or out of order. So each is first read as a `forum_tag` token, and then they are
paired over the whole text. One that has no pair is text.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from campaign.text.density import spend

# By the forum's name for each: its token's type, and its element.
STYLES = {"b": ("strong", "strong"), "i": ("em", "em"), "u": ("u", "u"), "s": ("s", "s"), "spoiler": ("spoiler", "")}
TAG = re.compile(
    r"""\|\||\[(?P<closes>/)?(?P<name>[bius](?=])|quote|spoiler)
    (?:=(?:"(?P<quoted>[^"\]\n]{0,100})"[^\]\n]{0,100}|(?P<title>[^\]\n]{0,100})))?]""",
    re.IGNORECASE | re.VERBOSE,
)
LINK = re.compile(r"""\[url(?:=["']?(?P<address>[^\s"'\]]{1,2000})["']?)?](?P<label>.{1,2000}?)\[/url]""", re.I | re.S)
# Not `[[Hidden Valley]]`, nor `[hidden door](https://…)`.
HIDING_TAG = re.compile(r"(?<![\\\[])\[(private|hide|hidden|приват)(?=[\]\s=])(?![^\]\n]{0,300}]\()", re.IGNORECASE)
DEEPEST_QUOTE = 8
QUOTE, BOLD = Token("blockquote_open", "blockquote", 1, block=True), Token("strong_open", "strong", 1)
BREAKS = ("softbreak", "hardbreak")


def read_tag(state: StateInline, silent: bool) -> bool:
    if silent or not (tag := TAG.match(state.src, state.pos, state.posMax)):
        return False
    token = state.push("forum_tag", "", 0)
    token.content, token.info = tag[0], (tag["name"] or "spoiler").lower()
    token.meta = {"closes": bool(tag["closes"]), "title": tag["quoted"] or tag["title"]}
    state.pos = tag.end()
    return True


def read_link(state: StateInline, silent: bool) -> bool:
    if silent or state.linkLevel or not (link := LINK.match(state.src, state.pos, state.posMax)):
        return False
    address = (link["address"] or link["label"]).strip()
    address = state.md.normalizeLink(f"https://{address}" if re.match(r"[\w-]+\.\w", address) else address)
    if not state.md.validateLink(address):
        return False
    state.push("link_open", "a", 1).attrs = {"href": address}
    if link["address"]:
        end, (state.pos, state.posMax) = state.posMax, link.span("label")
        state.linkLevel += 1
        state.md.inline.tokenize(state)
        state.linkLevel -= 1
        state.posMax = end
    else:
        state.push("text", "", 0).content = link["label"]
    state.push("link_close", "a", -1)
    state.pos = link.end()
    return True


def pair(inlines: list[Token]) -> None:
    """Sets `nesting` on each tag that has a pair. A quote is a block, so it cannot begin in a list or a table."""
    opened: dict[str, list[Token]] = defaultdict(list)
    for inline in inlines:
        for tag in inline.children or ():
            if tag.type != "forum_tag" or (tag.info == "quote" and inline.level > 1 and not tag.meta["closes"]):
                continue
            tag.markup = tag.content if tag.content == "||" else tag.info
            stack = opened[tag.markup]
            if stack and (tag.meta["closes"] or tag.markup == "||"):
                stack.pop().nesting, tag.nesting = 1, -1
            elif not tag.meta["closes"] and len(stack) < DEEPEST_QUOTE:
                stack.append(tag)


def text(content: str) -> Token:
    return Token("text", "", 0, content=content)


def closing(opening: Token) -> Token:
    return Token(opening.type.replace("_open", "_close"), opening.tag, -1, markup=opening.markup, block=opening.block)


def styled(inline: Token, depth: dict[str, int]) -> Iterator[Token]:
    """Turns each tag into an ordinary token. `depth` counts the open styles, as one inside itself adds nothing."""
    for token in inline.children or ():
        if token.type != "forum_tag" or (token.nesting and token.info == "quote"):
            yield token
        elif not token.nesting:
            yield text(token.content)
        else:
            depth[token.info] += token.nesting
            kind, element = STYLES[token.info]
            opening = Token(f"{kind}_open", element, 1, markup="forum")
            if token.nesting > 0 and token.meta["title"]:
                yield text(f"{token.meta['title']}: ")
            if depth[token.info] == max(token.nesting, 0):
                yield opening if token.nesting > 0 else closing(opening)


def well_nested(state: StateCore, tokens: list[Token], opened: list[Token]) -> list[Token]:
    """Closes and reopens what overlaps. `opened` has what the last paragraph left open, and is updated."""
    result = list(opened)
    for token in tokens:
        inner = []
        if token.nesting > 0:
            opened.append(token)
        elif token.nesting < 0:
            while ((top := opened.pop()).tag, top.markup) != (token.tag, token.markup):
                inner.append(top)
        result += [*map(closing, inner), token, *reversed(inner)]
        opened += reversed(inner)
        spend(state.env, 2 * len(inner))
    spend(state.env, 2 * len(opened))
    return result + [closing(token) for token in reversed(opened)]


def trimmed(tokens: list[Token]) -> list[Token]:
    """Without the line breaks that stood beside a tag on a line of its own."""
    content = [place for place, token in enumerate(tokens) if not token.nesting and token.content.strip()]
    if not content:
        return [token for token in tokens if token.nesting]
    return [each for place, each in enumerate(tokens) if content[0] < place < content[-1] or each.type not in BREAKS]


def paragraph(children: list[Token], element: str = "p") -> list[Token]:
    start = Token("paragraph_open" if element == "p" else "heading_open", element, 1, block=True)
    return [start, Token("inline", "", 0, children=children), closing(start)]


def cut_at_quotes(state: StateCore, tokens: list[Token], opened: list[Token], element: str) -> Iterator[Token]:
    """The blocks that one paragraph or heading becomes."""
    part: list[Token] = []
    for token in [*tokens, None]:
        if token and token.type != "forum_tag":
            part.append(token)
            continue
        children, part = well_nested(state, trimmed(part), opened), []
        if any(child.content.strip() for child in children):
            yield from paragraph(children, element)
        if token:
            yield QUOTE if token.nesting > 0 else closing(QUOTE)
            if token.nesting > 0 and token.meta["title"]:
                yield from paragraph([BOLD, text(f"{token.meta['title']}:"), closing(BOLD)])


def apply_tags(state: StateCore) -> None:
    inlines = [token for token in state.tokens if token.type == "inline"]
    if not any(child.type == "forum_tag" for inline in inlines for child in inline.children or ()):
        return
    pair(inlines)
    depth: dict[str, int] = defaultdict(int)
    opened: list[Token] = []
    result: list[Token] = []
    quotes_ended = 0  # inside a list or a table, and so to be closed after it
    tokens = iter(state.tokens)
    for token in tokens:
        if token.type in ("paragraph_open", "heading_open") and token.level == 0:
            inline, _end = next(tokens), next(tokens)
            result += cut_at_quotes(state, list(styled(inline, depth)), opened, token.tag)
            continue
        if token.type == "inline":
            children = list(styled(token, depth))
            quotes_ended += sum(child.type == "forum_tag" for child in children)
            token.children = well_nested(state, [child for child in children if child.type != "forum_tag"], opened)
        elif token.type == "fence" and depth["spoiler"]:
            start = Token("spoiler_open", "", 1)
            children = [start, Token("code_inline", "code", 0, content=token.content), closing(start)]
            token = Token("inline", "", 0, children=children)
        result.append(token)
        if token.nesting < 0 and token.level == 0:
            result += [closing(QUOTE)] * quotes_ended
            quotes_ended = 0
    state.tokens = result


def forum_tags(parser: MarkdownIt) -> None:
    parser.inline.add_terminator_char("|")
    parser.inline.ruler.before("link", "forum_link", read_link)
    parser.inline.ruler.before("link", "forum_tag", read_tag)
    parser.core.ruler.after("inline", "forum_tags", apply_tags)
