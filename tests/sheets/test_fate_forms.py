"""Fate's forms, filled in as people fill them."""

import pytest

from sheets.fate.choices import slug
from tests.fate_scene import ROOFTOPS
from tests.pages import Page
from tests.party import HTMX, has, rolled_back, stored

pytestmark = pytest.mark.one_database

UP, DOWN = f"{slug('Street')}-{slug('Roof')}", f"{slug('Roof')}-{slug('Street')}"


def card(fate, having):
    return fate.anna.open(fate.url("sheet", fate.zip)).form(having)


def redrawn(form, **typed):
    return Page(form.reader, form.reader.post(form.action, form.filled(**typed) | {"preview": 1})).command_form()


def test_faces_are_read_however_they_are_typed(fate):
    fate.roll()
    form = card(fate, "faces")
    for typed in ("+0--", "+ 0 − −", "1,0,-1,-1", "+1 0 –1 —1", " +о-- "):
        with rolled_back():
            assert form.send(faces=typed).status_code == 302, typed
            assert has(fate.state()["open_rolls"][0], faces=[1, 0, -1, -1], total=0), typed


def test_wrong_faces_are_refused_and_kept(fate):
    fate.roll()
    form, before = card(fate, "faces"), stored()
    for typed, status in {"": 400, "6 3 2 1": 400, "+0-": 422, "+0--+": 422}.items():
        page = form.submit(faces=typed)
        assert (page.status, page.command_form()["faces"]) == (status, typed)
    assert stored() == before


def test_a_player_builds_a_sheet_and_rebuilds_it(fate):
    page = fate.form("make_character", fate.boris).submit(
        name="Eft",
        aspects="Slippery\r\n\r\n Owes the guild ",
        gear="Knife\r\nNet",
        skill_stealth="3",
        skill_will="-1",
        max_stress_mental="3",
        refresh="3",
        **{f"skill_{slug('Sailing')}": "2"},
    )
    sheet = fate.sheet("Eft")
    assert page.url == fate.url("sheet", sheet["id"])
    assert has(sheet, player="boris", accepted=False, tokens=3, aspects=["Slippery", "Owes the guild"])
    assert (sheet["skills"], list(fate.pack("Eft"))) == ({"stealth": 3, "Sailing": 2, "will": -1}, ["Knife", "Net"])
    assert (sheet["physical"]["stress"], sheet["mental"]["stress"]) == (2, 3)
    fate.form("revise", fate.boris, character=sheet["id"]).send(skill_will="", skill_lore="1")
    assert fate.sheet("Eft")["skills"] == {"stealth": 3, "Sailing": 2, "lore": 1}


def test_the_gm_edits_a_sheet_without_overwriting_what_changed_meanwhile(fate):
    form = fate.form("adjust", character=fate.blob)
    fate.do("adjust", character=fate.blob, tokens=4, skills={"lore": 2}, mental={"stress": 0})
    form.send(skill_melee="1", mild_physical="", severe_mental="Haunted", **{f"stress_{slug('Honour')}": "1"})
    sheet = fate.sheet(fate.blob)
    assert has(sheet, tokens=4, skills={"lore": 2, "melee": 1})
    assert has(sheet["mental"], stress=0, consequences={"severe": "Haunted"})
    assert (sheet["physical"]["consequences"], sheet["tracks"]["Honour"]["stress"]) == ({}, 1)


def test_a_cell_of_the_table_sets_its_one_value(fate):
    form = fate.gm.open(fate.url("table")).form("stress_physical")
    (before,) = (sheet for sheet in fate.state()["characters"] if sheet["id"] in form.action)
    assert form.send(HTMX, stress_physical="1").status_code == 204
    assert fate.sheet(before["id"]) == before | {"physical": before["physical"] | {"stress": 1}}


def test_edit_forms_sent_untouched_change_nothing(fate):
    fate.do("adjust", character=fate.blob, physical={"recovery": {"mild": 2}}, skills={"lore": 12}, history="A.\n\nB.")
    fate.conflict()
    before = (fate.records(), fate.read("campaign"))
    forms = [fate.form("adjust", character=key) for key in (fate.blob, fate.wolf)]
    forms += [fate.form("revise", fate.anna, character=key) for key in (fate.zip, fate.newt)]
    forms += [fate.form(name, character=fate.zip, item=fate.rope) for name in ("edit_item", "place_fighter")]
    forms += [fate.form("edit_mob", mob=fate.rat), fate.form("set_zones"), fate.form("configure")]
    for form in forms:
        assert form.send().status_code == 302, form.action
        assert (fate.records(), fate.read("campaign")) == before, form.action


def test_a_roll_against_a_character_is_opposed(fate):
    fate.form("roll", fate.anna, character=fate.zip).send(skill="deceit", against=fate.wolf)
    assert has(fate.state()["open_rolls"][0], purpose="opposed", skill="deceit", target_names=["Wolf"])


def test_zones_links_and_fighters_are_laid_out(fate):
    before = stored()
    form = redrawn(fate.form("start_conflict"), zones="Street\r\n\r\n Roof ", **{f"{fate.newt}-in": False})
    assert stored() == before
    links = {f"{UP}-skill": "strength", f"{UP}-difficulty": "2", f"{DOWN}-skill": "", f"{DOWN}-shoot": True}
    rats = {f"{fate.rat}-in": "2", f"{fate.rat}-zone": slug("Roof"), f"{fate.rat}-order": "0"}
    assert form.submit(**links, **rats).url == fate.url("conflict")
    conflict = fate.state(fate.anna)["conflict"]
    assert conflict["zones"] == ROOFTOPS["zones"]
    assert {link["from"]: (link["shoot"], link["move"]) for link in conflict["links"]} == {
        "Street": (False, {"skill": "strength", "difficulty": 2}),
        "Roof": (True, None),
    }
    stances = [(fighter["zone"], fighter["side"]) for fighter in conflict["fighters"]]
    assert stances == [("Roof", "enemies")] * 2 + [("Street", "party")] * 2


def test_a_new_zone_can_be_walked_to_and_from_and_the_old_links_stay(fate):
    fate.conflict()
    links = fate.state()["conflict"]["links"]
    form = redrawn(fate.form("set_zones"), zones="Cellar\r\nStreet\r\nRoof")
    form.send(**{f"{slug('Roof')}-{slug('Cellar')}-skill": ""})
    conflict = fate.state()["conflict"]
    new = {(link["from"], link["to"]): link["move"]["skill"] for link in conflict["links"] if link not in links}
    assert new == dict.fromkeys([("Street", "Cellar"), ("Cellar", "Street"), ("Cellar", "Roof")])
    assert len(conflict["links"]) == len(links) + len(new)
    assert {fighter["zone"] for fighter in conflict["fighters"]} == {"Street"}


def test_a_consequence_has_to_be_worded_and_only_the_chosen_one_is_taken(fate):
    fate.hit()
    form = card(fate, "way")
    assert form.send(way="1 mild").status_code == 400
    form.send(way="1 mild", mild="Bitten", severe="Thought better of it")
    assert has(fate.sheet(fate.zip)["physical"], stress=1, consequences={"mild": "Bitten"})


def test_an_attack_is_shared_as_typed(fate):
    fate.sweep()
    form = card(fate, f"share-{fate.wolf}")
    assert form.send(**{f"share-{fate.wolf}": "2"}).status_code == 422
    form.send(**{f"share-{fate.wolf}": "2", f"share-{fate.blob}": ""})
    assert {threat["defender"]: threat["total"] for threat in fate.state()["threats"]} == {fate.wolf: 2, fate.blob: 0}
