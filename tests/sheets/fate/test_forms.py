"""Fate's forms, filled in as people fill them."""

import pytest

from sheets.fate.forms.choices import slug
from tests.support.fate_scene import BLANKS
from tests.support.party import HTMX, has, rolled_back, stored

pytestmark = pytest.mark.one_database


def card(fate, having):
    return fate.anna.open(fate.url("sheet", fate.zip)).form(having)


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
    before = (fate.records(), fate.read("campaign", by=fate.spectator))
    forms = [fate.form("adjust", character=key) for key in (fate.blob, fate.wolf)]
    forms += [fate.form("revise", fate.anna, character=key) for key in (fate.zip, fate.newt)]
    forms += [fate.form(name, character=fate.zip, item=fate.rope) for name in ("edit_item", "place_fighter")]
    forms += [fate.form("edit_mob", mob=fate.rat), fate.form("set_zones"), fate.form("configure")]
    for form in forms:
        assert form.send().status_code == 302, form.action
        assert (fate.records(), fate.read("campaign", by=fate.spectator)) == before, form.action


def test_a_roll_against_a_character_is_opposed(fate):
    fate.form("roll", fate.anna, character=fate.zip).send(skill="deceit", against=fate.wolf)
    assert has(fate.state()["open_rolls"][0], purpose="opposed", skill="deceit", target_names=["Wolf"])


def test_a_consequence_has_to_be_worded_and_no_words_are_dropped(fate):
    fate.hit()
    form = card(fate, "way")
    assert form.send(way="1 mild").status_code == 400
    page = form.submit(way="1 mild", mild="Bitten", severe="Mauled")
    assert (page.status, "does not take this consequence" in page.text) == (400, True)
    page.command_form().send(severe="")
    assert has(fate.sheet(fate.zip)["physical"], stress=1, consequences={"mild": "Bitten"})


def test_an_attack_is_shared_as_typed(fate):
    fate.sweep()
    form = card(fate, f"share-{fate.wolf}")
    assert form.send(**{f"share-{fate.wolf}": "2", f"share-{fate.blob}": "1"}).status_code == 422
    form.send(**{f"share-{fate.wolf}": "2"})
    assert {threat["defender"]: threat["total"] for threat in fate.state()["threats"]} == {fate.wolf: 2, fate.blob: 0}


def test_a_share_for_one_who_has_left_is_not_dropped(fate):
    fate.conflict(fate.zip, fate.wolf, fate.blob, fate.lurker)
    fate.rolls("attack", BLANKS, character=fate.zip, skill="melee", targets=[fate.wolf, fate.blob, fate.lurker])
    form = card(fate, f"share-{fate.wolf}")
    fate.do("leave_conflict", character=fate.lurker)
    page = form.submit(**{f"share-{fate.lurker}": "2"})
    assert ("can no longer be changed" in page.text, fate.state()["threats"]) == (True, [])


def test_a_card_left_open_does_not_answer_the_next_blow(fate):
    fate.hit()
    page = fate.anna.open(fate.url("sheet", fate.zip))
    fate.do("absorb", character=fate.zip, consequences={"severe": "Mauled"})
    for key in (fate.zip, fate.blob):
        fate.do("pass", character=key)
    fate.rolls("attack", BLANKS, character=fate.wolf, skill="melee", targets=[fate.zip])
    fate.do("keep", roll=fate.rolls("defend", BLANKS, character=fate.zip, skill="will"))
    before = stored()
    assert page.form("way").send(way="1 mild", mild="Bitten").status_code == 409
    assert page.press("Give up").status == 409
    assert stored() == before


def test_rests_beside_an_emptied_consequence_are_refused(fate):
    page = fate.form("adjust", character=fate.blob).submit(mild_physical="", rests_mild_physical="2")
    assert "Only a consequence that is there" in page.text
    assert fate.sheet(fate.blob)["physical"]["consequences"] == {"mild": "Bruised"}


