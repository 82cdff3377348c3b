"""Export and import beside other people's play, and from the command line."""

import json
import os
import pty
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.hosting.games import IMPORT, Game, Trade, events_half_imported, expect, long_export

EXPORTS = 12


def test_an_export_is_of_one_moment_while_play_goes_on(shared_server):
    # A long log leaves time for commands between the reading of the records and of its end.
    imported = shared_server.user("Gleb").post(IMPORT, long_export(shared_server, posts=1000))
    trade = Trade(shared_server, expect(imported, 201).json["id"])
    with trade.going_on(clients=2) as wait_for:
        for _ in range(EXPORTS):
            wait_for(1)
            acknowledged = set(trade.acknowledged)
            assert acknowledged <= set(trade.audit())
    assert not trade.unanswered
    assert len(trade.acknowledged) >= EXPORTS


def test_another_campaign_is_written_to_between_the_start_of_an_import_and_its_end(shared_server):
    export, other = long_export(shared_server, posts=4000), Game(shared_server)
    in_between = 0
    with ThreadPoolExecutor() as pool:
        importing = pool.submit(other.gm.post, IMPORT, export)
        while in_between < 2 and not importing.done():
            begun = events_half_imported(shared_server)
            other.do("post", text="Meanwhile.")
            in_between += 0 < begun <= events_half_imported(shared_server) < len(export["log"])
    assert in_between == 2
    assert Game(shared_server, expect(importing.result(), 201).json["id"]).read("export") == export


@pytest.mark.one_database
def test_the_command_line_exports_and_imports_beside_a_running_server(shared_server, tmp_path):
    server, file = shared_server, tmp_path / "топь.json"
    trade = Trade(server)
    trade.do("configure", name="Дальняя топь")
    trade.hand_over("Catch.")

    assert f"{trade.key}  Дальняя топь" in server.says("export").splitlines()
    server.says("export", "дальняя ТОПЬ", file)
    assert json.loads(file.read_bytes()) == trade.read("export")

    copy = server.says("import", file, "--gm", "gleb").splitlines()[-1]
    assert copy != trade.key
    assert json.loads(server.says("export", copy)) == trade.read("export")
    assert Game(server, copy).read("state") == trade.read("state")
    assert "several campaigns are called" in server.refuses("export", "Дальняя топь")

    # From a pipe, with a terminal to show its progress on.
    screen, terminal = pty.openpty()
    with os.fdopen(screen, "rb", buffering=0) as shown, os.fdopen(terminal, "wb") as stderr:
        command, raw = [*server.command, "import", "-", "--gm", "Gleb"], file.read_text().encode("utf-16")
        said = subprocess.check_output(command, input=raw, stderr=stderr, cwd=server.folder, env=server.environment)
        assert b"Importing: 0%" in shown.read(4096)
    assert Game(server, said.decode().splitlines()[-1]).read("export") == trade.read("export")

    file.write_bytes(file.read_bytes()[:-100])
    assert "cut off" in server.refuses("import", file, "--gm", "Gleb")
