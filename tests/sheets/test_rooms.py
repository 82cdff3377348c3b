"""The pages of a party that has split."""

import pytest

from tests.support.pages import Page
from tests.support.party import DIALOG, HTMX

pytestmark = pytest.mark.one_database


def arrange(scene, **typed):
    return scene.form("arrange").submit(**typed)


def post_box(scene, person, **query):
    return person.open(scene.url("story", **query)).form("text")


@pytest.mark.parametrize("system", ["svalker", "fate"])
def test_one_dialog_splits_the_party_and_the_table_groups_it(watched):
    table = arrange(watched, characters=[watched.blob], where="private", name="Cellar", story="Down you go")
    room = watched.sheet(watched.blob)["room"]
    assert table.url == watched.url("table", room=room)
    groups = table.text.partition("Add a")[2]
    assert groups.index("Blob") < groups.index("Open the room") < groups.index("Zip")

    annas, boriss = (person.open(watched.url("table")).text for person in (watched.anna, watched.boris))
    assert ["Cellar" in annas, "Down you go" in annas, "Elsewhere Blob boris" in annas] == [False, False, True]
    assert ["Cellar" in boriss, "Down you go" in boriss] == [True, True]


def test_the_dialog_says_who_will_see_what(scene):
    cellar = scene.make("add_room", name="Cellar", private=True, characters=[scene.blob])

    def foretold(**typed):
        form = scene.form("arrange")
        return Page(scene.gm, scene.gm.post(form.action, form.filled(**typed) | {"preview": "1"}, DIALOG)).text

    joining = foretold(characters=[scene.zip], where=cellar)
    assert "readers will be you and boris, anna" in joining
    assert "Its past stays hidden from anna" in joining
    leaving = foretold(characters=[scene.blob], where="first")
    assert "everybody will know every square that “Cellar” knows" in leaving
    assert "with nothing later, for: boris" in leaving


def test_a_player_writes_where_they_are_and_is_told_who_reads(scene):
    cellar = scene.make("add_room", name="Cellar", private=True, characters=[scene.blob], members=["sam"])
    page = scene.boris.open(scene.url("story"))
    assert "sam" in page.text.partition("Read by")[2][:40]
    page.form("text").submit(text="Anybody here?")
    assert [(event["room"], event["params"]["text"]) for event in scene.log(kind="posts")] == [
        (cellar, "Anybody here?")
    ]


def test_a_post_begun_in_secret_is_not_sent_to_a_room_that_has_been_revealed_since(scene):
    cellar = scene.make("add_room", name="Cellar", private=True, characters=[scene.blob])
    box = post_box(scene, scene.boris)
    scene.do("reveal_room", room=cellar)
    assert box.send(HTMX, text="I will betray Zip").status_code == 409
    assert scene.log(kind="posts") == []


def test_a_post_box_left_open_does_not_follow_its_writer_to_another_room(scene):
    scene.make("add_room", name="Cellar", private=True, characters=[scene.blob])
    box = post_box(scene, scene.boris)
    scene.do("move_to_room", characters=[scene.blob], room="first")
    assert box.send(HTMX, text="I will betray Zip").status_code >= 400
    assert scene.log(kind="posts") == []


def test_the_days_end_is_foretold_by_room_and_can_go_on_without_the_fighters(scene):
    scene.make("add_room", name="Cellar", private=True, characters=[scene.blob])
    scene.fight()
    page = scene.gm.open(scene.url("fill_in", "end_turn"))
    assert "Go on without those who are fighting" in page.text
    page = Page(scene.gm, page.command_form().send(DIALOG, despite_fights=True))
    assert scene.state()["turn"] == 2


def test_seeing_as_a_player_does_shows_their_rooms_and_no_others(scene):
    scene.make("add_room", name="Cellar", private=True, characters=[scene.blob])
    pages = [
        scene.url("table").replace(scene.id, f"{scene.id}-as-{scene.seat(who).key}")
        for who in (scene.anna, scene.boris)
    ]
    assert ["Cellar" in scene.gm.open(url).text for url in pages] == [False, True]


@pytest.mark.parametrize("system", ["svalker", "fate"])
def test_the_same_dialog_joins_the_party_again(watched):
    watched.make("add_room", name="Cellar", private=True, characters=[watched.blob])
    arrange(watched, characters=[watched.blob], where="first", story="Up you come")
    assert watched.sheet(watched.blob, watched.anna)["room"] == "first"
    assert "Up you come" in str(watched.log(watched.anna))


def test_an_edit_begun_in_secret_is_not_saved_once_the_room_is_revealed(scene):
    cellar = scene.make("add_room", name="Cellar", private=True, characters=[scene.blob])
    form = scene.form("edit_post", by=scene.boris, event=scene.says("Hm", by=scene.boris))
    scene.do("reveal_room", room=cellar)
    assert "Who reads this has changed" in form.submit(text="I will betray Zip").text
    assert "betray" not in str(scene.log())


def test_an_actions_story_is_not_sent_to_other_readers_than_its_form_named(fate):
    fate.make("add_room", name="Cellar", private=True, characters=[fate.blob])
    page = fate.boris.open(fate.url("fill_in", "create_advantage", character=fate.blob))
    assert "Read by boris and the GM" in page.text
    fate.do("move_to_room", characters=[fate.blob], room="first")
    assert "Who reads this has changed" in page.command_form().submit(name="Trap", story="I will betray Zip").text
    assert "betray" not in str(fate.log())


def test_a_line_of_story_does_not_follow_its_character_to_other_readers(scene):
    scene.make("add_room", name="Cellar", private=True, characters=[scene.zip])
    form = scene.anna.open(scene.url("sheet", scene.zip)).form("seen")
    scene.do("move_to_room", characters=[scene.zip], room="first")
    sleep = {"type": "sleep", "character": scene.zip, "story": ""}
    assert scene.press(scene.anna, sleep, HTMX, seen=form["seen"], story="I will betray Blob").status_code == 409
    assert scene.press(scene.anna, sleep, HTMX, seen=form["seen"]).status_code == 204
