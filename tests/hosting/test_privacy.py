"""Other users of the machine can read none of the data."""

import os
import stat

import pytest

from tests.support.hosting.games import Game

pytestmark = pytest.mark.one_database


@pytest.fixture(autouse=True)
def _usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def readable(folder):
    return [file.name for file in folder.rglob("*") if file.is_file() and stat.S_IMODE(file.stat().st_mode) & 0o077]


def test_a_new_database_in_a_folder_that_was_there_is_private(new_server):
    (data := new_server.folder / "data").mkdir(mode=0o755)
    new_server.says("adduser", "Olga")
    assert readable(data) == []


def test_files_that_were_left_readable_are_closed_and_so_are_new_ones(server):
    game = Game(server.start())
    server.stop()
    data = server.folder / "data"
    (data / "backups").mkdir(exist_ok=True)
    (data / "backups" / "turnkeeper-20250101-000000-000000-before-restore.sqlite3").touch()
    (data / "notes.txt").touch()
    for file in *data.glob("turnkeeper.*"), *data.glob("backups/*"), data / "secret_key":
        file.chmod(0o644)

    server.restart()
    game.do("post", text="A secret")
    server.says("export", game.key, data / "export.json")
    server.says("backup", data / "mine")
    assert readable(data) == ["notes.txt"]
