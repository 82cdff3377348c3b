import pytest

pytest.register_assert_rewrite("tests.rules.fate.table")

from tests.rules.fate.table import FateTable  # noqa: E402 - its assertions must be registered first


@pytest.fixture
def table():
    return FateTable()


@pytest.fixture
def ada(table):
    return table.hero("Ada")


@pytest.fixture
def ben(table):
    return table.hero("Ben", player="boris")


@pytest.fixture
def thug(table):
    return table.enemy("Thug", met=True)
