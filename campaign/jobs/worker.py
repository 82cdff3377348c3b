"""The background worker's main loop. It outlasts database outages, and runs until it is stopped."""

import logging
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from django.conf import settings
from django.db import Error, connection, reset_queries

from campaign.jobs.bot import Bot
from campaign.jobs.daily import Daily
from campaign.jobs.outbox import Outbox
from campaign.jobs.pool import TaskPool

logger = logging.getLogger(__name__)

# Seconds
LOOK_EVERY = 1
TIME_TO_FINISH = 2


class Worker:
    def __init__(self) -> None:
        self.pools: list[TaskPool[Any]] = [Outbox(), Daily()]
        if settings.TELEGRAM_BOT_TOKEN:
            self.pools.append(Bot())
        self.is_scheduled = self.is_cut_off = self.is_stopping = False
        self.alarm: SimpleQueue[None] = SimpleQueue()  # unlike `threading.Event`, safe in a signal handler

    def stop(self) -> None:
        self.is_stopping = True
        self.alarm.put(None)

    def run(self) -> None:
        while not self.is_stopping:
            self.look()
            with suppress(Empty):
                self.alarm.get(timeout=LOOK_EVERY)
        deadline = time.monotonic() + TIME_TO_FINISH
        for pool in self.pools:
            with suppress(Error):  # the leases then run out by themselves
                pool.shut_down(deadline)
        connection.close()

    def look(self) -> None:
        reset_queries()
        try:
            if not self.is_scheduled:
                for pool in self.pools:
                    pool.schedule()
                self.is_scheduled = True
            for pool in self.pools:
                pool.poll()
        except Error as error:
            if not self.is_cut_off:
                logger.error("Background work waits for the database: %s", error)
            self.is_cut_off = True
            connection.close()
        else:
            self.is_cut_off = False
