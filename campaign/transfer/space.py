"""The database's room on its disk: leaving some, and giving back what deleted rows took."""

import errno
import os
import shutil
from pathlib import Path

from django.db import connection

from campaign.limits import MEGABYTE
from campaign.models import Entry, Event, Post, Record, SearchText

# Deleting is writing too. On a disk that is full to its last byte, SQLite can neither empty its log nor add to it.
RESERVE = 8 * MEGABYTE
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
    return shutil.disk_usage(file.parent).free - max(size() - file.stat().st_size, 0) - RESERVE


def require_room() -> None:
    """Fails as a full disk does, while there is still room to clean up, and for others to play."""
    if connection.vendor == "sqlite" and room() < 0:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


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
