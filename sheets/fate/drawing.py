"""A conflict's zones as a column, with the links that are not plain as lines in lanes on either side."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from rules.fate.conflict.zones import Fighter, Link
from rules.fate.view import ConflictView
from sheets.fate.links import PLAIN, exceptions, plain_of

MOST_LANES = 5  # more would crowd the zones off a phone, and each zone lists its links anyway


class Span(NamedTuple):
    """The links between two zones, which are given by their places in the column."""

    upper: int
    lower: int
    heads: set[int]

    def piece(self, row: int) -> str:
        end = "upper" if row == self.upper else "lower" if row == self.lower else "middle"
        return f"{end} head" if row in self.heads else end


@dataclass(frozen=True)
class Zone:
    name: str
    description: str
    fighters: list[Fighter]
    exits: list[Link]
    # A CSS class for each lane.
    ways: list[str]
    shots: list[str]


def lanes_of(zones: list[str], links: Iterable[Link]) -> list[list[Span]]:
    spans: dict[tuple[int, int], Span] = {}
    for link in links:
        upper, lower = sorted([zones.index(link.start), zones.index(link.to)])
        spans.setdefault((upper, lower), Span(upper, lower, set())).heads.add(zones.index(link.to))
    lanes: list[list[Span]] = []
    for span in sorted(spans.values(), key=lambda span: (span.lower - span.upper, span.upper)):
        free = (lane for lane in lanes if all(other.lower < span.upper or span.lower < other.upper for other in lane))
        if (lane := next(free, None)) is None:
            lanes.append(lane := [])
        lane.append(span)
    return lanes


def pieces(lanes: list[list[Span]], row: int) -> list[str]:
    return [next((span.piece(row) for span in lane if span.upper <= row <= span.lower), "") for lane in lanes]


def draw(conflict: ConflictView) -> list[Zone]:
    links, plain = list(exceptions(conflict)), PLAIN[plain_of(conflict)]
    ways = lanes_of(conflict.zones, (link for link in links if link.move and link.move != plain.move))
    shots = lanes_of(conflict.zones, (link for link in links if link.shoot and not plain.shoot))
    if len(ways) + len(shots) > MOST_LANES:
        ways = shots = []
    return [
        Zone(
            name=name,
            description=conflict.descriptions.get(name, ""),
            fighters=[fighter for fighter in conflict.fighters if fighter.zone == name],
            exits=[link for link in links if link.start == name],
            ways=pieces(ways, row)[::-1],
            shots=pieces(shots, row),
        )
        for row, name in enumerate(conflict.zones)
    ]
