"""F16 to F18, and F22: absorbing damage, being taken out, and getting better."""

import pytest

from tests.support.svalker.table import ANNA, BORIS


def test_the_victim_picks_a_mix_from_the_track_that_was_hit(table, thug):
    table.fight(thug, ada := table.hero("Ada", mental={"consequences": {"severe": "Haunted"}}))
    table.wound(thug, ada, 3, harm="mental")
    ways = [(way.stress, way.consequences) for way in table.view(ANNA).threats[0].ways]
    assert ways == [(1, ["mild"]), (0, ["moderate"]), (0, ["extreme"])]
    assert table.no("absorb", ada, stress=2) == "not_enough"
    assert table.no("absorb", ada, stress=3) == "not_enough.stress"
    assert table.no("absorb", ada, consequences={"severe": "Again"}) == "slot_taken"
    table.do("absorb", ada, stress=1, consequences={"mild": "Shaken"})
    assert (ada.mental.stress, ada.mental.consequences) == (1, {"mild": "Shaken", "severe": "Haunted"})
    assert (ada.physical.stress, ada.physical.consequences) == (2, {})


@pytest.mark.parametrize(("damage", "status"), [(22, "active"), (23, "taken_out")])
def test_a_fresh_sheet_bears_two_stress_and_four_consequences(table, ada, damage, status):
    table.fight(giant := table.enemy("Giant", skills={"melee": 20}), ada)
    table.wound(giant, ada, damage - 20)
    assert ada.status == status


def test_a_mob_spends_its_stress_unasked_and_then_falls(table, ada):
    table.fight(ada, rat := table.enemy("Rat", mob=True))
    table.wound(ada, rat, 2)
    assert (rat.physical.stress, rat.status) == (0, "active")
    table.do("pass", rat)
    table.wound(ada, rat, 1)
    assert (rat.status, table.conflict, table.owed()) == ("taken_out", None, [("Ada", "verdict")])


@pytest.mark.parametrize(
    ("verdict", "status"), [({}, "taken_out"), ({"dies": True}, "dead"), ({"recovers": True}, "active")]
)
def test_the_verdict_lies_with_the_striker_and_holds_nothing_up(table, ada, ben, thug, verdict, status):
    table.fight(ada, thug, table.enemy("Rat"), ben)
    assert table.no("give_verdict", ada, target=thug) == "no_verdict"
    table.wound(ada, thug, 1)
    table.do("give_up", thug)
    assert table.owed() == [("Rat", "turn"), ("Ada", "verdict")]
    assert table.no("check", thug, skill="will") == "cannot_act.taken_out"
    assert table.no("give_verdict", ben, target=thug, by=BORIS) == "no_verdict.not_theirs"
    assert table.no("give_verdict", ada, target=thug, dies=True, recovers=True) == "dies_and_recovers"
    table.do("give_verdict", ada, target=thug, by=ANNA, **verdict)
    assert (thug.status, table.owed()) == (status, [("Rat", "turn")])


def test_the_gms_die_is_only_logged(table, ada, thug):
    table.fight(thug, ada)
    table.wound(thug, ada, 1)
    table.do("give_up", ada)
    assert table.no("roll_fate_die", target=ada, face=6) == "server_rolls"
    (event,) = table.play(table.command({"type": "roll_fate_die", "target": ada.id}), [6]).events
    assert (event.params["face"], ada.status, table.owed()) == (6, "taken_out", [("Thug", "verdict")])
    table.do("give_verdict", thug, target=ada, dies=True)
    assert table.no("check", ada, skill="will") == "cannot_act.dead"


@pytest.mark.parametrize(("had", "has"), [(1, 2), (0, 2), (2, 2), (3, 3)])
def test_the_authors_table_of_refresh(table, had, has):
    ada = table.hero("Ada", tokens=had, refresh=2, physical={"stress": 0})
    table.do("take_rest", length="long")
    assert (ada.tokens, ada.physical.stress) == (has, 2)


def test_a_short_rest_gives_the_party_its_stress_and_nothing_else(table):
    hurt = {"stress": 0, "consequences": {"mild": "Cut"}, "recovery": {"mild": 1}}
    ada, thug = table.hero("Ada", mental=hurt), table.enemy("Thug", mental=hurt)
    table.do("take_rest", length="short")
    assert (ada.mental.stress, ada.mental.consequences, ada.tokens, thug.mental.stress) == (2, {"mild": "Cut"}, 0, 0)


