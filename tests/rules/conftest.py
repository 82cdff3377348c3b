import pytest

from tests.rules.ring import Ring
from tests.rules.table import Table


@pytest.fixture
def table():
    return Table()


@pytest.fixture
def ring():
    return Ring(dice="table")
