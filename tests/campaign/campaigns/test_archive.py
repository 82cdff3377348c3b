"""What is put away can be brought back, and only deletion loses anything."""

import pytest

from campaign.campaigns import lifecycle, members
from campaign.models import Campaign
from rules.svalker.terms import Archetype
from tests.support.fate_scene import FateScene
from tests.support.lived import LIVED, exported, imported
from tests.support.party import prebuilt, problem, rolled_back, stored, undone_after
from tests.support.svalker_scene import A3, Scene

SCENES = {"svalker": Scene, "fate": FateScene}
both_games = pytest.mark.parametrize("system", SCENES)


@pytest.fixture
def game(db, system):
    return prebuilt(SCENES[system])


def set_archived(party, archived):
    assert party.gm.api("PATCH", party.url("api:campaign"), {"archived": archived}).json()["archived"] is archived


def refused(party, status, code, kind, **fields):
    before = stored()
    message = problem(party.send(party.gm, {"type": kind, **fields}), status, code)["message"]
    assert stored() == before
    return message


def test_an_archived_campaign_is_read_and_not_played_until_it_is_brought_back(scene):
    state = scene.state(scene.anna)
    problem(scene.anna.api("PATCH", scene.url("api:campaign"), {"archived": True}), 403)
    scene.gm.open(scene.url("settings")).press("Archive the campaign")
    assert "The archive (1)" in scene.anna.open("/").text
    assert scene.state(scene.anna) == state
    assert exported(scene)
    for kind in ("post", "end_turn", "undo", "configure"):
        assert "bring it back" in refused(scene, 422, "archived", kind, **scene.commands[kind].fields(scene))
    assert scene.press(scene.anna, scene.example("rest")).status_code == 422

    scene.gm.open(scene.url("settings")).press("Bring it back")
    assert "The archive" not in scene.anna.open("/").text
    assert scene.send(scene.anna, scene.example("rest")).status_code == 201


def test_only_its_gm_deletes_a_campaign_and_only_from_the_archive(party):
    before = stored()
    problem(party.gm.api("DELETE", party.url("api:campaign")), 422, "not_archived")
    assert party.gm.post(party.url("delete"), {"sure": "on"}).status_code == 422
    assert stored() == before
    set_archived(party, True)
    problem(party.anna.api("DELETE", party.url("api:campaign")), 403)
    assert party.anna.post(party.url("delete"), {"sure": "on"}).status_code == 403

    page = party.gm.open(party.url("settings")).follow("Delete the campaign")
    assert page.links("Download an export") == [party.url("export")]
    assert "The campaign is deleted." in page.form("sure").submit(sure=True).text
    assert not Campaign.objects.exists()


def test_deletion_leaves_no_row_and_spares_other_campaigns(db, monkeypatch):
    monkeypatch.setattr(lifecycle, "FOUND_AT_ONCE", 7)
    game = prebuilt(LIVED["svalker"])
    raw, before = exported(game), stored()
    doomed = imported(game, raw)
    doomed.invite()
    members.invite(doomed.seat(game.gm), members.NewInvite(seat=game.seat(game.anna).key))
    set_archived(doomed, True)
    assert game.gm.api("DELETE", doomed.url("api:campaign")).status_code == 204
    assert stored() == before


@both_games
def test_an_archived_character_leaves_the_table_and_comes_back_as_it_was(game):
    before, sheet = game.records(), game.sheet(game.blob)
    game.do("post", by=game.boris, character=game.blob, text="Farewell")
    game.form("archive_character", character=game.blob).send()
    assert game.state()["archived"] == [{"id": game.blob, "name": "Blob"}]
    assert game.blob not in str(game.state(game.boris))
    assert game.log(game.anna, q="farewell")
    problem(game.send(game.boris, {"type": "post", "character": game.blob, "text": "Boo"}), 404)
    refused(game, 404, "not_found", "adjust", character=game.blob, name="Blobby")
    refused(game, 404, "not_found", "restore_character", character=game.zip)

    game.gm.open(game.url("table")).press("Bring back")
    assert (game.records(), game.sheet(game.blob)) == (before, sheet)


@both_games
def test_archiving_and_bringing_back_are_undone(game):
    with undone_after(game):
        game.do("archive_character", characters=[game.blob, game.wolf])
    game.do("archive_character", character=game.blob)
    with undone_after(game):
        game.do("restore_character", character=game.blob)


