"""The markups that a forum takes, and a post's Markdown in each of them."""

import re

from markdown_it.tree import SyntaxTreeNode

from campaign.text.density import TooDenseError, allowance
from campaign.text.markdown import PARSER


class PlainText:
    """The base class of markups. All user text must pass through `text` or `code`, where subclasses escape it."""

    line_break = "\n"

    def text(self, text: str) -> str:
        return text

    def bold(self, inner: str) -> str:
        return inner

    def italic(self, inner: str) -> str:
        return inner

    def quote(self, inner: str) -> str:
        return "\n".join(f"> {line}" for line in inner.splitlines())

    def code(self, text: str, *, block: bool) -> str:
        return text

    def from_markdown(self, text: str) -> str:
        try:
            return self._blocks(SyntaxTreeNode(PARSER.parse(text, {"allowance": allowance(text)})))
        except (TooDenseError, RecursionError):  # `maxNesting` does not bound emphasis
            return self.text(text).replace("\n", self.line_break)

    def _blocks(self, node: SyntaxTreeNode, between: str = "\n\n") -> str:
        return between.join(map(self._convert, node.children))

    def _convert(self, node: SyntaxTreeNode) -> str:
        match node.type:
            case "text":
                return self.text(node.content)
            case "softbreak" | "hardbreak":
                return self.line_break
            case "code_inline" | "code_block" | "fence":
                return self.code(node.content.rstrip("\n"), block=node.block)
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
        inner = self._blocks(node, "")
        if node.type == "link" and node.info != "auto":
            return f"{inner} ({self.text(str(node.attrs['href']))})"
        style = {"strong": self.bold, "heading": self.bold, "em": self.italic}.get(node.type)
        return style(inner) if style and inner else inner


class BBCode(PlainText):
    """Only the tags that all forums share."""

    def text(self, text: str) -> str:
        # BBCode has no escaping, and some forums accept HTML too, so brackets are replaced by full-width ones.
        return re.sub(r"<(?![\s\d=])", "＜", text).replace("[", "［").replace("]", "］")

    def bold(self, inner: str) -> str:
        return f"[b]{inner}[/b]"

    def italic(self, inner: str) -> str:
        return f"[i]{inner}[/i]"

    def quote(self, inner: str) -> str:
        return f"[quote]{inner}[/quote]"

    def code(self, text: str, *, block: bool) -> str:
        return f"[code]{self.text(text)}[/code]" if block else self.text(text)


class Markdown(PlainText):
    line_break = "  \n"

    def text(self, text: str) -> str:
        for mark in "\\`*_[]#|~":
            text = text.replace(mark, f"\\{mark}")
        text = re.sub(r"^(?:\d+(?=[.)])|(?=[-+=]))", lambda start: f"{start[0]}\\", text, flags=re.MULTILINE)
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")

    def bold(self, inner: str) -> str:
        return f"**{inner}**"

    def italic(self, inner: str) -> str:
        return f"*{inner}*"

    def code(self, text: str, *, block: bool) -> str:
        return self.text(text).replace("\n", self.line_break)


MARKUPS = {"bbcode": BBCode(), "markdown": Markdown(), "text": PlainText()}
