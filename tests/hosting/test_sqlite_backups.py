import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

from tests.hosting.games import Trade
from tests.hosting.seed import make_older


@pytest.fixture
def live(server):
    return server.folder / "data" / "turnkeeper.sqlite3"


@pytest.fixture
def backup(live, tmp_path):
    return Path(shutil.copy(live, tmp_path / "backup.sqlite3"))


def test_a_backup_taken_during_play_is_restored_under_the_running_server_and_can_be_taken_back(server):
    server.environment["TURNKEEPER_RATE_LIMIT"] = "off"
    trade = Trade(server.start())
    with trade.going_on(clients=1) as wait_for:
        wait_for(3)
        before = set(trade.acknowledged)
        backup = Path(server.says("backup"))
        wait_for(3)
    assert list(backup.parent.iterdir()) == [backup]
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600

    said = server.says("restore", backup)
    assert before <= set(trade.audit()) < set(trade.acknowledged)

    [replaced] = backup.parent.glob("*before-restore*")
    assert str(replaced) in said
    server.says("restore", replaced)
    trade.hand_over("And on we go.")
    assert trade.audit() == trade.acknowledged


DAMAGE = {
    "its header": lambda whole: b"?" * 100 + whole[100:],
    "its pages": lambda whole: whole[:4096].ljust(len(whole), b"?"),
    "its end": lambda whole: whole[: len(whole) // 2],
}


@pytest.mark.parametrize("lost", DAMAGE)
def test_a_corrupt_database_is_replaced_and_kept(server, live, backup, lost):
    live.write_bytes(damaged := DAMAGE[lost](live.read_bytes()))
    server.says("restore", backup)
    assert server.sql("PRAGMA integrity_check") == [("ok",)]
    assert server.sql("SELECT count(*) FROM campaign_user") == [(len(server.tokens),)]
    [kept] = (live.parent / "backups").glob("*before-restore.sqlite3")
    assert kept.read_bytes() == damaged


def test_a_backup_of_an_older_version_is_restored_into_an_empty_folder_and_migrated(server, tmp_path):
    make_older(server)
    server.says("backup", tmp_path / "old.sqlite3")
    shutil.rmtree(server.folder / "data")
    server.says("restore", tmp_path / "old.sqlite3")
    assert server.sql("SELECT count(*) FROM campaign_user") == [(len(server.tokens),)]
    assert server.sql("SELECT count(*) FROM django_session") == [(0,)]


def altered(statement):
    def alter(file):
        with closing(sqlite3.connect(file)) as database:
            database.executescript(statement)

    return alter


BAD_FILES = {
    "missing": (Path.unlink, "there is no file"),
    "cut off": (lambda file: file.write_bytes(DAMAGE["its end"](file.read_bytes())), "is damaged or cut off"),
    "an export": (lambda file: file.write_text('{"format": "turnkeeper.campaign"}'), "is not a backup of Turnkeeper"),
    "foreign": (altered("DELETE FROM django_migrations WHERE app = 'campaign'"), "is not a backup of Turnkeeper"),
    "newer": (altered("UPDATE django_migrations SET name = '9999_later' WHERE app = 'campaign'"), "a newer Turnkeeper"),
}


@pytest.mark.parametrize("kind", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(server, live, backup, kind):
    spoil, cause = BAD_FILES[kind]
    spoil(backup)
    before = live.read_bytes()
    assert cause in server.refuses("restore", backup)
    assert live.read_bytes() == before


def test_a_backup_overwrites_nothing(server, backup):
    backup.write_text("last year's")
    assert "is already there" in server.refuses("backup", backup)
    assert backup.read_text() == "last year's"


def test_a_corrupt_database_does_not_pass_for_backed_up(server, live, tmp_path):
    server.sql("CREATE TABLE filler AS SELECT zeroblob(20000)")
    live.write_bytes(live.read_bytes()[:-8192] + b"?" * 8192)
    assert "is damaged" in server.refuses("backup", tmp_path / "new.sqlite3")
    assert not list(tmp_path.glob("new.*"))
