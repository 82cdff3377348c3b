"""Makes one backup, of SQLite or PostgreSQL."""

import os
import sqlite3
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from campaign.backups import postgresql, sqlite
from campaign.backups.errors import BackupError

STAMP = "%Y%m%d-%H%M%S-%f"


def engine() -> sqlite.SQLite | postgresql.PostgreSQL:
    return sqlite.SQLite() if connection.vendor == "sqlite" else postgresql.PostgreSQL()


def folder() -> Path:
    return Path(settings.DATA, "backups")


def new_name(reason: str = "", now: datetime | None = None) -> str:
    return f"turnkeeper-{(now or timezone.now()).astimezone(UTC):{STAMP}}{reason and '-' + reason}{engine().suffix}"


def default_path(reason: str = "", now: datetime | None = None) -> Path:
    try:
        folder().mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise BackupError(f"cannot make {folder()}: {error.strerror}") from error
    return folder() / new_name(reason, now)


def back_up(target: Path) -> Path:
    """Consistent even while the server runs. The file appears whole and checked, or not at all."""
    draft = target.with_name(f"{target.name}.part")
    try:
        if target.exists():
            raise BackupError(f"{target} is already there")
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)
        try:
            engine().copy(draft)
            with draft.open("r+b") as file:  # Windows syncs only what is open for writing
                os.fsync(file.fileno())
            return draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        raise BackupError(f"cannot write {target}: {error}") from error
