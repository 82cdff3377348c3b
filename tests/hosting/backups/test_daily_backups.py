"""The backups that the server makes by itself, and those that it deletes."""

import os
import shutil
import stat
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from django.core.files import locks
from django.db import connection

from campaign.backups import BackupError, back_up_if_due, last_backup
from campaign.models import User
from tests.support.hosting.tools import dumped

NOW = datetime(2025, 6, 18, 4, 30, tzinfo=UTC)  # a Wednesday
DAY = timedelta(days=1)
SUFFIX = ".sqlite3" if connection.vendor == "sqlite" else ".pgdump"


@pytest.fixture
def folder(db, settings, tmp_path):
    settings.DATA = tmp_path
    User.objects.create_user("Gleb")
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups"


def made(folder, time, ending=f"-automatic{SUFFIX}", size=0):
    file = folder / f"turnkeeper-{time:%Y%m%d-%H%M%S-%f}{ending}"
    with file.open("wb") as opened:
        opened.truncate(size)
    os.utime(file, (time.timestamp(), time.timestamp()))
    return file


def days(folder):
    return sorted(file.name.split("-")[1][4:] for file in folder.iterdir())


def test_one_is_made_when_the_last_is_a_day_old(folder):
    folder.rmdir()
    assert last_backup() is None
    back_up_if_due(NOW)
    [first] = folder.iterdir()
    assert "campaign_event" in dumped(first)
    assert stat.S_IMODE(first.stat().st_mode) == 0o600

    back_up_if_due(NOW + DAY - timedelta(minutes=1))
    assert last_backup() == NOW
    back_up_if_due(NOW + DAY)
    assert last_backup() == NOW + DAY
    assert days(folder) == ["0618", "0619"]


def test_an_empty_database_gets_none(folder):
    User.objects.all().delete()
    back_up_if_due(NOW)
    assert days(folder) == []


def test_a_backup_dated_by_a_wrong_clock_stands_for_none_and_is_kept(folder):
    future = made(folder, NOW.replace(year=2999))
    back_up_if_due(NOW)
    assert last_backup() == NOW
    assert future.exists()


def test_seven_days_five_weeks_and_six_months_are_kept(folder):
    for age in range(1, 400):
        made(folder, NOW - age * DAY)
    back_up_if_due(NOW)
    months, sundays = ["0131", "0228", "0331", "0430", "0531"], ["0525", "0601", "0608"]
    assert days(folder) == sorted([*months, *sundays, *(f"06{day}" for day in range(12, 19))])


def test_a_server_that_was_off_for_years_keeps_its_old_backups(folder):
    old = [made(folder, NOW - (1000 + age) * DAY) for age in range(6)]
    back_up_if_due(NOW)
    assert all(file.exists() for file in old)


def test_only_automatic_backups_are_pruned(folder):
    for age in range(1, 400):
        made(folder, NOW - age * DAY)
    endings = ["", "-before-upgrade", "-before-restore", "-automatic copy", "-automatic.part of act one"]
    theirs = [made(folder, NOW - 900 * DAY, ending + SUFFIX) for ending in endings]
    theirs.append(made(folder, NOW - 900 * DAY, f"-automatic{SUFFIX}.gz"))
    back_up_if_due(NOW)
    assert all(file.exists() for file in theirs)


def test_what_a_killed_run_left_is_no_backup_and_is_cleared(folder):
    just_now = NOW - timedelta(minutes=1)
    left = [made(folder, just_now, f"-automatic{SUFFIX}.part{ending}") for ending in ("", "-journal")]
    left.append(made(folder, NOW - 2 * DAY, f"-before-upgrade{SUFFIX}.part"))
    being_written = made(folder, just_now, f"{SUFFIX}.part")
    assert last_backup() is None
    back_up_if_due(NOW)
    assert [file for file in [*left, being_written] if file.exists()] == [being_written]


def test_a_folder_that_another_server_is_filling_is_left_to_it(folder):
    draft = made(folder, NOW, f"-automatic{SUFFIX}.part")
    with (folder.parent / "backups.lock").open("ab") as lock:
        locks.lock(lock, locks.LOCK_EX)
        back_up_if_due(NOW)
    assert list(folder.iterdir()) == [draft]


@pytest.fixture
def nearly_full(monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=50_000_000))


def test_on_a_full_disk_the_oldest_backups_make_way(folder, nearly_full):
    for age in range(1, 5):
        made(folder, NOW - age * DAY, size=140_000_000)
    back_up_if_due(NOW)
    assert days(folder) == ["0616", "0617", "0618"]


def test_if_that_is_not_enough_nothing_is_written_or_deleted(folder, nearly_full):
    made(folder, NOW - DAY, size=900_000_000)
    made(folder, NOW - 2 * DAY, size=1000)
    made(folder, NOW - 3 * DAY, SUFFIX, size=900_000_000)
    with pytest.raises(BackupError, match="has 50 MB free"):
        back_up_if_due(NOW)
    assert days(folder) == ["0615", "0616", "0617"]


def test_a_folder_that_cannot_be_made_is_named(folder):
    folder.rmdir()
    folder.touch()
    with pytest.raises(BackupError, match=f"cannot make {folder}"):
        back_up_if_due(NOW)


def test_a_backup_is_synced_through_a_handle_that_windows_would_accept(folder, monkeypatch):
    written = []
    monkeypatch.setattr(os, "fsync", lambda handle: written.append(os.write(handle, b"")))
    back_up_if_due(NOW)
    assert written == [0]
