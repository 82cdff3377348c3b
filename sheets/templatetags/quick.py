"""Two of Django's own tags, with memories. A sheet has a hundred of them, and each says the same every time."""

from functools import lru_cache
from typing import Any

from django import template
from django.template.base import Parser, Token
from django.templatetags import i18n
from django.urls import reverse
from django.utils.translation import get_language

register = template.Library()


@register.simple_tag
@lru_cache(maxsize=4096)
def url(name: str, *arguments: Any) -> str:
    return reverse(name, args=arguments)


class Remembered(template.Node):
    def __init__(self, node: template.Node) -> None:
        self.node = node
        self.by_language: dict[str | None, str] = {}

    def render(self, context: template.Context) -> str:
        # Each look at the active language costs as much as a tag, so a page takes one.
        page: dict[Any, Any] = context.render_context.dicts[0]
        language = page.get("language") or page.setdefault("language", get_language())
        if language not in self.by_language:
            self.by_language[language] = self.node.render(context)
        return self.by_language[language]


@register.tag
def translate(parser: Parser, token: Token) -> template.Node:
    node: template.Node = i18n.do_translate(parser, token)
    _tag, *arguments = token.split_contents()
    is_constant = len(arguments) == 1 and arguments[0][0] == arguments[0][-1] in "\"'"
    return Remembered(node) if is_constant else node
