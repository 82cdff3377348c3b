"""The daily backup. The file names are the only record, so each server looks after its own folder."""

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
# Keep the newest backup of each of the last 7 days, 5 weeks and 6 months that have one.
KEPT = {"%Y-%j": 7, "%G-%V": 5, "%Y-%m": 6}
SPARE_ROOM = 200_000_000  # bytes that stay free for play, or the database's own size if that is more


def automatic(until: datetime) -> dict[datetime, Path]:
    """The automatic backups, newest first. Ignores any that a wrong clock dated after `until`."""
    made = {
        datetime.strptime(name[1], STAMP).replace(tzinfo=UTC): file
        for file in folder().glob(f"*{engine().suffix}")
        if (name := AUTOMATIC.fullmatch(file.name))
    }
    return {time: made[time] for time in sorted(made, reverse=True) if time <= until}


def last_backup() -> datetime | None:
    """When this server last made an automatic backup."""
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
    if not User.objects.exists():  # a backup with no accounts cannot be restored, and would displace useful ones
        return False
    # The other server may have read the clock a moment later, and made its backup first.
    return all(now - time >= DAY for time in automatic(now + timedelta(hours=1)))


def clear_drafts(now: datetime) -> None:
    """Deletes the `.part` files of killed backups. A recent manual one is kept, as it may still be in progress."""
    for draft in folder().glob("turnkeeper-*.part*"):
        name, _, ending = draft.name.partition(".part")
        is_old = now - datetime.fromtimestamp(draft.stat().st_mtime, UTC) > DAY
        if ending in ("", "-journal", "-wal", "-shm") and (AUTOMATIC.fullmatch(name) or is_old):
            draft.unlink()


def make_room(spare: list[Path]) -> None:
    """Deletes files from the end of `spare` until a new backup fits. If none would fit anyway, deletes nothing."""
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
