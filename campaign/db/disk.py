"""Detecting a full or read-only disk, and carrying on where possible."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from django.db import Error

Fault = Literal["disk_full", "read_only"]

# By OS, SQLite or PostgreSQL error code. SQLite reports a quota or a file size limit as an I/O error.
FAULTS: dict[tuple[str, int | str], Fault] = {
    **{("errno", code): "disk_full" for code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)},
    ("errno", errno.EROFS): "read_only",
    ("sqlite", sqlite3.SQLITE_FULL): "disk_full",
    ("sqlite", sqlite3.SQLITE_IOERR): "disk_full",
    ("sqlite", sqlite3.SQLITE_READONLY): "read_only",
    ("sqlstate", "53100"): "disk_full",
    ("sqlstate", "25006"): "read_only",
}


def fault_behind(error: BaseException | None) -> Fault | None:
    if error is None:
        return None
    codes = [
        ("errno", getattr(error, "errno", 0)),
        ("sqlite", getattr(error, "sqlite_errorcode", 0) & 0xFF),  # the low byte is the primary code
        ("sqlstate", getattr(error, "sqlstate", "")),
    ]
    return next((FAULTS[code] for code in codes if code in FAULTS), None) or fault_behind(error.__context__)


@contextmanager
def if_writable() -> Iterator[None]:
    """Skips a bookkeeping write on a full or read-only disk, so that reads and exports still work."""
    try:
        yield
    except Error as error:
        if not fault_behind(error):
            raise