@pytest.mark.one_database
@both_games
def test_players_hear_nothing_of_an_unmet_enemy_that_is_archived(game):
    log = game.log(game.anna)
    game.do("archive_character", character=game.lurker)
    game.do("restore_character", character=game.lurker)
    assert game.log(game.anna) == log


@pytest.mark.one_database
@pytest.mark.parametrize(
    ("system", "steps"), [("svalker", "roll fight throw"), ("fate", "roll conflict compelled hit victory")]
)
def test_a_character_that_something_waits_on_is_not_archived(game, steps):
    if game.system == "fate":
        assert "Zip" in refused(game, 422, "busy", "archive_character", character=game.zip)
        game.do("remove_advantage", advantage=game.cover)
    both = {"characters": [game.lurker, game.zip]}
    for step in steps.split():
        with rolled_back():
            getattr(game, step)()
            assert "Zip" in refused(game, 422, "busy", "archive_character", **both)
    game.do("archive_character", **both)


@pytest.mark.one_database
def test_an_archetype_that_was_taken_meanwhile_keeps_a_character_in_the_archive(scene):
    archetype = next(iter(Archetype))
    scene.do("adjust", character=scene.zip, archetype=archetype)
    archiving = scene.do("archive_character", character=scene.zip).key
    scene.do("adjust", character=scene.blob, archetype=archetype)
    assert "Blob" in refused(scene, 422, "archetype_taken", "restore_character", character=scene.zip)
    refused(scene, 409, "built_on", "undo", entry=archiving)
    scene.do("adjust", character=scene.blob, archetype=None)
    scene.do("restore_character", character=scene.zip)


@pytest.mark.one_database
def test_a_character_whose_square_is_gone_comes_back_off_the_map(scene):
    scene.do("place", character=scene.gnat, square=A3)
    archiving = scene.do("archive_character", character=scene.gnat).key
    scene.do("remove_squares", squares=[A3])
    refused(scene, 409, "built_on", "undo", entry=archiving)
    scene.do("restore_character", character=scene.gnat)
    assert scene.sheet(scene.gnat)["square"] is None


@pytest.mark.one_database
def test_a_character_comes_back_to_the_skills_and_tracks_that_there_are_now(fate):
    fate.do("adjust", character=fate.blob, skills={"Sailing": 2, "will": 1})
    archiving = fate.do("archive_character", character=fate.blob).key
    changes = {
        "remove_track": {"track": "Honour"},
        "add_track": {"name": "Sanity"},
        "remove_skill": {"skill": "Sailing"},
    }
    for kind, fields in changes.items():
        with rolled_back():
            fate.do(kind, **fields)
            refused(fate, 409, "built_on", "undo", entry=archiving)
    for kind, fields in changes.items():
        fate.do(kind, **fields)
    fate.do("restore_character", character=fate.blob)
    blob = fate.records()["character", fate.blob]
    assert (blob["skills"], set(blob["tracks"])) == ({"will": 1}, {"physical", "mental", "Sanity"})


def test_removal_ends_access_at_once_and_keeps_the_story(scene):
    anna = scene.anna
    scene.do("post", by=anna, character=scene.zip, text="I was here")
    scene.do("post", by=anna, text="Between us", to=["boris"])
    drawn, log = scene.form("post", by=anna), scene.log(scene.boris)
    assert scene.gm.api("DELETE", scene.url("api:member", scene.seat(anna).key)).status_code == 204

    before = stored()
    for name in ("state", "log", "chronicle"):
        problem(anna.api("GET", scene.url(f"api:{name}")), 404)
    problem(scene.send(anna, scene.example("rest")), 404)
    assert [anna.get(scene.url("log")).status_code, drawn.send(text="Still here").status_code] == [404, 404]
    assert stored() == before
    assert scene.log(scene.boris)[1:] == log
    assert scene.sheet(scene.zip)["player"] is None
    assert scene.send(scene.gm, scene.example("rest")).status_code == 201


def test_an_archived_character_keeps_its_place_in_the_log_and_its_dice(scene):
    scene.do("keep", roll=scene.roll([6, 3, 2]))
    for key in (scene.zip, scene.lurker):
        scene.do("archive_character", character=key)
    assert "Zip leaves the story" in scene.boris.open(scene.url("log", character=scene.zip)).text
    assert "Lurker" not in scene.boris.open(scene.url("log", character=scene.lurker), 400).text
    assert [tally["player"] for tally in scene.read("dice")["results"]] == ["anna"]
