"""The geometry of two pictures, which templates/campaign/charts.html draws as SVG."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

from rules.core.state import Health

LEFT, RIGHT, TOP, BOTTOM = 28, 312, 10, 110


def height(value: float, top: float) -> str:
    # A string, as a template would localise a float with a decimal comma.
    return f"{BOTTOM - (BOTTOM - TOP) * value / top:.1f}"


class Series(NamedTuple):
    name: str
    points: str
    last: tuple[str, str]
    now: int
    lowest: int


@dataclass(frozen=True)
class HealthChart:
    series: list[Series]
    top: int
    first: int
    last: int


def health_chart(history: Sequence[tuple[int, Health]]) -> HealthChart:
    first, last = history[0][0], history[-1][0]
    top = max(1, *(most for _turn, health in history for _left, most in health.values()))
    series = []
    for name in history[-1][1]:
        values = [(turn, health[name][0]) for turn, health in history if name in health]
        points = [
            (f"{RIGHT - (RIGHT - LEFT) * (last - turn) / max(last - first, 1):.1f}", height(left, top))
            for turn, left in values
        ]
        lowest = min(left for _turn, left in values)
        series.append(Series(name, " ".join(map(",".join, points)), points[-1], values[-1][1], lowest))
    return HealthChart(series, top, first, last)


class Bar(NamedTuple):
    face: int
    times: int
    x: int
    y: str
    height: str


@dataclass(frozen=True)
class DiceChart:
    bars: list[Bar]
    dice: int
    expected: float
    line: str
    band: tuple[str, str]  # its top, and its height
    unusual: bool


def dice_chart(tally: Counter[int], faces: Sequence[int]) -> DiceChart:
    """The band is two standard deviations each way: fair dice put about 19 bars in 20 inside it."""
    dice, chance = tally.total(), 1 / len(faces)
    expected, spread = dice * chance, 2 * sqrt(dice * chance * (1 - chance))
    top = max(*tally.values(), expected + spread) * 1.12
    step, rise = (RIGHT - LEFT) / len(faces), (BOTTOM - TOP) / top
    bars = [
        Bar(
            face, tally[face], round(LEFT + step * (place + 0.5)), height(tally[face], top), f"{tally[face] * rise:.1f}"
        )
        for place, face in enumerate(faces)
    ]
    band = height(expected + spread, top), f"{(expected + spread - max(expected - spread, 0)) * rise:.1f}"
    unusual = any(abs(tally[face] - expected) > spread for face in faces)
    return DiceChart(bars, dice, expected, height(expected, top), band, unusual)
