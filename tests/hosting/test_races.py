import pytest

from tests.hosting.races import RACES


@pytest.mark.parametrize("race", RACES)
def test_exactly_one_client_wins(tireless_server, race):
    race(tireless_server)
