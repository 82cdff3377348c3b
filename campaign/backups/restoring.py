"""Checking a backup, and saving the current database, before a restore."""

from pathlib import Path

from django.db import connection
from django.db.migrations.loader import MigrationLoader

from campaign.backups import postgresql, sqlite
from campaign.backups.copying import back_up, default_path, engine, folder
from campaign.backups.errors import BackupError, DamagedError


def has_unknown_migrations(applied: set[tuple[str, str]]) -> bool:
    known = MigrationLoader(None).graph.nodes
    return any(app == "campaign" and (app, name) not in known for app, name in applied)


def require_restorable(source: Path) -> None:
    if not source.is_file():
        raise BackupError(f"there is no file {source}. The server keeps its own backups in {folder()}.")
    if connection.vendor == "sqlite" and source.resolve() == sqlite.live_file().resolve():
        raise BackupError(f"{source} is the database itself")
    if connection.vendor == "postgresql" and postgresql.is_served():
        raise BackupError("a Turnkeeper server is using this database. Stop it, and try again.")
    applied, accounts = engine().inspect(source)
    if not accounts and sqlite.lacks_its_wal(source):
        raise BackupError(
            f"{source} holds no account and no campaign. It is a copy of a server's own file, and the data was "
            f"still in the -wal file beside that. Copy that one too, as {source}-wal, and try again."
        )
    if not any(app == "campaign" for app, _name in applied):
        raise BackupError(f"{source} is not a backup of Turnkeeper")
    if has_unknown_migrations(applied):
        raise BackupError(f"{source} was made by a newer Turnkeeper; upgrade this one first")
    if not accounts:
        raise BackupError(f"{source} holds no account and no campaign; choose another backup")


def set_aside() -> Path | None:
    """Saves the current database before a restore. Returns the copy's path, or None if there is no database."""
    if not engine().exists():
        return None
    try:
        back_up(kept := default_path("before-restore"))
    except DamagedError:  # the damage may be the reason for the restore
        connection.close()
        sqlite.move(sqlite.parts(sqlite.live_file()), kept)
    except BackupError as error:
        advice = "Mend that, or give it up with `restore --without-backup`."
        raise BackupError(f"the present database could not be backed up first: {error}\n{advice}") from error
    return kept
