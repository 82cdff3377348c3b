"""What a kind of enemy fights with, by the bestiary's forms."""

import pytest

from tests.support.party import has, stored

pytestmark = pytest.mark.one_database

CLUB = {"name": "Club", "kind": "weapon", "equipped": True}


def toad(scene):
    return {item["name"]: item for item in scene.state()["bestiary"][-1]["items"]}


def edit(scene, *items):
    return scene.form("edit_bestiary", beast=scene.make("add_to_bestiary", name="Toad", items=list(items)))


def test_a_weapon_is_edited_in_place(scene):
    form = edit(scene, {"name": "Hat"}, CLUB | {"innate": True, "stat": "strength"})
    form.send(**{"weapon1-name": "Spit", "weapon1-damage": "3", "weapon1-reach": "ranged", "weapon1-stat": ""})
    assert list(toad(scene)) == ["Hat", "Spit"]
    assert has(toad(scene)["Spit"], damage=3, reach="ranged", stat=None, innate=True, equipped=True)


def test_the_weapon_in_hand_is_shown_chosen_and_fought_with(scene):
    form = edit(scene, CLUB | {"damage": 2}, CLUB | {"name": "Shiv"})
    assert "Club (in the pack, damage 2) · Shiv (in hand)" in scene.gm.open(scene.url("bestiary")).text
    assert (form["weapon0-equipped"], form["weapon1-equipped"]) == ("", "on")
    assert "Only one melee" in form.submit(**{"weapon0-equipped": True}).text
    form.send(**{"weapon0-equipped": True, "weapon1-equipped": False}, claws="Teeth")
    beast = scene.state()["bestiary"][-1]["id"]
    scene.do("start_fight", fighters=[{"character": scene.zip}], enemies=[{"beast": beast}])
    held = {name: item["equipped"] for name, item in scene.pack("Toad").items()}
    assert held == {"Club": True, "Shiv": False, "Teeth": False}


@pytest.mark.parametrize("typed", [{"damage": "3"}, {"reach": "ranged"}])
def test_a_new_weapons_numbers_ask_for_its_name(scene, typed):
    form, before = scene.form("edit_bestiary", beast=scene.rat), stored()
    page = form.submit(**typed)
    assert (page.status, "Name the new weapon" in page.text, stored()) == (400, True, before)
