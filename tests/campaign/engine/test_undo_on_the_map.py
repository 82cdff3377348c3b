import pytest

from tests.support.party import problem

pytestmark = pytest.mark.one_database


def send(party, kind, **fields):
    return party.send(party.gm, {"type": kind, **fields})


def test_a_journey_is_not_undone_back_to_a_square_that_was_erased(party):
    send(party, "set_squares", squares=[{"x": x, "y": 0, "open": True} for x in (0, 1)])
    zip_ = send(party, "add_character", name="Zip", square=[0, 0]).json()["created"]
    move = send(party, "place", character=zip_, square=[1, 0]).json()["entry"]
    send(party, "remove_squares", squares=[[0, 0]])
    assert problem(send(party, "undo", entry=move), 409)["code"] == "built_on"


def test_an_erased_edge_is_not_brought_back_once_the_map_has_grown_the_other_way(party):
    send(party, "new_map", width=64, height=1)
    erasing = send(party, "remove_squares", squares=[[0, 0]]).json()["entry"]
    send(party, "grow_map", towards="east")
    assert problem(send(party, "undo", entry=erasing), 409)["code"] == "built_on"
