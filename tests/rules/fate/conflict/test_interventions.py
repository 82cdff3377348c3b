"""The GM steps in while an action is being settled."""

import pytest

from tests.support.svalker.table import ANNA


@pytest.fixture
def rat(table):
    return table.enemy("Rat")


def test_the_first_fighter_leaves_and_its_blow_still_lands_in_the_same_round(table, ada, ben, thug):
    table.fight(ada, ben, thug)
    table.attack(ada, thug, dice=1)
    table.do("leave_conflict", ada)
    assert table.turn == (1, "Ada")
    table.defend(thug)
    table.do("absorb", thug, stress=1)
    assert table.turn == (1, "Ben")


def test_nobody_is_skipped_when_more_leave_or_join_meanwhile(table, ada, ben, thug, rat):
    table.fight(rat, thug, ada)
    table.do("pass", rat)
    table.do("pass", thug)
    table.attack(ada, thug)
    table.do("leave_conflict", ada)
    table.do("leave_conflict", rat)
    table.do("join_conflict", fighters=[{"character": ben}])
    table.defend(thug)
    assert table.turn == (1, "Ben")


@pytest.mark.parametrize("stage", range(3))
@pytest.mark.parametrize(
    ("kind", "fields"), [("leave_conflict", {}), ("adjust", {"status": "taken_out"}), ("adjust", {"status": "dead"})]
)
def test_an_attack_on_one_who_is_gone_comes_to_nothing(table, thug, rat, stage, kind, fields):
    table.fight(ada := table.hero("Ada", tokens=1), thug, rat)
    roll = table.attack(ada, thug, dice=2).roll.id
    if stage > 0:
        table.do("keep", roll=roll)
    if stage > 1:
        table.defend(thug)
    table.do(kind, thug, **fields)
    assert (table.owed(), thug.physical.stress) == ([("Rat", "turn")], 2)


def test_the_last_target_left_faces_the_whole_attack(table, ada, thug, rat):
    table.fight(ada, thug, rat)
    table.attack(ada, thug, rat, dice=4)
    table.do("leave_conflict", rat)
    assert [(threat.defender, threat.total) for threat in table.view().threats] == [(thug.id, 4)]


@pytest.mark.parametrize(("kind", "edit"), [("adjust", {"stress": 0}), ("revise", {"max_stress": 2})])
def test_a_sheet_that_can_no_longer_bear_the_blow_falls(table, thug, kind, edit):
    full = dict.fromkeys(["mild", "moderate", "severe", "extreme"], "Hurt")
    table.fight(thug, ada := table.hero("Ada", physical={"max_stress": 3, "consequences": full}))
    table.wound(thug, ada, 3)
    table.do(kind, ada, physical=edit)
    assert (ada.status, table.conflict) == ("taken_out", None)


def test_ending_the_conflict_drops_its_action_and_no_other_roll(table, thug):
    table.fight(thug, ada := table.hero("Ada", tokens=1))
    table.wound(thug, ada, 4)
    table.do("check", ada, skill="lore", dice=0)
    table.do("end_conflict")
    assert ([roll.purpose for roll in table.view().open_rolls], table.view().threats) == (["check"], [])


def test_the_order_changes_at_any_time_and_the_turn_only_between_actions(table, ada, ben, thug):
    table.fight(ada, ben, thug)
    table.attack(ada, thug)
    assert table.no("set_order", acting=ben) == "unsettled"
    table.do("set_order", order=[ada, thug])
    table.defend(thug)
    assert table.turn == (1, "Thug")
    table.do("set_order", acting=ben)
    assert table.turn == (1, "Ben")
    table.do("place_fighter", thug, side="Party")
    assert table.conflict is None


def test_a_verdict_in_the_middle_of_another_action_leaves_it_be(table, ada, thug, rat):
    table.fight(ada, thug, rat)
    table.wound(ada, thug, 1)
    table.do("give_up", thug)
    table.attack(rat, ada)
    table.do("give_verdict", ada, target=thug, dies=True, by=ANNA)
    assert table.owed() == [("Ada", "defence")]
    table.defend(ada)
    assert table.turn == (2, "Ada")


def test_a_track_cannot_be_removed_from_under_a_blow(table, ada, thug):
    table.do("add_track", name="Honour")
    table.fight(thug, ada, roof=[thug])
    table.wound(thug, ada, 1, harm="honour")
    assert table.no("remove_track", track="Honour") == "in_use"
    table.do("absorb", ada, stress=1)
    assert ada.tracks["Honour"].stress == 1


def test_a_treatment_that_came_to_nothing_has_not_failed(table):
    ada, ben = table.hero("Ada", physical={"consequences": {"mild": "Cut"}}), table.hero("Ben", tokens=1)
    table.do("treat", ben, target=ada, severity="mild", dice=0)
    table.do("adjust", ben, status="taken_out")
    assert table.do("treat", ada, severity="mild", dice=2).roll.passed
