"""The daily backup. Its only record is the files' names, so each server answers for its own folder."""

import re
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.db import Error
from django.utils import timezone

from campaign.backups.copying import STAMP, back_up, default_path, engine, folder
from campaign.backups.errors import BackupError
from campaign.models import User

DAY = timedelta(days=1)
AUTOMATIC = re.compile(r"turnkeeper-(\d{8}-\d{6}-\d{6})-automatic\.(sqlite3|pgdump)")
# The last backup is kept of each of so many days, weeks and months that have one.
KEPT = {"%Y-%j": 7, "%G-%V": 5, "%Y-%m": 6}
SPARE_ROOM = 200_000_000  # bytes that stay free for play, or the database's own size if that is more


def automatic(until: datetime) -> dict[datetime, Path]:
    """Newest first. One that a wrong clock dated in the future must not stand for today's."""
    made = {
        datetime.strptime(name[1], STAMP).replace(tzinfo=UTC): file
        for file in folder().glob(f"*{engine().suffix}")
        if (name := AUTOMATIC.fullmatch(file.name))
    }
    return {time: made[time] for time in sorted(made, reverse=True) if time <= until}


def last_backup() -> datetime | None:
    """When this server last made one by itself."""
    return next(iter(automatic(timezone.now())), None)


def back_up_if_due(now: datetime) -> None:
    try:
        # Two servers may have been given one folder.
        with Path(settings.DATA, "backups.lock").open("ab") as lock:
            if locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB) and is_due(now):
                clear_drafts(now)
                target = default_path("automatic", now)
                make_room(spare=list(automatic(now).values())[1:])
                back_up(target)
                prune(now)
    except OSError as error:
        raise BackupError(f"cannot keep backups in {folder()}: {error.strerror}") from error
    except Error as error:
        raise BackupError(f"cannot read the database: {error}") from error


def is_due(now: datetime) -> bool:
    if not User.objects.exists():  # an empty one cannot be restored, and would push out those that can
        return False
    # The other server may have read the clock a moment later, and made its backup first.
    return all(now - time >= DAY for time in automatic(now + timedelta(hours=1)))


def clear_drafts(now: datetime) -> None:
    """What killed runs left. A recent draft with another name may be a person's, and still being written."""
    for draft in folder().glob("turnkeeper-*.part*"):
        name, _, ending = draft.name.partition(".part")
        is_old = now - datetime.fromtimestamp(draft.stat().st_mtime, UTC) > DAY
        if ending in ("", "-journal", "-wal", "-shm") and (AUTOMATIC.fullmatch(name) or is_old):
            draft.unlink()


def make_room(spare: list[Path]) -> None:
    """Gives up the last of the spare files for a new backup, but only if that is enough."""
    size, free = engine().size(), shutil.disk_usage(folder()).free
    needed = size + max(size, SPARE_ROOM)
    doomed, freed = [], 0
    while free + freed < needed:
        if not spare:
            raise BackupError(f"the disk of {folder()} has {free // 10**6} MB free, and needs {needed // 10**6} MB")
        doomed.append(spare.pop())
        freed += doomed[-1].stat().st_size
    for file in doomed:
        file.unlink()


def prune(now: datetime) -> None:
    files, kept = automatic(now), set()
    for period, count in KEPT.items():
        last_of_each = {f"{time:{period}}": time for time in reversed(files)}
        kept |= set(list(last_of_each.values())[-count:])
    for time in files.keys() - kept:
        files[time].unlink()
