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
    assert warning not in (preview := scene.gm.open(night).text)
    assert "Blob eats: Raw meat Blob risks infection" in preview


def test_orders_that_the_gm_has_not_seen_are_not_run(db):
    scene = Scene(dice="server")
    form = scene.form("end_turn")
    scene.do("set_orders", by=scene.anna, character=scene.zip, orders=[{"type": "hunt"}])
    assert (form.send().status_code, scene.state()["turn"]) == (409, 1)


def test_the_gms_words_on_a_check_are_narration(scene):
    scene.form("check", character=scene.zip).send(story="The floor gives way.")
    assert scene.log(scene.anna)[1]["text"] == "greta narrates: The floor gives way."


def test_the_gm_keeps_the_tools_in_a_room_without_the_party(scene):
    table = scene.url("table", room=(room := scene.make("add_room", name="Den")))
    assert "Catalogue" in (empty := scene.gm.open(table).text)
    assert "Start a fight" not in empty
    scene.do("add_character", name="Hound", npc=True, room=room)
    assert "Start a fight" in scene.gm.open(table).text


def test_the_nights_report_has_the_rolls_of_each_of_a_players_characters(scene):
    scene.do("pass_character", character=scene.blob, player="anna")
    scene.do("set_weather", temperature=-3)
    report = scene.anna.open(scene.url("report", scene.do("end_turn").key))
    rolls = scene.state()["open_rolls"]
    assert [f'id="roll-{roll["id"]}"' in report.html for roll in rolls] == [True, True]


def test_an_archived_campaign_shows_its_gm_the_weather_as_text(scene):
    scene.gm.api("PATCH", scene.url("api:campaign"), {"archived": True})
    assert "/do/set_weather/" not in (table := scene.gm.open(scene.url("table"))).html
    assert "Weather" in table.text
