"""Each kind of request has threads of its own, so that a queue of one kind holds up no other."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import product
from typing import ParamSpec, TypeVar

from django.http import HttpRequest
from django.urls import ResolverMatch

P = ParamSpec("P")
T = TypeVar("T")

# By method and route. Their duration grows with the size of the campaign.
LONG_JOBS = {
    *product(("GET", "HEAD"), ("export", "chronicle", "api:export", "api:chronicle")),
    *product(("POST",), ("import", "delete", "api:import")),
    ("DELETE", "api:campaign"),
}
FORECASTS = {"api:forecast", "fight_ahead", "week_ahead"}  # each takes a few seconds of CPU
MUST_WAIT = "turnkeeper.must_wait"  # key in `request.META`: show the waiting page instead of doing the job
QUEUED = "queued"  # query parameter: the browser has seen the waiting page, and now joins the queue


class Lane:
    def __init__(self, name: str, threads: int) -> None:
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self.jobs = 0  # running or queued
        self.idle = asyncio.Event()
        self.idle.set()

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        self.jobs += 1
        self.idle.clear()
        try:
            return await asyncio.wrap_future(self._threads.submit(job, *args, **kwargs))
        finally:
            self.jobs -= 1
            if not self.jobs:
                self.idle.set()


class YieldingLane(Lane):
    """Its one thread starts no job while another lane is busy, as the two would share the GIL."""

    LONGEST_WAIT = 0.1  # seconds; the other lane may only be waiting for a lock

    def __init__(self, name: str, other: Lane) -> None:
        super().__init__(name, 1)
        self._other, self._turn = other, asyncio.Lock()

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        async with self._turn:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._other.idle.wait(), self.LONGEST_WAIT)
            return await super().run(job, *args, **kwargs)


class Lanes:
    def __init__(self) -> None:
        # The GIL lets one thread run at a time; the extra threads help only while some wait for the database.
        self.pages = Lane("page", 3)
        self.writes = Lane("write", 3)
        self.redraws = YieldingLane("redraw", self.writes)
        self.long_jobs = Lane("long", 1)
        self.forecasts = Lane("forecast", 1)
        self.pictures = Lane("picture", 1)  # it waits for the process that re-encodes one

    def choose(self, request: HttpRequest, route: ResolverMatch | None) -> Lane:
        if route and (request.method, route.view_name) in LONG_JOBS:
            # A browser shows nothing while it waits for a download, so it gets a page that says why and asks again.
            is_link = (
                request.method == "GET" and not route.namespace and "text/html" in request.headers.get("Accept", "")
            )
            request.META[MUST_WAIT] = is_link and self.long_jobs.jobs > 0 and QUEUED not in request.GET
            return self.pages if request.META[MUST_WAIT] else self.long_jobs
        if route and route.view_name in FORECASTS:
            return self.forecasts
        if request.method not in ("GET", "HEAD"):
            return self.pictures if route and route.url_name == "uploads" else self.writes
        return self.redraws if "X-Redraw" in request.headers else self.pages
