import pytest

from tests.support.svalker.ring import Ring
from tests.support.svalker.table import Table


@pytest.fixture
def table():
    return Table()


@pytest.fixture
def ring():
    return Ring(dice="table")
