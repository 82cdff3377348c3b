"""Long polling: open pages wait here until they are out of date. One query a second serves them all."""

import asyncio
from contextlib import suppress

from django.db import Error, close_old_connections

from campaign.log import pulses
from campaign.server.lanes import Lane

LOOK_EVERY = 1
LONGEST_WAIT = 50  # seconds; a proxy commonly gives up after 60


def outdated(drawn: set[pulses.Pulse]) -> set[pulses.Pulse]:
    """While the database is unreachable, reports no page as outdated."""
    close_old_connections()
    with suppress(Error):
        return pulses.outdated(drawn)
    return set()


class News:
    def __init__(self) -> None:
        self._lane = Lane("news", 1)
        self._waiting: dict[asyncio.Event, pulses.Pulse] = {}
        self._watch: asyncio.Task[None] | None = None
        self.is_closing = False  # the server is stopping, and would otherwise wait for every open page

    async def wait(self, signed: str) -> bool:
        """Waits up to `LONGEST_WAIT` for the page with this pulse to become outdated. Returns whether it did."""
        if (drawn := pulses.read(signed)) is None:
            return True
        self._waiting[outdated_event := asyncio.Event()] = drawn
        if self._watch is None or self._watch.done():
            self._watch = asyncio.create_task(self._keep_watch())
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(outdated_event.wait(), LONGEST_WAIT)
            return outdated_event.is_set() and not self.is_closing
        finally:
            del self._waiting[outdated_event]

    async def _keep_watch(self) -> None:
        while self._waiting:
            await asyncio.sleep(LOOK_EVERY)
            behind = await self._lane.run(outdated, set(self._waiting.values()))
            for outdated_event, drawn in self._waiting.items():
                if drawn in behind or self.is_closing:
                    outdated_event.set()
