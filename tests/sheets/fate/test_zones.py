"""Laying out zones in the page, where the form is drawn again as they are typed."""

from itertools import permutations

import pytest

from sheets.fate.forms.choices import slug
from tests.support.fate_scene import ROOFTOPS
from tests.support.pages import Page
from tests.support.party import has, stored

pytestmark = pytest.mark.one_database

STREET, ROOF = slug("Street"), slug("Roof")
CLIMB = {"skill": "strength", "difficulty": 2}
WALK = {"skill": None, "difficulty": 0}


def redrawn(form, typed):
    return Page(form.reader, form.reader.post(form.action, form.filled(**typed) | {"preview": 1})).command_form()


def links(fate):
    return {(link["from"], link["to"]): (link["shoot"], link["move"]) for link in fate.state()["conflict"]["links"]}


def places(fate):
    return [fighter["zone"] for fighter in fate.state()["conflict"]["fighters"]]


@pytest.fixture
def starting(fate):
    """The form that starts a conflict, filled in: two rats on a roof, and Zip and Blob in the street."""
    form = redrawn(
        fate.form("start_conflict"), {"zone-new1": "Street", "zone-new2": " Roof ", f"{fate.newt}-in": False}
    )
    form = redrawn(form, {"new_link": "new1-new2"})
    ways = {"new1-new2-skill": "strength", "new1-new2-difficulty": "2", "new2-new1-skill": "", "new2-new1-shoot": True}
    return redrawn(form, ways | {f"{fate.rat}-in": "2", f"{fate.rat}-zone": "new2", f"{fate.rat}-order": "0"})


@pytest.fixture
def redrawing(fate):
    """The Wolf is on the roof, between Zip and Blob in the order."""
    fate.conflict()
    fate.do("place_fighter", character=fate.wolf, zone="Roof")
    return fate.form("set_zones")


def test_zones_links_and_fighters_are_laid_out(fate, starting):
    assert fate.state()["conflict"] is None
    assert starting.submit().url == fate.url("conflict")
    conflict = fate.state(fate.anna)["conflict"]
    assert conflict["zones"] == ROOFTOPS["zones"]
    assert links(fate) == {("Street", "Roof"): (False, CLIMB), ("Roof", "Street"): (True, None)}
    stances = [(fighter["zone"], fighter["side"]) for fighter in conflict["fighters"]]
    assert stances == [("Roof", "enemies")] * 2 + [("Street", "party")] * 2


def test_a_zone_is_retyped_and_moved_up_before_the_start(fate, starting):
    form = redrawn(redrawn(starting, {"zone-new2": ""}), {"zone-new2": "Att"})
    form.send(**{"zone-new2": "Attic", "place-new2": "0"})
    assert fate.state()["conflict"]["zones"] == ["Attic", "Street"]
    assert links(fate) == {("Street", "Attic"): (False, CLIMB), ("Attic", "Street"): (True, None)}
    assert places(fate) == ["Attic", "Attic", "Street", "Street"]


def test_nobody_starts_in_another_zone_because_theirs_was_removed(fate, starting):
    page = redrawn(starting, {"zone-new2": ""}).submit()
    assert (page.status, "Rat: the chosen zone is gone" in page.text) == (400, True)
    page.command_form().send(**{f"{fate.rat}-zone": "new1"})
    assert (set(places(fate)), links(fate)) == ({"Street"}, {})


@pytest.mark.parametrize(("plain", "link"), [("walk", (False, WALK)), ("open", (True, WALK)), ("closed", None)])
def test_only_the_links_that_are_not_plain_are_asked_for_and_listed(fate, plain, link):
    zones = {f"zone-new{number}": name for number, name in enumerate("ABCDEF", 1)}
    form = redrawn(fate.form("start_conflict"), zones | {"about-new2": "Slippery", f"{fate.wolf}-in": True})
    assert not [name for name in form.filled() if name.endswith("-skill")]
    form = redrawn(form, {"plain": plain, "new_link": "new1-new3"})
    assert [name for name in form.filled() if name.endswith("-skill")] == ["new1-new3-skill", "new3-new1-skill"]
    page = form.submit(**{"new1-new3-skill": "strength", "new1-new3-difficulty": "2", "new3-new1-skill": "melee"})

    every = dict.fromkeys(permutations("ABCDEF", 2), link) if link else {}
    assert links(fate) == every | {("A", "C"): (False, CLIMB), ("C", "A"): (False, {"skill": "melee", "difficulty": 1})}
    assert (page.text.count("no shot") - (plain == "closed"), "Slippery" in page.text) == (2, True)
    again = fate.form("set_zones").filled()
    assert len([name for name in again if name.endswith("-skill")]) == 2


