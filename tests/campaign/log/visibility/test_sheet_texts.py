"""A text that has left a sheet, or the map, is the GM's alone."""

import pytest

from tests.support.games import SCENES
from tests.support.lived import exported, imported, seat_again
from tests.support.svalker_scene import B1, at

pytestmark = [pytest.mark.one_database, pytest.mark.slow]

SECRET = "changeling"


def readable(scene, person):
    """Where the secret is to be found."""
    places = {
        "log": str(scene.log(person)),
        "search": SECRET * bool(scene.log(person, q=SECRET)),
        "state": str(scene.state(person)),
        "page": person.open(scene.url("log")).html,
        "copy": scene.read("copy", by=person, turn=1)["text"],
        "chronicle": person.get(scene.url("chronicle", secrets=1)).getvalue().decode(),
    }
    return {place for place, text in places.items() if SECRET in text}


PROSE = [("svalker", field) for field in ("history", "looks", "personality")] + [("fate", "history"), ("fate", "looks")]
WRITINGS = [
    *((system, "adjust", {field: SECRET}, {field: "Plain"}) for system, field in PROSE),
    ("svalker", "describe", {"history": SECRET}, {"history": ""}),
    ("fate", "revise", {"looks": SECRET}, {"looks": ""}),
    ("fate", "adjust", {"aspects": [SECRET], "gm_notes": "Hm", "tokens": 1}, {"aspects": []}),
    ("fate", "revise", {"stunts": [SECRET]}, {"stunts": ["Runs"]}),
    ("fate", "adjust", {"mental": {"consequences": {"mild": SECRET}}}, {"mental": {"consequences": {"mild": None}}}),
]


@pytest.mark.parametrize("undone", [True, False], ids=["undone", "overwritten"])
@pytest.mark.parametrize(("system", "kind", "secret", "plain"), WRITINGS)
def test_a_text_that_has_left_a_sheet_is_the_gms_alone(watched, kind, secret, plain, undone):
    watched.do(kind, character=watched.zip, **secret)
    assert readable(watched, watched.boris) == {"state"}
    watched.do("undo") if undone else watched.do(kind, character=watched.zip, **plain)
    assert readable(watched, watched.boris) == set()
    assert "log" in readable(watched, watched.gm)


def test_nor_do_the_aspects_that_a_character_came_with_stay_behind(fate):
    mole = fate.make("add_character", name="Mole", aspects=[SECRET])
    fate.do("adjust", character=mole, aspects=[])
    copy = imported(fate, exported(fate))
    seat_again(copy, fate.boris)
    for game in fate, copy:
        assert readable(game, fate.boris) == set()
        assert {"log", "search", "page"} <= readable(game, fate.gm)


@pytest.mark.parametrize("system", SCENES)
def test_nor_the_description_of_an_item_or_a_square(watched, system):
    item = watched.make("add_item", character=watched.zip, name="Locket", description=SECRET)
    watched.do("edit_item", character=watched.zip, item=item, description=f"A {SECRET}'s")
    assert "state" in readable(watched, watched.anna)
    watched.do("undo")
    watched.do("edit_item", character=watched.zip, item=item, description="")
    if system == "svalker":
        watched.do("set_squares", squares=[at(B1, description=SECRET)])
        watched.do("undo")
    assert readable(watched, watched.anna) == set()


def test_the_players_are_still_told_what_changed_and_all_the_numbers(scene):
    scene.do("adjust", character=scene.zip, name="Zap", history=SECRET, hp=1)
    assert scene.log(scene.boris)[0]["text"].endswith("Name: Zip → Zap; History; HP: 3 → 1")
