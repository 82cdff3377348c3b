"""Disk space for the database: keeping some free, and reclaiming it after deletions."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import connection

from campaign.models import Entry, Event, Post, Record, SearchText

# Deleting needs space too: on a completely full disk, SQLite can neither checkpoint its WAL nor add to it.
RESERVE = 8 * 1024**2
MARGIN = 4 * 1024**2  # on top of RESERVE, for other campaigns' writes
PATIENCE_WITH_READERS = 200  # in milliseconds


def pragma(statement: str) -> int:
    with connection.cursor() as cursor:
        row = cursor.execute(f"PRAGMA {statement}").fetchone()
    return int(row[0]) if row else 0


def size() -> int:
    """The size of SQLite's file once the WAL has been checkpointed, in bytes."""
    return pragma("page_count") * pragma("page_size")


def room() -> int:
    """How many more bytes SQLite's file may grow by."""
    file = Path(connection.settings_dict["NAME"])
    return shutil.disk_usage(file.parent).free - max(size() - file.stat().st_size, 0) - MARGIN


def require_room() -> None:
    """Raises ENOSPC early, while other campaigns still have room to write."""
    if connection.vendor == "sqlite" and room() < 0:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@contextmanager
def reserved() -> Iterator[None]:
    """Reserves disk space in a temporary file, so that cleaning up is possible even if the disk fills meanwhile."""
    if connection.vendor != "sqlite":
        yield
        return
    with tempfile.TemporaryFile(dir=Path(connection.settings_dict["NAME"]).parent) as reserve_file:
        reserve_file.write(bytes(RESERVE))
        yield


def make_shrinkable() -> None:
    """Turns on SQLite's auto-vacuum. That rewrites the whole file, so it is done before serving starts."""
    if connection.vendor == "sqlite" and not pragma("auto_vacuum") and room() > 2 * size():
        pragma("auto_vacuum = FULL")
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
        give_back()


def give_back() -> None:
    if connection.in_atomic_block:
        return
    if connection.vendor == "postgresql":
        tables = ", ".join(model._meta.db_table for model in (Record, Entry, Event, Post, SearchText))
        with connection.cursor() as cursor:
            cursor.execute(f"VACUUM (SKIP_LOCKED) {tables}")
        return
    # A checkpoint blocks writers while it waits for readers, and an export may read for a minute: wait only briefly.
    usual = pragma("busy_timeout")
    pragma(f"busy_timeout = {PATIENCE_WITH_READERS}")
    try:
        pragma("wal_checkpoint(PASSIVE)")
        pragma("wal_checkpoint(TRUNCATE)")
    finally:
        pragma(f"busy_timeout = {usual}")