def test_mobs_of_one_kind_can_start_apart(fate, starting):
    form = redrawn(starting, {f"{fate.rat}-more": True})
    form.send(**{f"{fate.rat}_2-in": "1", f"{fate.rat}_2-zone": "new1", f"{fate.rat}_2-order": "0"})
    assert places(fate) == ["Roof", "Roof", "Street", "Street", "Street"]


def test_a_zone_keeps_its_description_through_a_renaming(fate, redrawing):
    redrawing.send(**{f"about-{ROOF}": "Loose tiles"})
    fate.do("set_zones", zones=["Street", "Attic"])
    assert fate.state(fate.anna)["conflict"]["descriptions"] == {"Attic": "Loose tiles"}


def test_a_scenes_words_last_until_it_ends_in_its_room(fate):
    cellar = fate.make("add_room", name="Cellar", private=True, characters=[fate.blob])
    fate.form("set_scene").send(title="The roofs", aspects="Loose tiles\nA full moon")
    fate.do("set_scene", room=cellar, title="Below")
    fate.do("set_scene", description="Midnight.")
    (scene,) = fate.state(fate.anna)["scenes"]
    assert has(scene, title="The roofs", description="Midnight.", aspects=["Loose tiles", "A full moon"])
    assert "A full moon" in fate.anna.open(fate.url("table")).text
    fate.do("end_turn", room="first")
    assert [scene["title"] for scene in fate.state()["scenes"]] == ["Below"]


def test_a_conflict_needs_a_zone(fate):
    assert "Name at least one zone." in fate.form("start_conflict").submit(**{"zone-new1": " "}).text


@pytest.mark.parametrize("pauses", [[], [""], ["", "At"]])
def test_a_renamed_zone_keeps_its_links_and_fighters(fate, redrawing, pauses):
    for typed in pauses:
        redrawing = redrawn(redrawing, {f"zone-{ROOF}": typed})
    redrawing.send(**{f"zone-{ROOF}": "Attic", f"place-{ROOF}": "0"})
    assert links(fate) == {("Street", "Attic"): (False, CLIMB), ("Attic", "Street"): (True, None)}
    assert places(fate) == ["Street", "Attic", "Street"]
    assert fate.log()[0]["text"] == "The GM redraws the zones → Attic (formerly Roof), Street"


def test_removing_a_zone_asks_where_its_fighters_go(fate, redrawing):
    before = stored()
    page = redrawing.submit(**{f"zone-{ROOF}": "", "zone-new1": "Cellar"})
    assert (page.status, "Somebody stands in “Roof”: Wolf." in page.text) == (422, True)
    assert (page.command_form().send().status_code, stored()) == (422, before)
    page.command_form().send(**{f"move-{ROOF}": "new1"})
    assert places(fate) == ["Street", "Cellar", "Street"]


@pytest.mark.parametrize("drawn_again", [True, False])
def test_a_new_zone_can_be_walked_to_and_from_and_the_old_links_stay(fate, redrawing, drawn_again):
    old, typed = links(fate), {"zone-new1": "Cellar"}
    (redrawn(redrawing, typed) if drawn_again else redrawing).send(**typed)
    ends = [pair for zone in ROOFTOPS["zones"] for pair in ((zone, "Cellar"), ("Cellar", zone))]
    assert links(fate) == old | dict.fromkeys(ends, (False, WALK))
    assert places(fate) == ["Street", "Roof", "Street"]


@pytest.mark.parametrize("zones", [["Street", "Attic"], ["Street", "Roof", "Cellar"]])
def test_a_form_for_other_zones_saves_nothing(fate, redrawing, zones):
    fate.do("set_zones", zones=zones)
    before = stored()
    assert (redrawing.send(**{f"zone-{STREET}": "Lane"}).status_code, stored()) == (409, before)


def test_a_latecomer_does_not_land_in_another_zone_than_was_chosen(fate, redrawing):
    form = fate.form("join_conflict")
    fate.do("set_zones", zones=["Street", "Attic"])
    assert "the chosen zone is gone" in form.submit(**{f"{fate.rat}-in": "1", f"{fate.rat}-zone": ROOF}).text
