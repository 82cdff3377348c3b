"""The checks that a management command makes before it touches the data."""

import os
import sqlite3
import stat
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection

from campaign.backups import copying, postgresql, sqlite

OLDEST_SQLITE = (3, 35)  # the first with RETURNING, which `bulk_create` needs to set ids


def make_private() -> None:
    """Hides our files from other OS users. The data folder may hold other files, so its own mode is not changed."""
    os.umask(0o077)
    files = [Path(settings.DATA, "secret_key"), *copying.folder().glob("turnkeeper-*")]
    if connection.vendor == "sqlite":
        files += sqlite.parts(sqlite.live_file())
    for file in files:
        with suppress(OSError):  # the file is gone, is another user's, or is on a disk without modes
            file.chmod(file.stat().st_mode & stat.S_IRWXU)


def set_stale_wal_aside() -> Path | None:
    """Moves away a -wal file that belongs to another database. Returns its new path, if there was one."""
    if connection.vendor != "sqlite" or not sqlite.has_anothers_wal(live := sqlite.live_file()):
        return None
    kept = copying.default_path("stale")
    sqlite.move([part for part in sqlite.parts(live) if part != live], kept)
    return Path(f"{kept}-wal")


def require_fit_database() -> None:
    if connection.vendor == "sqlite":
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise CommandError(
                f"this Python has SQLite {sqlite3.sqlite_version}, and Turnkeeper needs 3.35 or newer. Use a Python "
                "that brings its own, such as uv's or conda's, or set DATABASE_URL to a PostgreSQL."
            )
    elif (encoding := postgresql.answer("SHOW server_encoding")) != "UTF8":
        raise CommandError(
            f"this PostgreSQL database is in {encoding}, and Turnkeeper needs UTF8. Make another with "
            "`createdb --encoding=UTF8 --locale=C --template=template0 NAME`, and name it in DATABASE_URL. "
            "`turnkeeper backup` before that, and `turnkeeper restore` after, take any data along."
        )
