"""The GM's recipes, actions and yields, by their forms as they are drawn."""

import pytest

from tests.support.party import has, undone_after
from tests.support.svalker_scene import BOX

pytestmark = pytest.mark.one_database


def listed(scene, kind, name):
    return next(entry for entry in scene.state()[kind] if entry["name"] == name)


def book(scene, link):
    return scene.gm.open(scene.url("book")).follow(link).command_form()


def test_a_recipe_for_a_building(scene):
    rows = {"resources0_0": "Wood", "resources0_1": "2", "resources1_0": "Clay", "resources2_0": "Wood"}
    with undone_after(scene):
        book(scene, "+ Add a recipe").send(name="Kiln", actions="3", warmth="2", standing="Fire, Shelter,", **rows)
        kiln = listed(scene, "recipes", "Kiln")
        assert has(kiln, actions=3, resources={"Wood": 3, "Clay": 1}, buildings=["Fire", "Shelter"])
        assert has(kiln, building={"name": "Kiln", "warmth": 2}, item=None)


def test_a_recipe_for_an_item_is_added_and_built(scene):
    with undone_after(scene, moves=2):
        book(scene, "+ Add a recipe").send(name="Lamps", result=scene.lamp, quantity="2", resources0_0="Rations")
        scene.anna.open(scene.url("sheet", scene.zip)).press("Build: Lamps")
        pack = scene.pack(scene.zip)
        assert has(pack["Lamp"], kind="tool", quantity=2)
        assert pack["Rations"]["quantity"] == 2


def test_the_books_forms_sent_untouched_change_nothing(party):
    party.do("add_recipe", name="Tinker", item=BOX | {"quantity": 2}, resources={"Wire": 3, "Ash": 1})
    party.do("add_recipe", name="Dig", building={"name": "Pit", "warmth": -1}, buildings=["Hut, large", "Fire"])
    party.do("add_action", name="Sing", description="Loudly.", actions=3, fatigue=0)
    state, before = party.state(), party.records()
    forms = [party.form("edit_recipe", recipe=recipe["id"]) for recipe in state["recipes"]]
    forms += [party.form("edit_action", action=action["id"]) for action in state["own_actions"]]
    forms += [party.form("set_yields", terrain=terrain) for terrain in ("plain", "jungle", "swamp")]
    for form in forms:
        assert form.send().status_code == 302
        assert party.records() == before, form.values


def test_a_recipe_is_edited(scene):
    with undone_after(scene):
        scene.form("edit_recipe", recipe=scene.cairn).send(name="Wall", actions="5", resources0_0="Pebbles")
        wall = listed(scene, "recipes", "Wall")
        assert has(wall, id=scene.cairn, actions=5, resources={"Pebbles": 1}, building={"name": "Wall", "warmth": 0})


@pytest.mark.parametrize(("kind", "nth"), [("recipes", 0), ("own_actions", -1)])
def test_an_entry_is_struck_from_the_book(scene, kind, nth):
    before = scene.state()[kind]
    with undone_after(scene):
        scene.gm.open(scene.url("book")).press("Remove", nth)
        assert scene.state()[kind] == before[1:]


def test_an_action_is_added_and_taken(scene):
    with undone_after(scene, moves=2):
        book(scene, "+ Add an action").send(name="Dig", actions="2", fatigue="3", stat="strength", difficulty="2")
        scene.anna.open(scene.url("sheet", scene.zip)).press("Dig")
        assert has(scene.sheet(scene.zip), actions_left=1, fatigue=3)
        assert has(scene.state()["open_rolls"][0], pool=4, difficulty=2, label="Dig")


def test_an_action_is_edited_to_roll_nothing(scene):
    with undone_after(scene):
        scene.form("edit_action", action=scene.fishing).send(stat="", difficulty="", fatigue="0")
        assert has(listed(scene, "own_actions", "Fish"), stat=None, difficulty=None, fatigue=0, actions=1)


def test_a_terrains_yields_are_replaced_on_its_squares(scene):
    row = {"yields1_0": "Berries", "yields1_1": "3", "yields1_2": "agility", "yields1_3": "food"}
    berries = {"resource": "Berries", "per_success": 3, "stat": "agility", "kind": "food", "badness": 0}
    with undone_after(scene):
        book(scene, "Edit: plain").send(yields0_0="", yields0_1="", **row)
        assert scene.state(scene.anna)["squares"][0]["yields"] == [berries]


@pytest.fixture
def fire(scene):
    scene.do("add_recipe", name="Toast", buildings=["fire"], item={"name": "Toast"})
    return scene.make("add_recipe", name="Fire", building={"name": "Fire"})


def test_a_renamed_recipe_still_makes_the_building_that_others_need(scene, fire):
    assert "need it under this name: Toast" in scene.gm.open(scene.url("fill_in", "edit_recipe", recipe=fire)).text
    scene.form("edit_recipe", recipe=fire).send(name="Bonfire")
    for label in ("Build: Bonfire", "Build: Toast"):
        scene.anna.open(scene.url("sheet", scene.zip)).press(label)
    assert "Toast" in scene.pack(scene.zip)


@pytest.mark.parametrize("way", ["renamed", "removed"])
def test_a_building_that_is_needed_and_no_longer_made_is_pointed_out(scene, fire, way):
    assert "no recipe makes" not in scene.gm.open(scene.url("book")).text
    if way == "renamed":
        scene.form("edit_recipe", recipe=fire).send(building_name="Bonfire")
    else:
        scene.do("remove_recipe", recipe=fire)
    assert scene.log()[0]["text"].endswith("made by no recipe: fire")
    assert "which no recipe makes: fire" in scene.gm.open(scene.url("book")).text
