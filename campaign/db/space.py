"""The database's room on its disk: leaving some, and giving back what deleted rows took."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import connection

from campaign.models import Entry, Event, Post, Record, SearchText

# Deleting is writing too. On a disk that is full to its last byte, SQLite can neither empty its log nor add to it.
RESERVE = 8 * 1024**2
MARGIN = 4 * 1024**2  # beside that, for other campaigns
PATIENCE_WITH_READERS = 200  # in milliseconds


def pragma(statement: str) -> int:
    with connection.cursor() as cursor:
        row = cursor.execute(f"PRAGMA {statement}").fetchone()
    return int(row[0]) if row else 0


def size() -> int:
    """Of SQLite's file, once its log has been written into it."""
    return pragma("page_count") * pragma("page_size")


def room() -> int:
    """What SQLite can still grow by."""
    file = Path(connection.settings_dict["NAME"])
    return shutil.disk_usage(file.parent).free - max(size() - file.stat().st_size, 0) - MARGIN


def require_room() -> None:
    """Fails as a full disk does, while there is still room for others to play."""
    if connection.vendor == "sqlite" and room() < 0:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@contextmanager
def reserved() -> Iterator[None]:
    """Holds room for cleaning up afterwards, in a file that has no name, in case something else fills the disk."""
    if connection.vendor != "sqlite":
        yield
        return
    with tempfile.TemporaryFile(dir=Path(connection.settings_dict["NAME"]).parent) as ballast:
        ballast.write(bytes(RESERVE))
        yield


def make_shrinkable() -> None:
    """By default an SQLite file never shrinks. Changing that rewrites it, so it is done before anybody is served."""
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
    # Emptying the log keeps writers out while it waits for readers, and an export may read for a minute.
    usual = pragma("busy_timeout")
    pragma(f"busy_timeout = {PATIENCE_WITH_READERS}")
    try:
        pragma("wal_checkpoint(PASSIVE)")
        pragma("wal_checkpoint(TRUNCATE)")
    finally:
        pragma(f"busy_timeout = {usual}")
