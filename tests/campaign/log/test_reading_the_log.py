"""Links, copies and filters of the log, the notes above it, and the names that it is filtered by."""

import pytest

from campaign.campaigns import members
from campaign.text.namesakes import told_apart
from tests.support.games import SCENES
from tests.support.party import Person

both_games = pytest.mark.parametrize("system", SCENES)
FACES = {"svalker": [6, 2, 2], "fate": [0, 0, 0, 0]}


def link_to(scene, person, entry):
    """As the log's page gives it."""
    html = person.open(scene.url("log")).html.partition(f'id="move-{entry}"')[2]
    return html.partition("<time")[0].rpartition('href="')[2].partition('"')[0]


def filter_choices(scene, person):
    control = person.open(scene.url("log")).form("character").controls["character"]
    return {option.attrs["value"]: option.text for option in control.options}


@both_games
def test_a_roll_that_waited_is_linked_to_and_copied_as_it_ended(watched, system):
    scene = watched
    roll = scene.roll(label="leap", story="I run up.")
    entry = scene.log()[0]["entry"]
    links = [link_to(scene, scene.anna, entry)]
    scene.do("enter_dice", roll=roll, faces=FACES[system])
    links += [link_to(scene, scene.anna, each) for each in (entry, scene.log()[0]["entry"])]

    def tellings():
        pages = [scene.boris.open(url).text for url in (*links, scene.url("log", q="leap"))]
        return [*pages, scene.read("copy", entry=entry)["text"]]

    assert all("not final yet" in text for text in tellings())
    scene.do("keep", roll=roll)
    for text in tellings():
        assert ("leap" in text, "not final yet" in text, "waits for real dice" in text) == (True, False, False)
    scene.do("undo")
    assert "not final yet" in scene.read("copy", entry=entry)["text"]


def test_the_gms_link_to_a_move_that_ends_in_a_secret_opens_for_players(scene):
    entry = scene.do("adjust", character=scene.zip, hp=0).key
    assert scene.log()[0]["gm_only"]
    link, clock = link_to(scene, scene.gm, entry), scene.log()[0]["text"]
    theirs, own = scene.boris.open(link).text, scene.gm.open(link).text
    assert ("The GM edits the sheet of Zip" in theirs, clock in theirs) == (True, False)
    assert clock in own


@both_games
def test_the_character_filter_has_the_free_rolls_of_its_player(watched):
    scene = watched
    scene.do("free_roll", by=scene.anna, dice="d6", label="Anna's")
    scene.do("free_roll", by=scene.boris, dice="d6", label="Boris's")
    scene.do("free_roll", dice="d6", label="For Zip", character=scene.zip)
    rolls = [event for event in scene.log(scene.boris, character=scene.zip) if event["code"] == "free_roll"]
    assert [event["params"]["label"] for event in rolls] == ["For Zip", "Anna's"]


@both_games
def test_the_character_filter_offers_the_archived_that_the_reader_has_known(watched):
    scene = watched
    scene.do("archive_character", characters=[scene.blob, scene.lurker])
    theirs = filter_choices(scene, scene.anna)
    assert (theirs[scene.blob], scene.lurker in theirs) == ("Blob, in the archive", False)
    assert scene.lurker in filter_choices(scene, scene.gm)
    assert (
        "Blob joins the party" in scene.anna.open(scene.url("log")).form("character").submit(character=scene.blob).text
    )


@both_games
def test_namesakes_are_told_apart_and_give_no_unseen_enemy_away(watched):
    scene = watched
    unseen = scene.make("add_character", name="Wolf", npc=True)
    other_zip = scene.make("add_character", name="Zip", player="boris")
    theirs = filter_choices(scene, scene.anna)
    assert [theirs[key] for key in (scene.zip, other_zip, scene.wolf)] == ["Zip (anna)", "Zip (boris)", "Wolf"]

    seen = scene.make("add_character", name="Wolf", npc=True, met=True)
    theirs, gms = filter_choices(scene, scene.anna), filter_choices(scene, scene.gm)
    assert [theirs[key] for key in (scene.wolf, seen)] == ["Wolf (1)", "Wolf (2)"]
    assert [gms[key] for key in (scene.wolf, seen, unseen)] == ["Wolf (1)", "Wolf (2)", "Wolf (3)"]


def test_a_namesakes_number_is_not_anothers_name():
    assert told_apart([("Rat", "anna"), ("Rat", "anna"), ("Rat (1)", None)]) == ["Rat (2)", "Rat (3)", "Rat (1)"]


@both_games
def test_the_notes_are_for_members_and_not_for_passing_around(watched):
    scene, notes = watched, "Ring Anna on 555-0100"
    scene.do("pin_notes", text=notes)
    members.publish(scene.seat(scene.gm), public=True)
    public = scene.seat(scene.gm).campaign.get_public_url()

    def has_them(person, url):
        response = person.get(url)
        assert response.status_code == 200
        return notes in response.getvalue().decode()

    for path in "", "log/", "chronicle/", "chronicle/?secrets", "copy/?turn=1":
        assert not has_them(Person(), public + path), path
        assert has_them(scene.spectator, scene.url("table") + path) == (path in ("", "chronicle/?secrets")), path
    assert notes not in scene.gm.api("GET", scene.url("api:chronicle")).getvalue().decode()
