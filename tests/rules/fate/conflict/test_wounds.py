"""F19: fleeing pays for each consequence taken in this conflict, and for no other."""

import pytest


@pytest.fixture
def ada(table, ben, thug):
    """She came with a limp, has taken a cut, and has the turn."""
    ada = table.hero("Ada", physical={"consequences": {"severe": "Limp"}})
    table.fight(thug, ada, ben)
    table.wound(thug, ada, 2)
    table.do("absorb", ada, consequences={"mild": "Cut"})
    return ada


@pytest.mark.parametrize(
    ("edit", "wounds"),
    [
        ({"mild": None}, []),
        ({"severe": None}, ["Cut"]),
        ({"moderate": "Rib"}, ["Cut", "Rib"]),
        ({"moderate": "Cut"}, ["Cut", "Cut"]),
        ({"mild": "Gash"}, ["Gash"]),
        ({"mild": "CUT", "severe": "Limp"}, ["CUT"]),
    ],
)
def test_what_the_gm_strikes_off_or_writes_in_counts(table, ada, edit, wounds):
    table.do("adjust", ada, physical={"consequences": edit})
    assert table.conflict.fighters[1].wounds == wounds
    table.do("flee", ada)
    assert ada.tokens == len(wounds)


def rejoin_and_flee(table, ada):
    table.do("join_conflict", fighters=[{"character": ada}])
    table.do("set_order", acting=ada)
    table.do("flee", ada)


@pytest.mark.parametrize("way_out", ["leave_conflict", "flee"])
def test_one_who_leaves_and_comes_back_is_paid_once(table, ada, way_out):
    table.do(way_out, ada)
    rejoin_and_flee(table, ada)
    assert ada.tokens == 1


def test_a_wound_that_is_struck_off_while_one_is_away_is_not_paid(table, ada):
    table.do("leave_conflict", ada)
    table.do("adjust", ada, physical={"consequences": {"mild": None}})
    rejoin_and_flee(table, ada)
    assert ada.tokens == 0


def test_the_next_conflict_does_not_pay_for_it(table, ada, thug):
    table.do("end_conflict")
    table.fight(ada, thug)
    table.do("flee", ada)
    assert ada.tokens == 0
