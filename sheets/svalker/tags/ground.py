"""Squares and the map."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaign.games.svalker.wording import terms
from campaign.games.svalker.wording.game import WORDING
from campaign.wording.refusals import refusal_text
from rules.core.schema import Json
from rules.svalker.map import grid
from rules.svalker.map.view import PlaceView, Position, SquareView, UnknownSquare
from rules.svalker.view import Sheet

register = template.Library()


@register.filter
def point(place: PlaceView | Position) -> grid.Point | None:
    return (place.x, place.y) if isinstance(place, Position) else None


@register.filter
def place_name(square: SquareView) -> str:
    if isinstance(square, UnknownSquare):
        return f"{square.label} · " + _("unknown")
    return " · ".join(filter(None, [square.label, square.name, str(terms.TERRAINS[square.terrain])]))


@register.filter
def flip(square: SquareView) -> Json:
    flipped = {"x": square.x, "y": square.y, "open": not square.open}
    return {"type": "set_squares", "squares": [flipped], "add_missing": False}


@register.filter
def swatch(terrain: str) -> SafeString:
    return format_html('<svg viewBox="0 0 48 48" aria-hidden="true"><use href="#map-{}"/></svg>', terrain)


@register.simple_tag
def out_of_reach(sheet: Sheet, square: SquareView, steps: int | None) -> str:
    if sheet.square is None:
        return _("%(name)s is not on the map yet.") % {"name": sheet.name}
    if not square.open:
        return _("To scout it, first get to a square that shares a side with it.")
    facts = {"square": square.label, "steps": steps, "speed": sheet.speed}
    return refusal_text("too_far", "" if steps else "no_way", facts, WORDING)


register.filter("label", grid.label)
