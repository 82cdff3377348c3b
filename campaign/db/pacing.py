"""Writing or deleting many rows without blocking other campaigns' commands."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from django.db import OperationalError, connection, transaction

T = TypeVar("T")

ROWS_AT_ONCE, BYTES_AT_ONCE = 100, 256 * 1024
# In seconds. A writer that finds SQLite locked sleeps for about as long as it has waited so far, and at most this.
LONGEST_BACK_OFF = 0.1


def batches(sized: Iterable[tuple[T, int]]) -> Iterator[tuple[list[T], int]]:
    """Groups (row, size) pairs into (rows, total size) batches."""
    batch, total = [], 0
    for row, size in sized:
        batch.append(row)
        total += size
        if len(batch) >= ROWS_AT_ONCE or total >= BYTES_AT_ONCE:
            yield batch, total
            batch, total = [], 0
    if batch:
        yield batch, total


class WriteThrottle:
    """Pauses between transactions. SQLite's writers poll for the lock, so it must stay free long enough to be found."""

    def __init__(self) -> None:
        self._free_until = 0.0

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(max(self._free_until - time.monotonic(), 0))
        with transaction.atomic():
            locked = time.monotonic()
            yield
        freed = time.monotonic()
        self._free_until = freed + min(freed - locked, LONGEST_BACK_OFF) + 0.002


@contextmanager
def unless_busy() -> Iterator[None]:
    """For a write that may be skipped, so that a page need not wait for SQLite's one writer."""
    if connection.vendor != "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA busy_timeout = 0")
        try:
            with suppress(OperationalError):
                yield
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {connection.settings_dict['OPTIONS']['timeout'] * 1000}")
