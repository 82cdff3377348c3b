import os
import re
import resource
import signal
import sqlite3
from contextlib import closing
from shutil import copy

import pytest

from tests.support.hosting.games import CAMPAIGNS, expect, until
from tests.support.hosting.processes import children_of, has_ended, read, worker_of
from tests.support.hosting.server import PATIENCE


def jobs(server, condition="1 = 1"):
    return server.sql(f"SELECT count(*) FROM campaign_job WHERE {condition}")[0][0]


def test_the_worker_does_the_daily_jobs_and_everything_ends_with_a_killed_supervisor(server):
    server.workers = 2
    server.start()
    until(lambda: jobs(server))
    server.sql("UPDATE campaign_job SET due = '2020-01-01 00:00:00'")
    until(lambda: jobs(server, "done IS NOT NULL OR failures > 0") == 2)
    assert jobs(server, "failures > 0") == 0, server.output
    assert list((server.folder / "data" / "backups").iterdir())

    children = children_of(server)
    assert (len(children), worker_of(server) in children) == (3, True)
    server.process.kill()
    until(lambda: all(map(has_ended, children)))


@pytest.mark.one_database
@pytest.mark.parametrize("how", ["Ctrl-C", "SIGTERM to it alone, with a worker that hangs"])
def test_a_stop_answers_waiting_pages_says_nothing_and_leaves_one_whole_file(server, tmp_path, how):
    server.start()
    expect(server.user("Gleb").post(CAMPAIGNS, {"name": "Marsh", "system": "svalker"}), 201)
    visitor = server.visitor()
    visitor.log_in("Gleb")
    with closing(visitor.connect()) as page:
        page.request("GET", re.search(r'data-pulse="(.+?)"', visitor.get("/").text)[1])
        until(lambda: jobs(server))
        children, said = children_of(server), server.output
        if how != "Ctrl-C":
            os.kill(worker_of(server), signal.SIGSTOP)
            server.process.terminate()
            server.process.wait(PATIENCE)
            assert all(map(has_ended, children))
        assert server.stop(signal.SIGINT) == 0
        # Had the web process waited for this page until it was killed, there would be no answer.
        assert page.getresponse().status == 204
    assert server.output == said

    if not server.environment["DATABASE_URL"]:
        [file] = (server.folder / "data").glob("turnkeeper.sqlite3*")
        with closing(sqlite3.connect(copy(file, tmp_path / "copy"))) as alone:
            assert alone.execute("SELECT name FROM campaign_campaign").fetchall() == [("Marsh",)]


@pytest.mark.one_database
def test_the_limit_on_open_files_is_raised(server):
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    server.command = ("sh", "-c", 'ulimit -Sn 256; exec "$@"', "sh", *server.command)
    server.start()
    for pid in children_of(server):
        assert resource.prlimit(pid, resource.RLIMIT_NOFILE) == (hard, hard)


@pytest.mark.one_database
def test_it_also_works_where_processes_are_not_forked(server):
    server.environment["DJANGO_SETTINGS_MODULE"] = "tests.support.hosting.unforked"
    server.start()
    until(lambda: jobs(server))
    assert "spawn_main" in read(f"/proc/{worker_of(server)}/cmdline")
    expect(server.user("Gleb").post(CAMPAIGNS, {"name": "Marsh", "system": "svalker"}), 201)
    assert server.stop(signal.SIGINT) == 0


@pytest.mark.one_database
def test_the_worker_outlives_a_closed_terminal_and_is_restarted_with_nowhere_to_say_so(server):
    server.command = ("sh", "-c", 'exec "$@" 2>/dev/full', "sh", *server.command)
    server.start()
    until(lambda: jobs(server))
    first = worker_of(server)
    os.kill(first, signal.SIGHUP)
    server.sql("UPDATE campaign_job SET due = '2020-01-01 00:00:00'")
    until(lambda: jobs(server, "done IS NOT NULL") == 2)
    assert worker_of(server) == first
    os.kill(first, signal.SIGKILL)
    until(lambda: worker_of(server) != first)
