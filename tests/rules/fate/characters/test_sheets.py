"""F5, F7, F20, F21 and F23: sheets, what the GM adds to them, tokens and scenes."""

import pytest

from tests.support.svalker.table import ANNA, Figure


def test_a_new_sheet_is_fresh_and_full(table):
    def made(**sheet):
        return Figure(table, table.do("add_character", name="Ada", **sheet).created)

    ada = made()
    assert (ada.refresh, ada.tokens, ada.physical.stress, ada.mental.stress) == (2, 2, 2, 2)
    assert (made(refresh=3).tokens, made(npc=True).tokens, made(npc=True, mob=True).tokens) == (3, 2, 0)
    assert made(npc=True, physical={"max_stress": 9}).physical.stress == 9


@pytest.mark.parametrize(
    ("sheet", "refusal"),
    [
        ({"physical": {"max_stress": 4}}, "stress_points"),
        ({"mental": {"stress": 3}}, "stress_over_maximum"),
        ({"physical": {"recovery": {"mild": 1}}}, "nothing_heals"),
        ({"tracks": {"Honour": {}}}, "no_such_track"),
        ({"mob": True}, "mob_is_the_gms"),
        ({"npc": True, "mob": True, "mental": {"consequences": {"mild": "Shaken"}}}, "mob_has_no_slots"),
    ],
)
def test_a_sheet_must_make_sense(table, sheet, refusal):
    assert table.no("add_character", name="Ada", **sheet) == refusal


def test_the_gms_edits_merge_key_by_key(table):
    ada = table.hero("Ada", skills={"will": 1, "lore": 2}, physical={"consequences": {"mild": "Cut"}})
    table.do("adjust", ada, skills={"Воля": None, "melee": 3}, physical={"consequences": {"severe": "Burn"}})
    assert (ada.skills, ada.physical.consequences) == ({"melee": 3, "lore": 2}, {"mild": "Cut", "severe": "Burn"})


def test_a_player_builds_freely_until_the_gm_accepts(table):
    ada = Figure(table, table.do("make_character", name="Ada", by=ANNA).created)
    table.do("revise", ada, refresh=3, by=ANNA)
    table.do("accept_character", ada)
    table.do("revise", ada, aspects=["Vain"], by=ANNA)
    assert (ada.tokens, ada.aspects) == (3, ["Vain"])
    assert table.no("revise", ada, skills={"will": 4}, by=ANNA) == "forbidden.accepted"
    assert table.no("add_item", ada, name="Crown", by=ANNA) == "forbidden.gm_only"
    assert table.no("accept_character", ada) == "already_accepted"


def test_too_many_skills_are_flagged_and_not_refused(table):
    table.house(skill_slots=1)
    assert not table.hero("Ada", skills={"will": 1}).over_slots
    assert table.hero("Ben", skills={"will": 1, "illusion": 1}).over_slots


def test_the_gm_adds_a_skill_and_a_track_that_it_treats(table, ada):
    table.do("add_skill", name="Etiquette")
    table.do("add_track", name="Honour", max_stress=3, treated_with="etiquette")
    table.do("adjust", ada, skills={"ETIQUETTE": 2}, tracks={"honour": {"consequences": {"mild": "Snubbed"}}})
    assert table.do("treat", ada, harm="Honour", severity="mild", dice=0).roll.passed
    assert table.hero("Ben").tracks["Honour"].stress == 3
    assert table.no("add_skill", name="Атлетика") == "name_taken.skill"
    assert table.no("add_track", name="Mental") == "name_taken.track"
    assert table.no("remove_skill", skill="will") == table.no("remove_track", track="mental") == "built_in"
    assert table.no("remove_skill", skill="Etiquette") == "in_use"
    table.do("remove_track", track="Honour")
    table.do("remove_skill", skill="Etiquette")
    assert (ada.skills, ada.tracks) == ({}, {})


@pytest.mark.parametrize(("kind", "most"), [("skill", 50), ("track", 10)])
def test_there_is_an_end_to_what_the_gm_can_add(table, kind, most):
    for number in range(most):
        table.do(f"add_{kind}", name=f"Own {number}")
    assert table.no(f"add_{kind}", name="One more") == f"too_many.{kind}s"


def test_items_change_hands(table, ben):
    ada = table.hero("Ada", items=[{"name": "Nail", "quantity": 3}])
    assert table.no("hand_over", ada, item=ada.item("Nail"), to=ben, quantity=4) == "not_enough.items"
    assert table.no("remove_item", ben, item=ada.item("Nail")) == "not_found.item"
    table.do("hand_over", ada, item=ada.item("Nail"), to=ben, quantity=2)
    assert (table.pack(ada), table.pack(ben)) == ({"Nail": 1}, {"Nail": 2})


def test_a_stunt_or_a_detail_costs_a_token(table):
    ada = table.hero("Ada", tokens=1, stunts=["Backflip"])
    assert table.no("use_stunt", ada, stunt="Flight") == "not_found.stunt"
    table.do("use_stunt", ada, stunt="backflip")
    assert table.no("declare_detail", ada, text="I brought lockpicks") == "no_tokens"


@pytest.mark.parametrize(("accept", "tokens"), [(True, 2), (False, 1)])
def test_a_compel_pays_if_accepted_and_costs_nothing_if_not(table, accept, tokens):
    ada = table.hero("Ada", tokens=1, aspects=["Vain"])
    table.do("compel", ada, aspect="Vain")
    table.do("end_turn")
    assert table.owed(ANNA) == [("Ada", "compel")]
    table.do("answer_compel", ada, accept=accept, by=ANNA)
    assert ada.tokens == tokens
    assert table.no("answer_compel", ada, accept=True) == "no_compel"


def test_a_condition_counts_for_its_number_of_scenes(table, ada):
    table.do("add_condition", ada, name="Seasick", bonus=-2, turns=2)
    for total in (-2, -2, 0):
        assert table.do("check", ada, skill="will", dice=0).roll.total == total
        table.do("end_turn")
    assert table.view().turn == 4


def test_a_scenes_end_keeps_rolls_and_lets_advantages_and_opposed_rolls_lapse(table, ben, thug):
    ada = table.hero("Ada", tokens=1)
    table.do("buy", ada, name="Mule", price=0, dice=0)
    table.do("oppose", ben, skill="deceit", target=thug, dice=0)
    table.do("add_advantage", ben, name="Rope")
    table.do("end_turn")
    assert (table.pack(ada), ada.tokens, table.owed(), table.holders()) == ({"Mule": 1}, 1, [], {})


@pytest.mark.parametrize(
    ("skills", "over"), [({"will": 0, "lore": 0}, False), ({"will": -1}, True), ({"illusion": 0}, True)]
)
def test_a_skill_at_zero_takes_no_slot_unless_it_is_magic(table, skills, over):
    table.house(skill_slots=1, magic=True)
    assert table.hero("Ada", skills={"melee": 2} | skills).over_slots is over
