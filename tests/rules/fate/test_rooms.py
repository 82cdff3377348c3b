"""Each room has its own conflict, advantages and scene."""

import pytest

from tests.support.fate.table import FateTable
from tests.support.svalker.table import ANNA, BORIS, GM


@pytest.fixture
def table():
    """Anna's Ada is in the first room, and Boris's Bo in a private one. Each has lost 1 stress."""
    table = FateTable()
    table.room = table.do("add_room", name="Away", private=True).created
    hurt = {"physical": {"max_stress": 2, "stress": 1}}
    table.ada, table.bo = table.hero("Ada", **hurt), table.hero("Bo", player="boris", room=table.room, **hurt)
    return table


def test_each_room_has_its_own_conflict(table):
    table.fight(table.ada, table.enemy("Thug"))
    table.fight(table.bo, table.enemy("Rat", room=table.room))
    seen = [[conflict.room for conflict in table.view(by).conflicts] for by in (GM, ANNA)]
    assert (seen, table.view(BORIS).conflict.room) == ([["first", table.room], ["first"]], table.room)
    assert table.no("end_conflict").startswith("which_room")
    table.do("end_conflict", room="first")
    assert (table.ada.fighting, table.bo.fighting) == (False, True)


def test_a_rooms_scene_ends_alone_and_the_turn_stays(table):
    table.do("add_advantage", table.ada, name="Cover")
    table.do("add_advantage", table.bo, name="Shadows")
    assert [each.name for each in table.view(ANNA).advantages] == ["Cover"]
    table.do("end_turn", room=table.room)
    assert (table.holders(), table.view().turn) == ({"Cover": "Ada"}, 1)
    table.do("end_turn")
    assert (table.holders(), table.view().turn) == ({}, 2)


def test_a_room_rests_and_ends_its_scene_despite_anothers_conflict(table):
    table.fight(table.ada, table.enemy("Thug"))
    assert [table.no("take_rest", length="short"), table.no("end_turn")] == ["conflict_on.rest", "conflict_on.scene"]
    table.do("take_rest", length="short", room=table.room)
    table.do("end_turn", room=table.room)
    assert (table.ada.physical.stress, table.bo.physical.stress) == (1, 2)


def test_a_compel_follows_its_character(table):
    table.do("compel", table.ada, aspect="Vain")
    table.do("move_to_room", characters=[table.ada], room=table.room)
    assert table.owed(BORIS) == [("Ada", "compel")]
