"""Beaten mobs make way for new ones."""

import pytest


@pytest.fixture
def beat(table, ada):
    rat = table.do("add_mob", name="Rat", physical_stress=0).created

    def beat(count):
        """Ada takes them out, and gives no verdict."""
        table.do("start_conflict", zones=["Pit"], fighters=[{"character": ada}, {"mob": rat, "count": count}])
        for mob in table.view().characters[-count:]:
            table.do("set_order", acting=ada.id)
            table.attack(ada, mob.id, dice=4)
            table.defend(mob.id, dice=-4)

    return beat


def names(characters):
    return [character.name for character in characters]


def test_a_conflict_begins_by_archiving_all_but_the_ten_newest(table, beat):
    beat(12)
    assert table.view().archived == []
    beat(1)
    view = table.view()
    assert names(view.archived) == ["Rat 1", "Rat 2"]
    assert names(view.characters) == ["Ada", *(f"Rat {number}" for number in range(3, 14))]
    assert len(view.waiting) == 11


def test_one_that_is_brought_back_is_still_taken_out(table, beat):
    beat(11)
    beat(1)
    table.do("restore_character", table.view().archived[0].id)
    assert [each.status for each in table.view().characters if each.name == "Rat 1"] == ["taken_out"]


def test_only_beaten_mobs_that_nothing_names_go(table, beat, thug):
    table.do("adjust", thug, status="dead")
    table.enemy("Guard", mob=True, met=True)
    table.do("add_advantage", holder := table.enemy("Holder", mob=True, met=True), name="Cover")
    table.do("adjust", holder, status="taken_out")
    beat(10)
    beat(1)
    assert table.view().archived == []
