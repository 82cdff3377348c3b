"""Playing by post, in either game."""

import pytest

from campaign.log import search
from campaign.models import Entry, SearchText
from tests.support.games import SCENES
from tests.support.pages import Page
from tests.support.party import Person, problem, stored

pytestmark = pytest.mark.parametrize("system", SCENES)
once = pytest.mark.one_database


def finders(scene, words):
    return [
        person.name for person in (scene.gm, scene.anna, scene.boris, scene.spectator) if scene.log(person, q=words)
    ]


@once
def test_voices_and_length(watched):
    scene = watched
    for more, status in [
        ({"voice": "narration"}, 403),
        ({"character": scene.blob}, 403),
        ({"character": scene.lurker}, 404),
        ({"character": scene.zip}, 201),
        ({"text": "я" * 60_000}, 201),
        ({"text": "я" * 60_001}, 400),
    ]:
        assert scene.send(scene.anna, {"type": "post", "text": "Hi"} | more).status_code == status


def test_search_ignores_case_and_yo_and_keeps_secrets(watched):
    scene = watched
    scene.says("ЁЖИК Hedgehog", by=scene.anna, to=["boris"])
    scene.do("add_condition", character=scene.zip, name="Hexed", secret=True)
    assert finders(scene, "ежик HEDGEHOG") == ["greta", "anna", "boris"]
    SearchText.objects.update(public="", private=None)
    search.rebuild(scene.reader().campaign)
    assert finders(scene, "hexed") == ["greta"]
    assert finders(scene, "ёжик") == ["greta", "anna", "boris"]


def test_search_finds_an_event_by_its_words_in_either_language(watched):
    for words in ("sits down", "садится"):
        assert {told["code"] for told in watched.log(watched.anna, q=words)} == {"member_joins"}


@once
def test_a_whisper_is_no_cursor_and_no_link_for_those_outside_it(watched):
    scene = watched
    whisper = scene.says("Psst", to=["boris"])
    for url in (scene.url("event", whisper), scene.url("log", cursor=whisper), scene.url("copy", event=whisper)):
        assert [person.get(url).status_code for person in (scene.boris, scene.anna)] == [200, 404]


@once
def test_a_whisper_is_copied_only_when_the_gm_asks(watched):
    scene = watched
    scene.says("Psst", by=scene.anna, to=["boris"])
    assert "Psst" not in scene.read("copy", turn=1)["text"]
    assert "Psst" in scene.read("copy", turn=1, secrets=True)["text"]
    problem(scene.anna.api("GET", scene.url("api:copy", turn=1, secrets=True)), 403)
    for query, shown in [({}, False), ({"secrets": 1}, True)]:
        assert (b"Psst" in scene.boris.get(scene.url("chronicle", **query)).getvalue()) == shown


@once
def test_the_gms_chronicle_marks_what_was_retracted(watched):
    watched.do("retract", event=watched.says("Spoiler", by=watched.anna))
    assert b'<article class="ooc secret">' in watched.gm.get(watched.url("chronicle", secrets=1)).getvalue()


@once
def test_the_second_editor_is_told_and_keeps_what_they_typed(watched):
    scene = watched
    event = scene.says("First", by=scene.anna)
    form = scene.form("edit_post", by=scene.anna, event=event)
    scene.do("edit_post", by=scene.anna, event=event, text="Second", was="First")
    problem(scene.send(scene.anna, {"type": "edit_post", "event": event, "text": "Third", "was": "First"}), 409)
    told = form.submit(text="Third")
    assert (told.status, told.command_form()["text"], scene.log()[0]["html"]) == (409, "Third", "<p>Second</p>")
    told.command_form().submit()
    assert (scene.log()[0]["html"], bool(scene.log()[0]["edited"])) == ("<p>Third</p>", True)


def test_a_retracted_roll_goes_with_its_echoes_and_cannot_be_edited(watched):
    scene = watched
    scene.roll(label="Poison")
    event = scene.log()[0]["id"]
    problem(scene.send(scene.gm, {"type": "edit_post", "event": event, "text": "Six"}), 422)
    problem(scene.send(scene.gm, {"type": "retract", "event": event}), 422, "still_waits")
    scene.do("undo")
    assert len(scene.log(scene.anna, q="poison")) == 2
    scene.do("retract", event=event)
    assert finders(scene, "poison") == ["greta"]
    assert [told["code"] for told in scene.log(scene.anna)[:2]] == ["retracted"] * 2
    scene.do("retract", event=event, restore=True)
    assert len(scene.log(scene.anna, q="poison")) == 2


def pulse_of_anna(scene):
    divs = scene.anna.open(scene.url("log")).all("div")
    return next(div.attrs["data-pulse"] for div in divs if "data-pulse" in div.attrs)


@once
def test_a_poll_is_one_query_and_needs_no_login(watched, client, django_assert_num_queries):
    pulse = pulse_of_anna(watched)
    with django_assert_num_queries(1):
        assert client.get(pulse).status_code == 204


def test_a_poll_tells_of_no_secret(watched):
    scene, pulse = watched, pulse_of_anna(watched)
    scene.roll(secret=True)
    scene.says("Psst", to=["boris"])
    assert scene.anna.get(pulse).status_code == 204
    scene.says("Psst", to=["anna"])
    assert scene.anna.get(pulse).status_code == 205


@once
def test_times_are_the_readers_own(watched):
    scene = watched
    scene.says("Dawn")
    Entry.objects.update(created="2020-03-01T22:15Z")
    scene.anna.api("PATCH", "/api/v1/me/", {"time_zone": "Asia/Omsk"})
    assert "04:15" in scene.anna.open(scene.url("story")).text


@once
def test_seeing_as_a_member_and_the_public_link_only_look(watched):
    scene = watched
    scene.says("Psst", to=["boris"])
    anna = scene.seat(scene.anna).key
    for name in ("state", "log", "dice"):
        assert scene.read(name, **{"as": anna}) == scene.read(name, by=scene.anna)
    assert scene.read("campaign")["public_url"] is None
    link = scene.gm.api("PATCH", scene.url("api:campaign"), {"public": True}).json()["public_url"]
    before = stored()
    for person, address in [(scene.gm, f"/campaigns/{scene.id}-as-{anna}/"), (Person(), link)]:
        text = Page(person, person.get(f"{address}log/")).text
        assert ("Zip" in text, "Psst" in text, "Lurker" in text) == (True, False, False)
        assert person.post(f"{address}do/post/", {"text": "Hi"}).status_code == 403
    assert stored() == before
    assert scene.boris.get(f"/campaigns/{scene.id}-as-{anna}/").status_code == 403
    scene.gm.api("PATCH", scene.url("api:campaign"), {"public": False})
    assert [Person().get(url).status_code for url in (link, "/campaigns/public-/")] == [404, 404]


def test_the_figures_of_the_pictures(watched, system):
    scene = watched
    faces, tally = {"svalker": ([6, 6, 2], {"6": 2, "2": 1}), "fate": ([1, 1, 0, 1], {"1": 3, "0": 1})}[system]
    roll = scene.roll(faces)
    if scene.state()["open_rolls"]:
        scene.do("keep", roll=roll)
        scene.do("undo")
        scene.do("keep", roll=roll)
    (annas,) = scene.read("dice")["results"]
    assert (annas["player"], {face: times for face, times in annas["faces"].items() if times}) == ("anna", tally)
    scene.do("end_turn")
    assert [each["turn"] for each in scene.read("health", scene.zip)["results"]] == [1, 2]
