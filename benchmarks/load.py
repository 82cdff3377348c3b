"""Many open pages that wait for news, and redraw when it comes, while commands keep coming."""

import gc
import json
import random
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from http.client import HTTPException

from benchmarks.client import Client, pulse_of

COMMANDS_A_SECOND = 10
SECONDS = 30
SETTLING = 5  # seconds, over which the pages begin to wait


@dataclass
class OpenPage:
    """A browser has one connection that waits, and another for what its reader presses."""

    listener: Client
    presser: Client
    campaign: str
    character: str
    shown: bytes = b""

    @property
    def pulse(self) -> str:
        return pulse_of(self.shown)

    @property
    def url(self) -> str:
        return f"/campaigns/{self.campaign}/characters/{self.character}/"

    def draw(self) -> None:
        self.shown = self.listener.redraw(self.url, self.shown)

    def wait_for_news(self) -> bool:
        asked = self.pulse
        return self.listener.request("GET", asked)[0] == 205 and asked == self.pulse

    def roll(self) -> None:
        command = json.dumps({"type": "check", "character": self.character, "stat": "agility", "difficulty": 1})
        self.shown = self.presser.submit(f"/campaigns/{self.campaign}/do/", self.url, command=command)


@dataclass
class Outcome:
    commands: list[float]  # each one's time, counted from when it was due
    arrivals: list[float]  # from a roll's being due until another's page showed it
    errors: list[Exception]


def run(pages: list[OpenPage]) -> Outcome:
    gc.freeze()  # or this client's own pauses would count against the server
    chance, start, over = random.Random(1), time.perf_counter() + SETTLING + 2, threading.Event()
    outcome = Outcome([], [], [])
    unseen_since: dict[int, float] = {}

    def stay_open(page: OpenPage, delay: float) -> None:
        while not over.wait(delay):
            delay = 0.5  # as the page's script has it
            try:
                if page.wait_for_news():
                    due = unseen_since.pop(id(page), None)
                    page.draw()
                    outcome.arrivals += [time.perf_counter() - due] if due else []
            except (OSError, HTTPException, RuntimeError) as error:
                outcome.errors += [] if over.is_set() else [error]

    def roll(due: float, page: OpenPage) -> None:
        try:
            page.roll()
        except (OSError, HTTPException, RuntimeError) as error:
            outcome.errors.append(error)
        outcome.commands.append(time.perf_counter() - due)

    for page in pages:
        threading.Thread(target=stay_open, args=[page, chance.uniform(0, SETTLING)], daemon=True).start()
    with ThreadPoolExecutor(100) as pool:
        for number, page in enumerate(chance.sample(pages, SECONDS * COMMANDS_A_SECOND)):
            due = start + number / COMMANDS_A_SECOND
            others = [id(other) for other in pages if other.campaign == page.campaign and other is not page]
            time.sleep(max(due - time.perf_counter(), 0))
            unseen_since |= {other: unseen_since.get(other, due) for other in others}
            unseen_since.pop(id(page), None)
            pool.submit(roll, due, page)
    over.set()
    for page in pages:
        page.listener.is_closed = True
        with suppress(AttributeError, OSError):
            page.listener.connection.sock.shutdown(socket.SHUT_RDWR)
    return outcome
