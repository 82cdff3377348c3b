"""Backing up SQLite. The newest changes are in a -wal file, which must never be paired with another database."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import connection

from campaign.backups.errors import BackupError, DamagedError

MAGIC = b"SQLite format 3\0"
WITHOUT_WAL, WITH_WAL = b"\1\1", b"\2\2"
TIMEOUT = 60  # seconds


def live_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def parts(file: Path) -> list[Path]:
    return [part for ending in ("", "-wal", "-shm") if (part := Path(f"{file}{ending}")).exists()]


def journal_of(file: Path) -> bytes | None:
    """The journal mode in the file's header. Never call on a connected database: closing the file drops its locks."""
    with file.open("rb") as opened:
        header = opened.read(20)
    return header[18:] if header.startswith(MAGIC) else None


def has_wal(file: Path) -> bool:
    try:
        return Path(f"{file}-wal").stat().st_size > 0
    except FileNotFoundError:
        return False


def lacks_its_wal(file: Path) -> bool:
    """Whether this is a plain copy of a live database, without its -wal file. Never true of a real backup."""
    return journal_of(file) == WITH_WAL and not has_wal(file)


def has_anothers_wal(file: Path) -> bool:
    """Whether the -wal file is left from another database, as when a backup is copied over a killed server's file."""
    return has_wal(file) and file.exists() and journal_of(file) == WITHOUT_WAL


def reading(file: Path, *, with_wal: bool) -> closing[sqlite3.Connection]:
    mode = "mode=ro" if with_wal else "immutable=1"
    return closing(sqlite3.connect(f"{file.resolve().as_uri()}?{mode}", TIMEOUT, uri=True))


def reading_backup(file: Path) -> closing[sqlite3.Connection]:
    return reading(file, with_wal=has_wal(file) and not has_anothers_wal(file))


def is_damage(error: BaseException | None) -> bool:
    return type(error) is sqlite3.DatabaseError  # its subclasses are for locks, full disks and the like


def check(database: sqlite3.Connection) -> None:
    if database.execute("PRAGMA integrity_check").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("it is malformed, by SQLite's integrity check")


def damaged(error: Exception) -> DamagedError:
    return DamagedError(
        f"{live_file()} is damaged ({error}). Copying another file over it can do that, as SQLite mixes in the "
        "old -wal file. `turnkeeper restore FILE` puts a backup in its place safely."
    )


def check_after_a_crash() -> None:
    """Opens the database read-only, so that a -wal file from another database is not merged into it."""
    if has_wal(live_file()) and live_file().exists():
        try:
            with reading(live_file(), with_wal=True) as live:
                check(live)
        except sqlite3.Error as error:
            raise damaged(error) if is_damage(error) else BackupError(f"cannot read {live_file()}: {error}") from error


def move(files: list[Path], target: Path) -> None:
    """Moves the database's files to `target`, keeping their -wal and -shm suffixes."""
    for file in files:
        shutil.move(file, f"{target}{file.name.removeprefix(live_file().name)}")


class SQLite:
    suffix = ".sqlite3"

    def exists(self) -> bool:
        return live_file().exists()

    def size(self) -> int:
        with connection.cursor() as cursor:
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
            return int(cursor.fetchone()[0])

    def copy(self, target: Path) -> None:
        if not self.exists():
            raise BackupError(f"there is no database at {live_file()}; name its folder with --data")
        try:
            with closing(sqlite3.connect(live_file(), TIMEOUT)) as live, closing(sqlite3.connect(target)) as copy:
                live.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")  # one file, with no -wal beside it
                check(copy)  # `backup` copies pages without checking them
        except sqlite3.Error as error:
            if is_damage(error):
                raise damaged(error) from error
            raise

    def inspect(self, source: Path) -> tuple[set[tuple[str, str]], int]:
        """Checks a backup file, and returns its applied migrations and its number of accounts."""
        try:
            with reading_backup(source) as backup:
                check(backup)
                if backup.execute("SELECT 1 FROM sqlite_master").fetchone() is None:
                    return set(), 0
                applied = set(backup.execute("SELECT app, name FROM django_migrations"))
                return applied, backup.execute("SELECT count(*) FROM campaign_user").fetchone()[0]
        except sqlite3.Error as error:
            cause = "is damaged or cut off" if "malformed" in str(error) else "is not a backup of Turnkeeper"
            raise BackupError(f"{source} {cause} ({error})") from error

    def replace_with(self, source: Path) -> None:
        # Through SQLite and not by copying the file, so that a running server sees one database or the other.
        try:
            with reading_backup(source) as backup, closing(sqlite3.connect(live_file(), TIMEOUT)) as live:
                backup.backup(live)
        except sqlite3.Error as error:
            raise BackupError(f"cannot write {live_file()}: {error}") from error
