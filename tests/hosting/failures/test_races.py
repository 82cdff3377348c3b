import pytest

from tests.support.hosting.races import RACES


@pytest.mark.parametrize("race", RACES)
def test_exactly_one_client_wins(shared_server, race):
    race(shared_server)
