"""A command that is sent again, or sent late."""

import json

from campaign.models import Entry
from tests.support.party import HTMX, problem, stored
from tests.support.svalker_scene import Scene


def test_the_same_key_and_body_get_the_first_reply_and_change_nothing(db):
    scene = Scene("server")
    first = scene.send(scene.anna, scene.example("hunt"), key="k1")
    scene.do("end_turn")
    before = stored()
    again = scene.send(scene.anna, scene.example("hunt"), key="k1")
    assert (again.status_code, again.json()) == (201, first.json())
    assert first.json()["roll"]["faces"]
    assert stored() == before


def test_spacing_and_the_order_of_fields_do_not_make_another_body(scene):
    body = scene.example("award_xp")
    first = scene.send(scene.gm, body, key="k1").json()
    assert scene.send(scene.gm, json.dumps(body, sort_keys=True, indent=2).encode(), key="k1").json() == first


def test_the_same_key_with_another_body_is_a_conflict(scene):
    scene.send(scene.anna, scene.example("sleep"), key="k1")
    before = stored()
    problem(scene.send(scene.anna, scene.example("rest"), key="k1"), 409)
    problem(scene.send(scene.anna, scene.example("sleep") | {"turn": 1}, key="k1"), 409)
    assert stored() == before


def test_a_key_is_its_senders_own(scene):
    replies = [scene.send(person, scene.example("post"), key="k1").json() for person in (scene.anna, scene.boris)]
    assert [reply["events"][0]["author"] for reply in replies] == ["anna", "boris"]


def test_a_refusal_does_not_spend_the_key(scene):
    scene.do("adjust", character=scene.zip, actions_left=0)
    problem(scene.send(scene.anna, scene.example("sleep"), key="k1"), 422, "no_actions_left")
    scene.do("undo")
    assert scene.send(scene.anna, scene.example("sleep"), key="k1").status_code == 201


def test_a_repeated_undo_with_one_key_goes_back_once(scene):
    for _ in range(2):
        scene.do("award_xp", character=scene.zip, amount=10)
    for _ in range(2):
        assert scene.send(scene.gm, {"type": "undo"}, key="ключ" * 500).status_code == 201
    assert scene.sheet(scene.zip)["xp"] == 10


def test_without_a_key_each_sending_counts(scene):
    for _ in range(2):
        scene.send(scene.anna, scene.example("eat"))
    assert scene.pack(scene.zip)["Rations"]["quantity"] == 1


def test_a_button_pressed_twice_on_one_page_rolls_once(db):
    scene = Scene("server")
    url = scene.url("sheet", scene.zip)
    page = scene.anna.open(url)
    assert [page.press("Hunt").status for _ in range(2)] == [200, 200]
    assert scene.sheet(scene.zip)["actions_left"] == 2
    scene.anna.open(url).press("Hunt")
    assert scene.sheet(scene.zip)["actions_left"] == 1


def test_two_buttons_of_one_page_both_work(scene):
    page = scene.anna.open(scene.url("sheet", scene.zip))
    page.press("Eat")
    page.press("Sleep")
    assert (scene.sheet(scene.zip)["fed"], scene.sheet(scene.zip)["actions_left"]) == (True, 2)


def test_a_form_sent_twice_counts_once(scene):
    form, entries = scene.form("end_turn"), Entry.objects.count()
    assert form.send().url == form.send().url
    assert (scene.state()["turn"], Entry.objects.count()) == (2, entries + 1)


def test_a_stale_turn_is_a_conflict(scene):
    scene.do("end_turn", turn=1)
    before = stored()
    for kind in ("sleep", "end_turn"):
        assert "turn" in problem(scene.send(scene.gm, scene.example(kind) | {"turn": 1}), 409)["fields"]
    assert stored() == before


def test_yesterdays_page_neither_acts_nor_ends_another_day(scene):
    sheet, form = scene.anna.open(scene.url("sheet", scene.zip)), scene.form("end_turn")
    scene.do("end_turn")
    before = stored()
    assert sheet.press("Sleep").status == form.send().status_code == form.send(HTMX).status_code == 409
    assert stored() == before


def test_two_players_acting_on_what_they_both_saw_do_not_conflict(scene):
    for person, character in ((scene.anna, scene.zip), (scene.boris, scene.blob)):
        assert scene.send(person, {"type": "rest", "character": character, "turn": 1}).status_code == 201
