"""Many open pages that poll, and redraw when they are told to, while commands keep coming."""

import json
import random
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from benchmarks.client import Client, pulse_of

POLL_EVERY = 5
COMMANDS_A_SECOND = 10
SECONDS = 30


@dataclass
class OpenPage:
    client: Client
    campaign: str
    character: str
    pulse: str = ""

    @property
    def url(self) -> str:
        return f"/campaigns/{self.campaign}/characters/{self.character}/"

    def draw(self) -> None:
        self.pulse = pulse_of(self.client.get(self.url))

    def poll(self) -> None:
        if self.client.request("GET", self.pulse)[0] != 204:
            self.draw()

    def roll(self) -> None:
        command = json.dumps({"type": "check", "character": self.character, "stat": "agility", "difficulty": 1})
        self.pulse = pulse_of(self.client.submit(f"/campaigns/{self.campaign}/do/", self.url, command=command))


def run(pages: list[OpenPage]) -> tuple[list[float], int]:
    """Each command's time, counted from when it was due, and the number of requests that failed."""
    chance, start = random.Random(1), time.perf_counter() + 1
    times: list[float] = []
    errors: list[Exception] = []
    rolls = [
        (start + number / COMMANDS_A_SECOND, chance.choice(pages)) for number in range(SECONDS * COMMANDS_A_SECOND)
    ]

    def live(page: OpenPage, offset: float) -> None:
        plan: list[tuple[float, Callable[[], None]]] = [(due, page.roll) for due, roller in rolls if roller is page]
        plan += [(start + offset + second, page.poll) for second in range(0, SECONDS, POLL_EVERY)]
        for due, act in sorted(plan, key=lambda step: step[0]):
            time.sleep(max(due - time.perf_counter(), 0))
            try:
                act()
            except (OSError, RuntimeError) as error:
                errors.append(error)
            if act == page.roll:
                times.append(time.perf_counter() - due)

    threads = [threading.Thread(target=partial(live, page, chance.uniform(0, POLL_EVERY))) for page in pages]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    return times, len(errors)
