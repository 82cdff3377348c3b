"""The markups that a forum takes, and a post's text in each of them."""

import re
from itertools import groupby
from urllib.parse import quote, unquote

from markdown_it.tree import SyntaxTreeNode

from campaign.text.density import TooDenseError
from campaign.text.markdown import may_have_spoiler, parse


def without_html(text: str) -> str:
    """Some forums take HTML, and no escape works on all of them."""
    return re.sub(r"<(?![\s\d=])", "＜", text)


def without_pings(text: str) -> str:
    """An invisible space keeps `@everyone` and `<@123>` from calling anybody."""
    return re.sub(r"@(?=everyone|here)|(?<!\w)@(?=\S)", "@\u200b", text)


class PlainText:
    """The base class of markups. All user text must pass through `text` or `code`, where subclasses escape it."""

    line_break = "\n"
    # By the parser's name for each style. Plain text marks the two that change what a sentence says.
    styles = {"s": ("~~", "~~"), "spoiler": ("||", "||")}

    def text(self, text: str) -> str:
        return text

    def styled(self, style: str, inner: str) -> str:
        """Spaces stay outside the marks, where Markdown needs them."""
        start, end = self.styles.get(style, ("", ""))
        return inner.replace(core, start + core + end, 1) if (core := inner.strip()) else inner

    def bold(self, inner: str) -> str:
        return self.styled("strong", inner)

    def italic(self, inner: str) -> str:
        return self.styled("em", inner)

    def quote(self, inner: str) -> str:
        return "\n".join(f"> {line}" for line in inner.splitlines())

    def code(self, text: str) -> str:
        return text

    def link(self, address: str, label: str) -> str:
        return f"{label} ({self.text(address)})"

    def from_markdown(self, text: str, *, classic: bool = False) -> str:
        try:
            return self._blocks(SyntaxTreeNode(parse(text, classic=classic)))
        except (TooDenseError, RecursionError):  # `maxNesting` does not bound emphasis
            whole = self.text(text).replace("\n", self.line_break)
            return self.styled("spoiler", whole) if may_have_spoiler(text, classic=classic) else whole

    def _blocks(self, node: SyntaxTreeNode, between: str = "\n\n") -> str:
        return between.join(self._convert(child).strip() for child in node.children)

    def _inline(self, node: SyntaxTreeNode) -> str:
        """Neighbouring texts are escaped as one, so that no tag can be pieced together from them."""
        runs = groupby(node.children, lambda child: child.type in ("text", "code_inline", "title", "picture"))
        return "".join(
            self.text("".join(child.content for child in run)) if is_text else "".join(map(self._convert, run))
            for is_text, run in runs
        )

    def _convert(self, node: SyntaxTreeNode) -> str:
        match node.type:
            case "softbreak" | "hardbreak":
                return self.line_break
            case "code_block" | "fence":
                return self.code(node.content.rstrip("\n"))
            case "hr":
                return "— — —"
            case "blockquote":
                return self.quote(self._blocks(node))
            case "bullet_list" | "ordered_list":
                first = int(node.attrs.get("start", 1))
                return self.line_break.join(
                    (f"{number}) " if node.type == "ordered_list" else "• ") + self._blocks(item, self.line_break)
                    for number, item in enumerate(node.children, first)
                )
            case "table" | "thead" | "tbody" | "tr":
                return self._blocks(node, " · " if node.type == "tr" else self.line_break)
            case "link":
                address = str(node.attrs["href"])
                typed = "".join(child.content for child in node.children)
                is_bare = node.info == "auto" or unquote(typed) == unquote(address)
                return self.text(typed) if is_bare else self.link(address, self._inline(node))
        return self.styled("strong" if node.type == "heading" else node.type, self._inline(node))


class BBCode(PlainText):
    """Only the tags that nearly all forums share."""

    styles = {
        style: (f"[{tag}]", f"[/{tag}]")
        for style, tag in {"strong": "b", "em": "i", "u": "u", "s": "s", "spoiler": "spoiler"}.items()
    }
    # Every closing tag, every tag with a value, and the opening tags that forums commonly know.
    TAG = re.compile(
        r"""\[(?=/\w|\w+=|(?:[bius*]|h\d|[bht]r|t[dh]|url|img|code|quote|spoiler|hide|private|list|li|table|color|size
        |font|left|right|center|align|indent|sub|sup|email|video|youtube|media|html|noparse|user|you)(?![^\]\s]))
        ([^\[\]]*)(]?)""",
        re.IGNORECASE | re.VERBOSE,
    )

    def text(self, text: str) -> str:
        # BBCode has no escaping, so a tag's brackets become full-width ones.
        return self.TAG.sub(lambda tag: f"［{tag[1]}{tag[2] and '］'}", without_html(text))

    def quote(self, inner: str) -> str:
        return f"[quote]{inner}[/quote]"

    def code(self, text: str) -> str:
        return f"[code]{self.text(text)}[/code]"

    def link(self, address: str, label: str) -> str:
        return f"[url={address}]{label}[/url]"  # the parser has encoded the address's brackets


class Markdown(PlainText):
    """As both Discord and CommonMark read it. Discord knows no entities, and no escapes inside an address."""

    line_break = "  \n"
    styles = PlainText.styles | {"strong": ("**", "**"), "em": ("*", "*"), "u": ("__", "__")}
    ADDRESS = re.compile(r"(https?://[^\s<>]*[^\s<>.,;:!?»”\"'])")
    MARK = re.compile(r"[\\`*_\[\]#|~<>]|&(?=#?\w+;)")

    def text(self, text: str) -> str:
        pieces = self.ADDRESS.split(text)
        pieces[::2] = map(self._escaped, pieces[::2])
        pieces[1::2] = (f"<{self._without_ping(address)}>" for address in pieces[1::2])
        return re.sub(r"^(?:\d+(?=[.)])|(?=[-+=]))", lambda start: f"{start[0]}\\", "".join(pieces), flags=re.MULTILINE)

    def _escaped(self, text: str) -> str:
        text = without_html(text)
        return without_pings(self.MARK.sub(r"\\\g<0>", text))

    def _without_ping(self, address: str) -> str:
        return re.sub("@(?=everyone|here)", "%40", address)

    def code(self, text: str) -> str:
        return self.text(text).replace("\n", self.line_break)

    def link(self, address: str, label: str) -> str:
        return f"[{label}]({re.sub('[()]', lambda bracket: quote(bracket[0]), self._without_ping(address))})"


MARKUPS = {"bbcode": BBCode(), "markdown": Markdown(), "text": PlainText()}