@pytest.mark.parametrize(
    ("shooting", "zone", "opens_on"),
    [(0, "Roof", ("melee", "melee")), (3, "Roof", ("shooting", "ranged")), (0, "Street", ("shooting", "ranged"))],
)
def test_an_attack_opens_on_a_skill_and_a_reach_that_agree(fate, shooting, zone, opens_on):
    fate.do("adjust", character=fate.zip, skills={"shooting": shooting})
    fate.conflict()
    fate.do("place_fighter", character=fate.zip, zone="Roof")
    fate.do("place_fighter", character=fate.wolf, zone=zone)
    form = fate.form("attack", fate.anna, character=fate.zip)
    assert (form["skill"], form["reach"]) == opens_on


def rerolls(fate):
    return {button.text for button in fate.anna.open(fate.url("sheet", fate.zip)).all("button", "Reroll")}


# Of the 81 throws, 31 come to +1 or more, and 50 to 0 or more.
@pytest.mark.parametrize("faces", [BLANKS, [-1, -1, 0, 0]], ids=["tied", "short"])
def test_a_tie_is_no_pass_in_the_odds_of_an_advantage(fate, faces):
    fate.rolls("create_advantage", faces, character=fate.zip, skill="lore", name="A weak spot", difficulty=0)
    assert rerolls(fate) == {"Reroll 38% to pass"}


def test_nor_in_those_of_resisting_one(fate):
    fate.rolls("create_advantage", BLANKS, character=fate.wolf, skill="lore", name="Cornered", target=fate.zip)
    assert "Will 0 — 38%" in fate.anna.open(fate.url("sheet", fate.zip)).text
    fate.rolls("defend", [-1, 0, 0, 0], character=fate.zip, skill="will")
    assert rerolls(fate) == {"Reroll 38% to pass"}


def test_a_tie_is_a_pass_in_the_odds_of_a_check(fate):
    fate.roll([-1, 0, 0, 0], difficulty=1)
    assert rerolls(fate) == {"Reroll 62% to pass"}


def test_the_defend_card_shows_the_attackers_words_as_the_log_does(fate):
    fate.conflict(fate.wolf, fate.zip)
    fate.rolls("attack", BLANKS, character=fate.wolf, skill="melee", targets=[fate.zip], story="It **leaps** <i>")
    html = fate.anna.open(fate.url("sheet", fate.zip)).html
    assert "It <strong>leaps</strong> &lt;i&gt;" in html[html.index("card decision") : html.index('name="skill"')]


def test_a_long_stunt_and_a_long_aspect_are_written_and_used(fate):
    stunt, aspect = ("Видит в темноте. " * 100).strip(), ("Never backs down. " * 100).strip()
    fate.form("revise", fate.anna, character=fate.zip).send(stunts=f"Short\r\n{stunt}", aspects=aspect)
    page = fate.anna.open(fate.url("sheet", fate.zip)).follow("Use for a token", 1)
    assert len(page.url) < 200
    page.command_form().send()
    assert stunt in fate.log()[0]["text"]
    fate.form("compel", character=fate.zip).send()
    assert fate.state()["compels"][0]["aspect"] == aspect


def test_kinds_of_mob_with_one_name_are_told_apart(fate):
    big = fate.make("add_mob", name="Rat", physical_stress=5, looks="Big as a dog")
    first, second = sorted([fate.rat, big])
    for url in (fate.url("mobs"), fate.url("fill_in", "start_conflict")):
        text = fate.gm.open(url).text
        assert all(words in text for words in ("Rat (1)", "Rat (2)", "physical 5", "Big as a dog"))
    for key, name in ((first, "Rat (1)"), (second, "Rat (2)")):
        assert name in fate.gm.open(fate.url("fill_in", "edit_mob", mob=key)).text


def test_a_rest_says_which_treatments_it_would_close(fate):
    fate.rolls("treat", BLANKS, character=fate.zip, target=fate.blob, severity="mild")
    assert "A roll waits to treat: Blob." in fate.gm.open(fate.url("fill_in", "take_rest")).text


def test_a_verdict_of_death_names_who_dies(fate):
    fate.victory()
    assert 'data-confirm="Wolf dies. Are you sure?"' in fate.anna.open(fate.url("table")).html
