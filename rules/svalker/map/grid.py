"""Positions on the map, and the names that people call them by."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product
from string import ascii_uppercase, digits
from typing import Annotated

from pydantic import Field

MAX_SIDE = 64
EDGE = 1000

Coordinate = Annotated[int, Field(ge=-EDGE, le=EDGE)]
Point = tuple[Coordinate, Coordinate]

# Labels wrap around (A follows ZZ, 1 follows 99), so that a map can grow north and west without renaming a square.
COLUMNS = [*ascii_uppercase, *(first + second for first in ascii_uppercase for second in ascii_uppercase)]
ROWS = 99


def label(point: Point) -> str:
    x, y = point
    return f"{COLUMNS[x % len(COLUMNS)]}{y % ROWS + 1}"


def labelled(name: str) -> list[Point]:
    """All the points that have this label. A map is small enough to hold at most one of them."""
    column = name.rstrip(digits)
    xs = [x for x in range(-EDGE, EDGE + 1) if COLUMNS[x % len(COLUMNS)] == column]
    ys = [y for y in range(-EDGE, EDGE + 1) if str(y % ROWS + 1) == name.removeprefix(column)]
    return list(product(xs, ys))


def key(point: Point) -> str:
    return f"{point[0]},{point[1]}"


def sides(point: Point) -> list[Point]:
    x, y = point
    return [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]


def within(point: Point, steps: int) -> Iterator[Point]:
    x, y = point
    for across in range(-steps, steps + 1):
        left = steps - abs(across)
        yield from ((x + across, y + down) for down in range(-left, left + 1))


def bounds(points: Iterable[Point]) -> tuple[range, range]:
    xs, ys = zip(*points, strict=True)
    return range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)


def distances(
    start: Point, passable: Callable[[Point], bool], limit: int | None = None, until: Point | None = None
) -> dict[Point, int]:
    found, edge, steps = {start: 0}, [start], 0
    while edge and steps != limit and until not in found:
        steps += 1
        edge = list(
            filter(passable, dict.fromkeys(side for point in edge for side in sides(point) if side not in found))
        )
        found |= dict.fromkeys(edge, steps)
    return found
