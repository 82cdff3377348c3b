import pytest

pytest.register_assert_rewrite("tests.rules.table", "tests.rules.ring")

from tests.rules.ring import Ring  # noqa: E402 - its assertions must be registered first
from tests.rules.table import Table  # noqa: E402


@pytest.fixture
def table():
    return Table()


@pytest.fixture
def ring():
    return Ring(dice="table")
