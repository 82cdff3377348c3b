"""A cached part of a page is drawn again when what it shows has changed, or its reader differs."""

import pytest

pytestmark = pytest.mark.one_database


def log_of(scene, person):
    return person.open(scene.url("log")).text


def test_a_move_follows_its_edit_and_its_retraction(scene):
    said = scene.says("Who goes their?", by=scene.anna)
    assert "Who goes their?" in log_of(scene, scene.boris)
    scene.do("edit_post", by=scene.anna, event=said, text="Who goes there?")
    assert "Who goes there?" in log_of(scene, scene.boris)
    scene.do("retract", event=said)
    assert ["Who goes" in log_of(scene, person) for person in (scene.gm, scene.boris)] == [True, False]


def test_a_move_has_the_tools_and_the_language_of_its_reader(scene):
    scene.says("Mine", by=scene.anna)
    pages = [person.open(scene.url("log")) for person in (scene.anna, scene.boris, scene.gm)]
    assert [(sum("edit_post" in link for link in page.links("Edit")), "Retract" in page.text) for page in pages] == [
        (1, False),
        (0, False),
        (0, True),
    ]
    scene.boris.speaks("ru")
    assert "Copy" not in log_of(scene, scene.boris)


def test_an_item_follows_its_owner(scene):
    sheet = scene.url("sheet", scene.zip)
    scene.do("add_item", character=scene.zip, name="Rusks", kind="food", quantity=2)
    assert "a second meal" not in scene.anna.get(sheet).text
    scene.do("adjust", character=scene.zip, fed=True)
    assert "a second meal" in scene.anna.get(sheet).text
