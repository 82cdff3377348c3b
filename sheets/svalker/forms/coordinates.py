"""Squares as people type them: `C4`, `c 4`, `B2:D5, F7`."""

import re
from collections.abc import Sequence
from itertools import product
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from rules.svalker.map import grid
from rules.svalker.map.view import Position
from sheets.forms.fields import MINUSES, tidy

# On a Russian keyboard, people type the letter that looks the same.
LOOKALIKES = str.maketrans("АВСЕНКМОРТХУ", "ABCEHKMOPTXY")
LABEL = r"([A-Z]{1,2})\s*([1-9][0-9]?)"
SPAN = re.compile(rf"{LABEL}(?:\s*[:-]\s*{LABEL})?(?![0-9])[\s,;]*")


def locate(index: int, period: int, extent: range) -> int:
    """Labels wrap around. Returns `index` if the map can stretch that far, or else the nearest with the same label."""
    if max(index + 1, extent.stop) - min(index, extent.start) <= grid.MAX_SIDE:
        return index
    middle = extent[len(extent) // 2]
    return middle + (index - middle + period // 2) % period - period // 2


def parse(text: str, squares: Sequence[Position]) -> list[grid.Point]:
    columns, rows = grid.bounds([(square.x, square.y) for square in squares] or [(0, 0)])

    def point(column: str, row: str) -> grid.Point:
        x = locate(grid.COLUMNS.index(column), len(grid.COLUMNS), columns)
        return x, locate(int(row) - 1, grid.ROWS, rows)

    rest = tidy(text).upper().translate(LOOKALIKES).translate(MINUSES)
    points: dict[grid.Point, None] = {}
    while rest:
        if not (span := SPAN.match(rest)):
            message = _("“%(text)s” is not a square. Type one like C4, or a block like B2:D5.")
            raise forms.ValidationError(message, "invalid", {"text": rest.split()[0][:20]})
        corners = point(span[1], span[2]), point(span[3] or span[1], span[4] or span[2])
        sides = [range(min(pair), max(pair) + 1) for pair in zip(*corners, strict=True)]
        points |= dict.fromkeys((x, y) for y, x in product(sides[1], sides[0]))
        if len(points) > grid.MAX_SIDE**2:
            raise forms.ValidationError(_("That is more squares than a map can have."))
        rest = rest[span.end() :]
    return list(points)


class SquaresField(forms.Field):
    def __init__(self, squares: Sequence[Position], **options: Any) -> None:
        super().__init__(**options)
        self.squares = squares

    def to_python(self, value: Any) -> Any:
        return parse(value or "", self.squares)


class SquareField(SquaresField):
    def to_python(self, value: Any) -> grid.Point | None:
        points: list[grid.Point] = super().to_python(value)
        if len(points) > 1:
            raise forms.ValidationError(_("Name one square."))
        return points[0] if points else None
