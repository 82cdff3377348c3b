"""Three kinds of server, the cheapest first. Take the first that will do."""

import os

import pytest

from tests.support.hosting.seed import seeded
from tests.support.hosting.server import Server, scratch_database

# What is true of one database alone is tested in the run on that one.
collect_ignore_glob = ["*/test_sqlite_*"] if os.environ.get("DATABASE_URL") else ["*/test_postgresql_*"]


@pytest.fixture(scope="session")
def seed(tmp_path_factory):
    with seeded(tmp_path_factory.mktemp("seed")) as seed:
        yield seed


@pytest.fixture(scope="session")
def shared_server(seed, tmp_path_factory):
    """Already running, for many tests. Make your own campaign; to change a seeded account, add one instead."""
    with seed.server(tmp_path_factory.mktemp("shared")) as server:
        server.environment["TURNKEEPER_RATE_LIMIT"] = "off"
        server.workers = 2
        yield server.start()


@pytest.fixture
def server(seed, tmp_path):
    """Not yet started, and the test's own to configure or kill. It has the seed's accounts: `server.user("Gleb")`."""
    with seed.server(tmp_path) as server:
        yield server


@pytest.fixture
def new_server(tmp_path):
    """As a host first meets it: not yet started, with the real settings, an empty folder and an empty database."""
    with scratch_database() as url, Server(tmp_path, DATABASE_URL=url) as server:
        yield server
