"""Copies of the whole database."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing, suppress
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone


class BackupError(Exception):
    pass


class DamagedError(BackupError):
    pass


def default_path(reason: str = "") -> Path:
    suffix = ".sqlite3" if connection.vendor == "sqlite" else ".pgdump"
    folder: Path = settings.DATA / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"turnkeeper-{timezone.now():%Y%m%d-%H%M%S-%f}{reason and '-' + reason}{suffix}"


def back_up(target: Path) -> Path:
    """Consistent even while the server runs. The file appears whole, or not at all."""
    if target.exists():
        raise BackupError(f"{target} is already there")
    draft = target.with_name(f"{target.name}.part")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)
        (copy_sqlite if connection.vendor == "sqlite" else dump_postgresql)(draft)
        with draft.open("rb") as file:
            os.fsync(file.fileno())
        return draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        if type(error) is sqlite3.DatabaseError:  # its subclasses are for locks, full disks and the like
            raise DamagedError(f"{live_file()} is damaged ({error}); restore an earlier backup") from error
        raise BackupError(f"cannot write {target}: {error}") from error
    finally:
        if draft.is_file():
            draft.unlink()


def live_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def copy_sqlite(target: Path) -> None:
    if not live_file().exists():
        raise BackupError(f"there is no database at {live_file()}; name its folder with --data")
    with closing(sqlite3.connect(live_file(), timeout=60)) as live, closing(sqlite3.connect(target)) as copy:
        live.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")  # one file, with no -wal beside it
        # Pages are copied unread, and a backup that `restore` would refuse must not pass for one.
        if copy.execute("PRAGMA integrity_check").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it fails SQLite's integrity check")


def dump_postgresql(target: Path) -> None:
    if shutil.which("pg_dump") is None:
        raise BackupError("pg_dump is not installed; docs/hosting.md says how to back up PostgreSQL")
    database = connection.settings_dict
    names = {"PGHOST": "HOST", "PGPORT": "PORT", "PGUSER": "USER", "PGPASSWORD": "PASSWORD", "PGDATABASE": "NAME"}
    access = {variable: str(database[name]) for variable, name in names.items() if database.get(name)}
    command = ["pg_dump", "--format=custom", "--no-password", f"--file={target}"]
    done = subprocess.run(command, env=os.environ | access, capture_output=True, text=True, check=False)
    if done.returncode:
        raise BackupError(done.stderr.strip())


def from_the_future(applied: set[tuple[str, str]]) -> bool:
    known = MigrationLoader(None).graph.nodes
    return any(app == "campaign" and (app, name) not in known for app, name in applied)


def require_sound(backup: sqlite3.Connection, source: Path) -> None:
    try:
        if backup.execute("PRAGMA integrity_check").fetchone() != ("ok",):
            raise BackupError(f"{source} is damaged")
        applied = set(backup.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.Error as error:
        cause = "is damaged or cut off" if "malformed" in str(error) else "is not a backup of Turnkeeper"
        raise BackupError(f"{source} {cause} ({error})") from error
    if not any(app == "campaign" for app, _name in applied):
        raise BackupError(f"{source} is not a backup of Turnkeeper")
    if from_the_future(applied):
        raise BackupError(f"{source} was made by a newer Turnkeeper; upgrade this one first")


def restore(source: Path) -> Path | None:
    """Replaces the database. Returns where the one that it replaced is kept."""
    if connection.vendor != "sqlite":
        raise BackupError("on PostgreSQL, use pg_restore: docs/hosting.md says how")
    if not source.is_file():
        raise BackupError(f"there is no file {source}")
    if source.resolve() == live_file().resolve():
        raise BackupError(f"{source} is the database itself")
    with closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as backup:
        require_sound(backup, source)
        kept = set_aside() if live_file().exists() else None
        # Through SQLite and not by copying the file, so that a running server sees one database or the other.
        with closing(sqlite3.connect(live_file(), timeout=60)) as live:
            backup.backup(live)
    return kept


def set_aside() -> Path:
    kept = default_path("before-restore")
    with suppress(DamagedError):
        return back_up(kept)
    # It is too damaged to be read, which may be why it is being replaced.
    for part in ("", "-wal", "-shm"):
        if Path(f"{live_file()}{part}").exists():
            shutil.move(f"{live_file()}{part}", f"{kept}{part}")
    return kept
