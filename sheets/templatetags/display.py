"""Small things that any page may show."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.wording import lines

register = template.Library()
register.filter("signed", lines.signed)

MOST_PIPS = 12


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>', name)


@register.inclusion_tag("components/pips.html")
def pips(value: int, maximum: int, warn_from: int = 0) -> dict[str, Any]:
    """A row of pips, or a bar if there would be too many. Decorative: the number is always shown beside it."""
    if (count := max(value, maximum)) > MOST_PIPS:
        return {"pips": None, "value": value, "maximum": maximum}
    styles = [("on" if place <= value else "off") + " warn" * (0 < warn_from <= place) for place in range(1, count + 1)]
    return {"pips": styles}


@register.filter
def percent(chance: float) -> str:
    """Never rounds to 0% or 100%: those are only for the impossible and the certain."""
    whole = round(chance * 100)
    if whole == 0 and chance > 0:
        return "<1%"
    return ">99%" if whole == 100 and chance < 1 else f"{whole}%"


@register.filter
def pairs(mapping: Mapping[str, Any]) -> Iterable[tuple[str, Any]]:
    """`mapping.items()`, for keys that users choose: in a template, a key called `items` would hide the method."""
    return mapping.items()
