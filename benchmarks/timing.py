"""What the parts of the benchmark share."""

import json
import sys
import time
from collections.abc import Callable
from statistics import median
from typing import Any, NamedTuple

from benchmarks.client import Client

WARM_UP, RUN = 3, 10


class Row(NamedTuple):
    what: str
    measured: str
    target: str
    met: bool


class Step(NamedTuple):
    """`after` puts the game back as it was, and is not timed."""

    act: Callable[[], object]
    after: Callable[[], object] = lambda: None


def progress(text: str) -> None:
    print(f"  {text}…", file=sys.stderr, flush=True)


def timed(act: Callable[[], object]) -> float:
    start = time.perf_counter()
    act()
    return time.perf_counter() - start


def medians(steps: dict[str, Step], rounds: int = 10) -> dict[str, float]:
    """The steps take turns, so that a slow moment of the machine falls on all of them.

    Each turn is a run of the same step: a small request straight after a large one is twice as slow, which would
    raise the floor, and flatter everything else.
    """
    times: dict[str, list[float]] = {name: [] for name in steps}
    for _ in range(rounds):
        for name, step in steps.items():
            run = []
            for _ in range(WARM_UP + RUN):
                run.append(timed(step.act))
                step.after()
            times[name] += run[WARM_UP:]
    return {name: median(values) for name, values in times.items()}


class Table:
    """A campaign, with its GM and one player at their screens."""

    def __init__(self, key: str, gm: Client, player: Client) -> None:
        self.key, self.gm, self.player, self.base = key, gm, player, f"/campaigns/{key}/"
        state = gm.api(f"campaigns/{key}/state/")
        self.party, self.turn = [character["id"] for character in state["characters"]], state["turn"]
        self.sheet = f"{self.base}characters/{self.party[0]}/"

    def send(self, kind: str, /, **fields: Any) -> Any:
        return self.gm.api(f"campaigns/{self.key}/commands/", {"type": kind, **fields})

    def page(self, path: str) -> Step:
        return Step(lambda: self.player.get(path))

    def roll(self) -> Step:
        hunt = json.dumps({"type": "hunt", "character": self.party[0], "turn": self.turn})
        return Step(
            lambda: self.player.submit(f"{self.base}do/", self.sheet, command=hunt),
            lambda: self.send("adjust", character=self.party[0], fatigue=0, actions_left=3),
        )

    def end_day(self) -> Step:
        path = f"{self.base}do/end_turn/"
        return Step(lambda: self.gm.submit(path, path, turn=self.turn), lambda: self.send("undo"))
