"""Taking data out of PostgreSQL, and bringing it in."""

import json
import re

from tests.hosting.games import Game, Trade
from tests.hosting.seed import QUICK
from tests.hosting.server import ROOT, Server, bare_environment, scratch_database
from tests.hosting.tools import run


def documented(program):
    [line] = re.findall(rf"^{program} .*", (ROOT / "docs" / "hosting.md").read_text(), re.MULTILINE)
    return line


def test_the_documented_dump_and_restore_bring_a_running_server_back(server):
    def shell(line, **variables):
        run("bash", "-c", line, cwd=server.folder, env=server.environment | variables)

    server.environment["TURNKEEPER_RATE_LIMIT"] = "off"
    trade = Trade(server.start())
    with trade.going_on(clients=1) as wait_for:
        wait_for(3)
        before = set(trade.acknowledged)
        shell(documented("pg_dump"))
        wait_for(3)
    server.stop()

    with scratch_database() as empty:
        shell(documented("pg_restore"), NEW_DATABASE_URL=empty)
        server.environment["DATABASE_URL"] = empty
        server.restart()
        assert before <= set(trade.audit()) < set(trade.acknowledged)
        trade.hand_over("And on we go.")
        assert trade.audit()[-1] == "And on we go."


def test_the_backup_command_writes_what_pg_restore_reads_and_restore_says_so(server):
    server.says("backup", "turnkeeper.pgdump")
    assert "use pg_restore" in server.refuses("restore", "turnkeeper.pgdump")
    with scratch_database() as empty:
        environment = bare_environment() | {"NEW_DATABASE_URL": empty}
        run("bash", "-c", documented("pg_restore"), cwd=server.folder, env=environment)
        restored = Server(server.folder, DATABASE_URL=empty)
        assert restored.sql("SELECT count(*) FROM campaign_user") == [(len(server.tokens),)]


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
