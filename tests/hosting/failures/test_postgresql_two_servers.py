"""Two servers that share a database and a secret key, and nothing else."""

import pytest

from tests.support.hosting.games import Game, at_once, expect
from tests.support.hosting.races import RACES
from tests.support.hosting.seed import QUICK
from tests.support.hosting.server import PASSWORD, Server, scratch_database


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    """Started at the same moment, on an empty database."""
    with scratch_database() as url:
        shared = {"DATABASE_URL": url, "SECRET_KEY": "one-for-both", "TURNKEEPER_RATE_LIMIT": "off", **QUICK}
        with (
            Server(tmp_path_factory.mktemp("first"), **shared) as first,
            Server(tmp_path_factory.mktemp("second"), **shared) as second,
        ):
            at_once(2, lambda number: (first, second)[number].start())
            token = first.says("adduser", "Gleb", "--password", PASSWORD).splitlines()[-1]
            first.tokens = second.tokens = {"Gleb": token}
            yield first, second


def test_only_one_of_them_migrates(pair):
    assert sorted("Preparing the database" in server.output for server in pair) == [False, True]
    assert not any("Traceback" in server.output or "Backed" in server.output for server in pair)


def test_a_login_on_one_holds_on_the_other_and_neither_keeps_a_file(pair):
    first, second = pair
    game, browser = Game(first), first.visitor()
    expect(browser.log_in("Gleb"), 302)
    game.do("post", text="Written on the first.")
    browser.port = second.port
    assert "Written on the first." in expect(browser.get(game.page + "log/")).text
    assert [file for server in pair for file in (server.folder / "data").iterdir()] == []


@pytest.mark.parametrize("race", RACES)
def test_exactly_one_client_wins(pair, race):
    race(*pair)
