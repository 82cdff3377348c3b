"""Taking data out of PostgreSQL, and bringing it in."""

import json
import os
from pathlib import Path
from urllib.parse import urlencode

import psycopg
import pytest

from tests.support.hosting.cluster import KEY_PASSWORD, PASSWORD, own_cluster
from tests.support.hosting.games import Game, Trade
from tests.support.hosting.seed import QUICK, make_older
from tests.support.hosting.server import Server, scratch_database
from tests.support.hosting.tools import tool


def wrap(server, program, script):
    """The server finds this in place of the program, which is `$real` in it."""
    (folder := server.folder / "bin").mkdir(exist_ok=True)
    (folder / program).write_text(f"#!/bin/bash\nreal={tool(program)}\n{script}\n")
    (folder / program).chmod(0o755)
    server.environment["PATH"] = f"{folder}{os.pathsep}{os.environ['PATH']}"


def test_a_backup_taken_during_play_is_restored_and_can_be_taken_back(server):
    server.environment["TURNKEEPER_RATE_LIMIT"] = "off"
    trade = Trade(server.start())
    with trade.going_on(clients=1) as wait_for:
        wait_for(3)
        before = set(trade.acknowledged)
        backup = Path(server.says("backup"))
        wait_for(3)
    assert "Stop it" in server.refuses("restore", backup)
    server.stop()

    server.says("restore", backup)
    server.restart()
    assert before <= set(trade.audit()) < set(trade.acknowledged)
    server.stop()

    [replaced] = backup.parent.glob("*before-restore*")
    with scratch_database() as empty:
        server.environment["DATABASE_URL"] = empty
        server.says("restore", replaced)
        server.restart()
        trade.hand_over("And on we go.")
        assert trade.audit() == trade.acknowledged


def test_a_restore_that_is_refused_or_fails_halfway_changes_nothing(server):
    backup = Path(server.says("backup"))
    server.sql("UPDATE campaign_user SET language = 'ru'")
    (server.folder / "cut").write_bytes(backup.read_bytes()[:-100])
    (server.folder / "foreign").write_text("{}")
    assert "cannot read all of cut" in server.refuses("restore", "cut")
    assert "is not a backup of Turnkeeper" in server.refuses("restore", "foreign")
    wrap(server, "pg_restore", '$real "$@" && if [[ $1 == --clean ]]; then echo "SELECT 1 / 0;"; fi')
    assert "division by zero" in server.refuses("restore", backup)
    assert server.sql("SELECT DISTINCT language FROM campaign_user") == [("ru",)]


def test_a_dump_that_does_not_open_is_no_backup_and_allows_no_upgrade(server):
    make_older(server)
    wrap(server, "pg_dump", 'file=${!#}; $real "$@" && truncate --size=-100 "${file#--file=}"')
    assert "was not upgraded" in server.refuses("serve", "--host", "127.0.0.1", "--port", server.port)
    assert list((server.folder / "data" / "backups").iterdir()) == []
    assert server.sql("SELECT name FROM django_migrations WHERE app = 'sessions'") == []


def test_backups_connect_with_the_urls_certificates_and_show_no_password(server):
    backup = server.says("backup")
    for program in "pg_dump", "psql":
        wrap(server, program, 'echo "$@" >> arguments; exec $real "$@"')
    with own_cluster() as cluster:
        options = cluster.require_certificates()
        server.environment["DATABASE_URL"] = f"{cluster.url}?{urlencode(options)}"
        server.says("restore", backup)
        assert "Accounts: 4." in server.says("restore", server.says("backup"))

        options["sslrootcert"] = options["sslcert"]
        server.environment["DATABASE_URL"] = f"{cluster.url}?{urlencode(options)}"
        said = server.refuses("backup")
    assert "certificate verify failed" in said
    shown = said + (server.folder / "arguments").read_text()
    assert PASSWORD not in shown
    assert KEY_PASSWORD not in shown


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_database_that_is_not_in_utf8_is_refused_at_the_start(new_server, encoding):
    name = new_server.sql("SELECT current_database()")[0][0]
    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as admin:
        admin.execute(f"DROP DATABASE {name}")
        admin.execute(f"CREATE DATABASE {name} ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0")
    said = new_server.refuses("serve", "--host", "127.0.0.1", "--port", new_server.port)
    assert f"is in {encoding}" in said
    assert "createdb --encoding=UTF8" in said


def test_a_campaign_goes_to_sqlite_and_back_unchanged(shared_server, tmp_path):
    postgresql, sqlite = shared_server, Server(tmp_path, **QUICK)
    sample = postgresql.user("Gleb").post("/api/v1/campaigns/sample/", {"system": "svalker"})
    game = Game(postgresql, sample.json["id"])
    game.do("post", text="Шёпот 🜁", to=["Gleb"])
    there, back = tmp_path / "there.json", tmp_path / "back.json"

    postgresql.says("export", game.key, there)
    sqlite.says("adduser", "Gleb")
    sqlite.says("export", sqlite.says("import", there, "--gm", "Gleb").splitlines()[-1], back)
    returned = Game(postgresql, postgresql.says("import", back, "--gm", "Gleb").splitlines()[-1])

    assert json.loads(there.read_bytes()) == json.loads(back.read_bytes()) == returned.read("export")
    assert returned.read("state") == game.read("state")
