"""A disk that is full or read-only is named, and a campaign can still be read and taken off it."""

import json
import os
import resource
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.hosting.games import IMPORT, Game, expect, until


def family(pid):
    children = "".join(file.read_text() for file in Path(f"/proc/{pid}/task").glob("*/children"))
    return [pid, *(each for child in children.split() for each in family(int(child)))]


@contextmanager
def full_disk(server):
    """No process of the server's can write beyond a file's first bytes."""
    for limit in (1, resource.RLIM_INFINITY):
        for pid in family(server.process.pid):
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (limit, resource.RLIM_INFINITY))
        if limit == 1:
            yield "The disk is full"


@contextmanager
def read_only_database(server):
    name = server.sql("SELECT current_database()")[0][0]
    others = (
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE pid <> pg_backend_pid() AND datname = %s"
    )
    with server.database() as database:
        for setting in ("on", "off"):
            database.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = {setting}")
            database.execute(others, [name])
            if setting == "on":
                yield "read-only"


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit a running process")
def test_the_cause_is_named_and_the_export_still_works(server):
    game, browser = Game(server.start()), server.visitor()
    game.do("post", text="Before")
    expect(browser.log_in("Gleb"), 302)
    with (read_only_database if os.environ.get("DATABASE_URL") else full_disk)(server) as cause:
        refusal = expect(game.send({"type": "post", "text": "During"}), 503).json
        assert cause.removeprefix("The ") in refusal["message"]
        assert refusal["code"] in ("disk_full", "read_only")
        padded = json.dumps(game.read("export")).ljust(3_000_000)
        assert expect(game.gm.request("POST", IMPORT, padded), 503).json["code"] == refusal["code"]
        until(lambda: cause in server.visitor().get("/healthz").text)
        expect(server.visitor().get("/healthz"), 503)
        for path in ("log/", "export/", "chronicle/"):
            assert "Before" in expect(browser.get(game.page + path)).text
        for _ in range(12):  # more than a process keeps in memory at once
            assert "Before" in expect(game.gm.get(game.path + "export/")).text
    game.do("post", text="After")
    expect(server.visitor().get("/healthz"))
