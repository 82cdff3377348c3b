"""Standing orders that are no action, and the GM's pages about them."""

import pytest

from tests.support.svalker_scene import Scene

pytestmark = pytest.mark.one_database


def test_a_player_says_whom_to_follow_and_how_to_fight_and_the_gm_runs_it(scene):
    form = scene.anna.open(scene.url("fill_in", "set_orders", character=scene.zip)).form("follow")
    form.send(follow=scene.blob, move="full_attack", target="most_hurt")
    assert scene.log(scene.gm)[0]["text"].endswith("Follow Blob; In a fight: Full Attack, the most hurt")
    scene.fight()
    scene.gm.open(scene.url("fight")).press("Run the standing orders")
    assert scene.state()["fight"]["fighters"][0]["order"]["move"] == "full_attack"


def test_the_gm_is_warned_of_hunger_tonight_and_in_the_week_ahead(db):
    scene = Scene(dice="server")
    scene.do("adjust", character=scene.blob, hp=1, actions_left=0)
    scene.do("add_item", character=scene.blob, name="Raw meat", kind="food", badness=1, quantity=5)
    warning, night = "Blob will fall from hunger, for want of an order", scene.url("fill_in", "end_turn")
    assert warning in scene.gm.open(night).text
    assert "Blob No standing orders. Day 1 2 3 4 5 6 7 goes hungry 100" in scene.gm.open(scene.url("week_ahead")).text
    scene.do("set_orders", by=scene.boris, character=scene.blob, eat_bad_food=True)
    assert warning not in scene.gm.open(night).text


def test_orders_that_the_gm_has_not_seen_are_not_run(db):
    scene = Scene(dice="server")
    form = scene.form("end_turn")
    scene.do("set_orders", by=scene.anna, character=scene.zip, orders=[{"type": "hunt"}])
    assert (form.send().status_code, scene.state()["turn"]) == (409, 1)


def test_the_gms_words_on_a_check_are_narration(scene):
    scene.form("check", character=scene.zip).send(story="The floor gives way.")
    assert scene.log(scene.anna)[1]["text"] == "greta narrates: The floor gives way."
