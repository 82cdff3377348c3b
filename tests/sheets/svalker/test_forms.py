"""Svalker's forms use what was typed, or say why they cannot; and their choices can be told apart."""

import pytest

from tests.support.party import has, stored

pytestmark = pytest.mark.one_database

NUMBER = "Say how many successes identify it"
DISGUISED = {"name": "Stove", "unknown_name": "Box"}
# A form, what its address names, what is typed into it, and the answer.
UNUSABLE = [
    ("adjust", {"character": "@zip"}, {"disease_strength": "3"}, "Choose a stage"),
    ("edit_square", {"square": "B1"}, {"yields1_0": "Eels"}, "Tick this to keep"),
    ("add_action", {}, {"name": "Dig", "difficulty": "2"}, "Choose a stat"),
    ("add_recipe", {}, {"name": "Tinker", "result": "@lamp", "building_name": "Hut"}, "makes an item"),
    ("add_condition", {"character": "@zip"}, {"name": "Deaf", "on": ["hunt"]}, "Give these rolls"),
    ("add_to_catalogue", {}, {"name": "Snare", "effects0_0": "hunt"}, "Give this roll"),
    ("add_item", {"character": "@zip"}, DISGUISED | {"identify_needs": "2", "equipped": True}, "cannot be equipped"),
    ("add_item", {"character": "@zip"}, DISGUISED, NUMBER),
    ("edit_item", {"character": "@zip", "item": "@coat"}, DISGUISED, NUMBER),
    ("add_to_catalogue", {}, DISGUISED, NUMBER),
    ("edit_catalogue", {"item": "@lamp"}, DISGUISED, NUMBER),
    ("add_find", {"square": "B1"}, {"unknown_name": "Box"}, NUMBER),
    ("add_own_find", {"square": "B1"}, DISGUISED, NUMBER),
]


def with_ids(scene, fields):
    return {name: getattr(scene, value[1:]) if str(value)[0] == "@" else value for name, value in fields.items()}


@pytest.mark.parametrize(("name", "query", "typed", "answer"), UNUSABLE)
def test_a_value_that_would_count_for_nothing_is_asked_about(scene, name, query, typed, answer):
    before, typed = stored(), with_ids(scene, typed)
    page = scene.form(name, **with_ids(scene, query)).submit(**typed)
    assert (page.status, answer in page.text, stored()) == (400, True, before)
    assert all(page.command_form()[field] == value for field, value in typed.items() if isinstance(value, str))


def test_a_reach_is_not_dropped_from_an_order_that_has_none(brawl):
    assert "Only an attack has a reach" in brawl.form("declare").submit(move="retreat", reach="melee").text


def test_a_cure_needs_no_clearing_of_the_diseases_strength(scene):
    scene.do("adjust", character=scene.zip, disease={"strength": 3})
    scene.form("adjust", character=scene.zip).send(stage="0")
    assert scene.sheet(scene.zip)["disease"] is None


def test_a_mystery_is_revealed_only_by_clearing_its_disguise_too(scene):
    scene.do("pick_up", character=scene.zip, item=scene.box)
    form = scene.form("edit_item", character=scene.zip, item=scene.box)
    assert NUMBER in form.submit(identify_needs="").text
    form.send(identify_needs="", unknown_name="")
    assert has(scene.pack(scene.zip)["Stove"], unidentified=False)


def test_only_a_second_meal_is_asked_about(scene):
    page = scene.anna.open(scene.url("sheet", scene.zip))
    assert "data-confirm" not in page.all("button", "Eat")[0].attrs
    page.press("Eat")
    (button,) = scene.anna.open(scene.url("sheet", scene.zip)).all("button", "Eat")
    assert "already eaten today" in button.attrs["data-confirm"]


def test_namesakes_are_numbered_wherever_they_are_listed_or_chosen(scene):
    scene.do("add_to_bestiary", name="Rat")
    scene.do("add_to_catalogue", name="Lamp")
    scene.do("add_recipe", name="Cairn", building={"name": "Heap"})
    scene.do("add_action", name="Fish")
    book = [scene.url("book"), scene.url("sheet", scene.zip), scene.url("fill_in", "set_orders", character=scene.zip)]
    choosers = ("give_items", "add_recipe", "add_to_bestiary", "add_find")
    places = {
        "Rat": [scene.url("bestiary"), scene.url("fill_in", "start_fight")],
        "Lamp": [scene.url("catalogue"), *(scene.url("fill_in", name, square="B1") for name in choosers)],
        "Cairn": book,
        "Fish": book,
    }
    for name, urls in places.items():
        for url in urls:
            text = scene.gm.open(url).text
            assert (f"{name} (1)" in text, f"{name} (2)" in text) == (True, True), url
