"""Puts a backup in the database's place."""

from pathlib import Path

from django.db import connection
from django.db.migrations.loader import MigrationLoader

from campaign.backups import sqlite
from campaign.backups.copying import back_up, default_path, engine
from campaign.backups.errors import BackupError, DamagedError


def from_the_future(applied: set[tuple[str, str]]) -> bool:
    known = MigrationLoader(None).graph.nodes
    return any(app == "campaign" and (app, name) not in known for app, name in applied)


def require_restorable(source: Path) -> None:
    if not source.is_file():
        raise BackupError(f"there is no file {source}")
    if connection.vendor == "sqlite" and source.resolve() == sqlite.live_file().resolve():
        raise BackupError(f"{source} is the database itself")
    applied, accounts = engine().inspect(source)
    if not accounts and sqlite.lacks_its_wal(source):
        raise BackupError(
            f"{source} holds no account and no campaign. It is a copy of a server's own file, and the data was "
            f"still in the -wal file beside that. Copy that one too, as {source}-wal, and try again."
        )
    if not any(app == "campaign" for app, _name in applied):
        raise BackupError(f"{source} is not a backup of Turnkeeper")
    if from_the_future(applied):
        raise BackupError(f"{source} was made by a newer Turnkeeper; upgrade this one first")
    if not accounts:
        raise BackupError(f"{source} holds no account and no campaign; choose another backup")


def set_aside() -> Path | None:
    """Returns where the database is kept, if there is one."""
    if not engine().exists():
        return None
    kept = default_path("before-restore")
    try:
        back_up(kept)
    except DamagedError:  # which may be why it is being replaced
        connection.close()
        sqlite.move(sqlite.parts(sqlite.live_file()), kept)
    return kept