@pytest.mark.parametrize(("harm", "skill"), [("physical", "medicine"), ("mental", "diplomacy")])
@pytest.mark.parametrize(("slot", "value", "rests"), [("mild", 2, 1), ("moderate", 4, 3), ("severe", 6, 7)])
def test_a_treated_consequence_clears_after_its_long_rests(table, harm, skill, slot, value, rests):
    ada, ben = table.hero("Ada", **{harm: {"consequences": {slot: "Hurt"}}}), table.hero("Ben", skills={skill: value})
    assert table.do("treat", ben, target=ada, harm=harm, severity=slot, dice=0).roll.difficulty == value
    assert table.no("treat", ben, target=ada, harm=harm, severity=slot) == "already_treated"
    for _ in range(rests):
        assert getattr(ada, harm).consequences
        table.do("take_rest", length="long")
    assert not getattr(ada, harm).consequences


def test_a_failed_treatment_is_tried_again_after_a_long_rest(table):
    table.house(recovery=[0, 1, 2])
    ada = table.hero("Ada", physical={"consequences": {"mild": "Cut", "extreme": "No arm"}})
    assert table.no("treat", ada, severity="extreme") == "permanent"
    assert table.no("treat", ada, severity="severe") == "no_consequence"
    table.do("treat", ada, severity="mild", dice=1)
    assert table.no("treat", ada, severity="mild") == "already_treated.failed"
    table.do("take_rest", length="long")
    roll = table.do("treat", ada, severity="mild", dice=2).roll.id
    assert table.no("treat", ada, severity="mild") == "roll_open.treatment"
    table.do("keep", roll=roll)
    assert ada.physical.consequences == {"extreme": "No arm"}


@pytest.mark.parametrize(("length", "who"), [("long", "Cy"), ("long", "Ben"), ("short", "Ada")])
def test_a_rest_leaves_a_treatment_waiting_unless_it_could_count_for_it(table, length, who):
    ada, ben = table.hero("Ada", physical={"consequences": {"moderate": "Rib"}}), table.hero("Ben", tokens=1)
    resting = {"Ada": ada, "Ben": ben, "Cy": table.hero("Cy")}[who]
    roll = table.do("treat", ben, target=ada, severity="moderate", dice=2).roll.id
    table.do("take_rest", length=length, characters=[resting])
    table.do("spend_token", roll=roll, effect="bonus")
    for waiting in table.view().open_rolls:
        table.do("keep", roll=waiting.id)
    assert ada.physical.recovery == {"moderate": 3}


def test_the_patients_long_rest_keeps_the_treatment_and_counts_for_it(table):
    ada, ben = table.hero("Ada", physical={"consequences": {"moderate": "Rib"}}), table.hero("Ben", tokens=1)
    table.do("treat", ben, target=ada, severity="moderate", dice=4)
    table.do("take_rest", length="long", characters=[ada])
    assert (ada.physical.recovery, table.view().open_rolls) == ({"moderate": 2}, [])


@pytest.mark.parametrize(
    ("edit", "recovery"),
    [
        ({"consequences": {"severe": "Burns"}}, {}),
        ({"consequences": {"severe": "Burns"}, "recovery": {"severe": 5}}, {"severe": 5}),
        ({"consequences": {"severe": "a broken  Leg"}}, {"severe": 1}),
    ],
)
def test_a_consequence_that_replaces_another_is_not_treated(table, edit, recovery):
    ada = table.hero("Ada", physical={"consequences": {"severe": "A broken leg"}, "recovery": {"severe": 1}})
    table.do("adjust", ada, physical=edit)
    assert ada.physical.recovery == recovery


@pytest.mark.parametrize("dice", [0, 4])
def test_nor_does_it_get_what_comes_of_the_others_treatment(table, dice):
    ada, ben = table.hero("Ada", physical={"consequences": {"mild": "Cut"}}), table.hero("Ben", tokens=1)
    roll = table.do("treat", ben, target=ada, severity="mild", dice=dice).roll.id
    table.do("adjust", ada, physical={"consequences": {"mild": "Burn"}})
    table.do("keep", roll=roll)
    assert table.do("treat", ada, severity="mild", dice=2).roll.passed


@pytest.mark.parametrize(("kind", "fields"), [("absorb", {"stress": 1}), ("give_up", {})])
def test_an_answer_to_one_blow_does_not_land_on_the_next(table, ada, thug, kind, fields):
    table.fight(thug, ada)
    table.wound(thug, ada, 1)
    first = table.view().threats[0].id
    table.do("absorb", ada, stress=1, threat=first)
    table.do("pass", ada)
    table.wound(thug, ada, 1)
    assert table.no(kind, ada, threat=first, **fields) == "stale.blow"
