import pytest

from tests.hosting.server import Server, scratch_database


@pytest.fixture
def server(tmp_path):
    """Not yet started, with a folder and a database of its own."""
    with scratch_database() as url, Server(tmp_path, DATABASE_URL=url) as server:
        yield server
