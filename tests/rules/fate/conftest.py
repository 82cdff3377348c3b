import pytest

from tests.support.fate.table import FateTable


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
