"""The sender's own description of a command."""

import pytest

from tests.support.games import SCENES
from tests.support.party import rolled_back
from tests.support.svalker_scene import POSTS

pytestmark = pytest.mark.parametrize("system", SCENES)

STORY = "I <b>leap</b> the fence"


def told(scene, person):
    return [event for event in scene.log(person) if STORY in event["text"]]


def test_it_is_logged_as_text_just_before_its_deed(watched):
    scene = watched
    assert scene.send(scene.anna, scene.example("check") | {"story": STORY}).status_code == 201
    deed, story = scene.log(scene.spectator)[:2]
    assert (story["text"], story["entry"]) == (f"Zip: {STORY}", deed["entry"])
    assert STORY in scene.boris.open(scene.url("log", kind="posts")).text


@pytest.mark.one_database
def test_it_is_the_gms_alone_when_its_deed_is(watched):
    scene = watched
    for body in [
        scene.example("check") | {"secret": True},
        scene.example("check") | {"character": scene.lurker},
        scene.example("add_condition") | {"secret": True},
        {"type": "adjust", "character": scene.zip, "gm_notes": "Knows"},
        {"type": "add_character", "name": "Ghost", "npc": True},
    ]:
        with rolled_back():
            assert scene.send(scene.gm, body | {"story": STORY}).status_code == 201
            assert (len(told(scene, scene.gm)), told(scene, scene.anna)) == (1, []), body
            assert STORY not in scene.anna.open(scene.url("log")).text


def test_undo_strikes_it(watched):
    scene = watched
    scene.send(scene.anna, scene.example("check") | {"story": STORY})
    assert [event["undone"] for event in told(scene, scene.boris)] == [False]
    scene.do("undo")
    assert [event["undone"] for event in told(scene, scene.boris) if event["code"] == "story"] == [True]


@pytest.mark.one_database
def test_every_command_of_the_game_takes_one(watched):
    scene = watched
    for kind in scene.commands.keys() - {*POSTS, "write_article", "delete_article", "pin_notes", "undo", "configure"}:
        with rolled_back():
            entry = scene.do(kind, **scene.commands[kind].fields(scene), story=STORY)
            assert entry.events.filter(code="story").count() == 1, kind
