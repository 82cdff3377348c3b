import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.hosting.games import Game, Trade
from tests.support.hosting.seed import make_older
from tests.support.hosting.server import ROOT

pytestmark = pytest.mark.one_database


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
    assert list(backup.parent.glob(f"{backup.name}*")) == [backup]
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


def test_a_person_cannot_give_a_backup_a_name_that_would_be_pruned(server):
    assert "daily backups" in server.refuses("backup", "turnkeeper-20250101-000000-000000-automatic.sqlite3")


def killed_after(live, script):
    """Leaves the script's changes in the -wal file."""
    code = "import os, sqlite3, sys; (live := sqlite3.connect(sys.argv[1])).executescript(sys.argv[2]); os._exit(0)"
    subprocess.run([sys.executable, "-c", code, live, f"PRAGMA wal_autocheckpoint=0; {script}"], check=True)
    assert Path(f"{live}-wal").stat().st_size


def test_a_copy_whose_data_was_left_in_the_wal_is_refused_until_that_is_brought_too(server, live, tmp_path):
    with server.database() as database:
        script = "\n".join(database.iterdump())
    killed_after(other := tmp_path / "other.sqlite3", f"PRAGMA journal_mode=WAL; {script}")
    copy = shutil.copy(other, tmp_path / "copy.sqlite3")
    assert f"Copy that one too, as {copy}-wal" in server.refuses("restore", copy)

    shutil.copy(f"{other}-wal", f"{copy}-wal")
    said = server.says("restore", copy)
    assert "Accounts: 4." in said
    assert "no -wal file" not in said


def test_a_copy_that_may_lack_its_newest_moves_says_so(server, backup):
    assert "with no -wal file beside it" in server.says("restore", backup)
    assert list(backup.parent.glob("backup.*")) == [backup]


def test_a_backup_copied_over_a_killed_servers_database_is_not_mixed_with_its_wal(server, live):
    backup = server.says("backup")
    Game(server.start())
    server.stop()
    shutil.copy(backup, live)
    assert server.restart().user("Gleb").get("/api/v1/campaigns/").json["results"] == []
    assert "A backup was copied over the database" in server.output
    assert server.sql("PRAGMA integrity_check") == [("ok",)]


def test_a_plain_copy_put_beside_a_stale_wal_is_explained_and_left_whole(server, live, backup):
    server.sql("CREATE TABLE filler AS SELECT zeroblob(200000)")
    killed_after(live, "CREATE TABLE later (id)")
    shutil.copy(backup, live)
    assert "mixes in the old -wal file" in server.refuses("serve", "--host", "127.0.0.1", "--port", server.port)
    assert live.read_bytes() == backup.read_bytes()
    server.says("restore", backup)
    assert server.sql("PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize("command", [["adduser", "Olga"], ["backup"], ["export"], ["restore", "backup.sqlite3"]])
def test_a_command_leaves_all_the_data_in_one_file(server, live, backup, command):
    killed_after(live, "UPDATE campaign_user SET language = 'ru'")
    server.says(*command)
    assert list(live.parent.glob("turnkeeper.*")) == [live]


def test_an_sqlite_that_is_too_old_is_refused_at_the_start(server):
    older = "import sqlite3; sqlite3.sqlite_version, sqlite3.sqlite_version_info = '3.34.1', (3, 34, 1)"
    server.command = [sys.executable, "-c", f"{older}; from campaign.config.cli import main; main()"]
    server.environment["PYTHONPATH"] = str(ROOT)
    said = server.refuses("serve", "--host", "127.0.0.1", "--port", server.port)
    assert "has SQLite 3.34.1, and Turnkeeper needs 3.35" in said
