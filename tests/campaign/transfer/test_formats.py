"""From format 1: a disguise without its number of successes (S25), and the search after a migration."""

from importlib import import_module

import pytest
from django.apps import apps

from campaign.log import search
from campaign.models import Campaign, Entry, Record, SearchText
from campaign.transfer import formats
from tests.support.lived import document_of, imported, seat_again
from tests.support.svalker_scene import B1, at

ELIXIR = {"name": "Elixir", "unknown_name": "Grey paste", "identify_needs": 777}
LOOSE = ELIXIR | {"identify_needs": None}
HIDDEN, KNOWN = ELIXIR | {"identify_needs": 1}, LOOSE | {"unknown_name": ""}
PLACES = {
    "catalogue": ("catalogue", lambda item: item, HIDDEN),
    "bestiary": ("beast", lambda item: {"items": [item]}, HIDDEN),
    "enemy": ("character", lambda item: {"npc": True, "items": [item]}, HIDDEN),
    "archived enemy": ("archived", lambda item: {"npc": True, "items": [item]}, HIDDEN),
    "fog": ("square", lambda item: {"open": False, "items": [item]}, HIDDEN),
    "find": ("square", lambda item: {"open": True, "finds": [{"needs": 2, "item": item}]}, HIDDEN),
    "pack": ("character", lambda item: {"npc": False, "items": [item]}, KNOWN),
    "archived pack": ("archived", lambda item: {"npc": False, "items": [item]}, KNOWN),
    "studied, in the fog": ("square", lambda item: {"open": False, "items": [item | {"studied": 1}]}, KNOWN),
    "open square": ("square", lambda item: {"open": True, "items": [item]}, KNOWN),
    "camp": ("camp", lambda item: {"open": True, "items": [item]}, KNOWN),
    "book": ("recipe", lambda item: {"item": item}, KNOWN),
    "half built": ("camp", lambda item: {"works": [{"recipe": {"item": item}}]}, KNOWN),
}


@pytest.mark.parametrize(("kind", "holding", "expected"), PLACES.values(), ids=PLACES)
def test_an_unseen_item_takes_one_success_and_a_seen_one_loses_its_disguise(kind, holding, expected):
    assert formats.record_in_format_2(kind, holding(LOOSE)) == holding(expected)
    assert formats.record_in_format_2(kind, holding(ELIXIR)) == holding(ELIXIR)


def without_numbers(value):
    if isinstance(value, dict):
        return {key: without_numbers(each) for key, each in value.items()}
    return list(map(without_numbers, value)) if isinstance(value, list) else None if value == 777 else value


def migrated(scene):
    Campaign.objects.update(format=1)
    for model, field in (Record, "data"), (Entry, "before"):
        for key, value in model.objects.values_list("id", field):
            model.objects.filter(id=key).update(**{field: without_numbers(value)})
    for operation in import_module("campaign.migrations.0006_format_2_data").Migration.operations:
        operation.code(apps, None)
    return scene


def through_an_export(scene):
    document = document_of(scene)
    copy = imported(scene, document | {"version": 1, "records": without_numbers(document["records"])})
    seat_again(copy, scene.anna)
    return copy


def names(scene):
    """That a player knows the item by."""
    state = str(scene.state(scene.anna))
    return {name for name in ("Elixir", "Grey paste") if name in state}


def fog(scene, *, over):
    scene.do("set_squares", squares=[at(B1, open=not over)])


@pytest.mark.parametrize("upgraded", [migrated, through_an_export])
def test_a_known_item_is_not_hidden_again_by_the_fog(scene, upgraded):
    scene.do("adjust", character=scene.zip, square=B1)
    elixir = scene.make("add_item", character=scene.zip, **ELIXIR)
    scene = upgraded(scene)
    scene.do("drop", character=scene.zip, item=elixir)
    fog(scene, over=True)
    fog(scene, over=False)
    assert names(scene) == {"Elixir"}


@pytest.mark.parametrize("upgraded", [migrated, through_an_export])
def test_an_unseen_item_comes_to_light_in_its_disguise(scene, upgraded):
    listed = scene.make("add_to_catalogue", **ELIXIR)
    scene = upgraded(scene)
    scene.do("give_items", character=scene.zip, items=[{"item": listed}])
    assert names(scene) == {"Grey paste"}


def test_undoing_old_moves_brings_an_enemys_item_back_in_its_disguise(scene):
    thief = scene.make("add_character", name="Thief", npc=True, met=True, square=B1)
    fog(scene, over=False)
    scene.do("remove_item", character=thief, item=scene.make("add_item", character=thief, **ELIXIR))
    scene.do("archive_character", character=thief)
    migrated(scene)
    scene.do("undo")
    scene.do("undo")
    scene.do("adjust", character=thief, status="dead")
    assert names(scene) == {"Grey paste"}


def test_undoing_an_old_fog_shows_what_was_known_before_it(scene):
    scene.do("adjust", character=scene.zip, square=B1)
    scene.do("drop", character=scene.zip, item=scene.make("add_item", character=scene.zip, **ELIXIR))
    fog(scene, over=True)
    migrated(scene).do("undo")
    assert names(scene) == {"Elixir"}


def test_only_the_events_that_have_lost_their_words_are_worded_anew(fate):
    fate.do("adjust", character=fate.zip, aspects=["A changeling"])
    SearchText.objects.filter(private__contains="changeling").delete()
    SearchText.objects.update(public="as it was")
    search.fill_gaps()
    assert [len(fate.log(person, q="changeling")) for person in (fate.gm, fate.anna)] == [1, 0]
    assert SearchText.objects.exclude(public="as it was").count() == 1


def without_stories(records):
    return [record | {"data": {k: v for k, v in record["data"].items() if k != "story"}} for record in records]


def stories_migrated(scene):
    for record in Record.objects.filter(kind__in=("roll", "threat")):
        del record.data["story"]
        record.save()
    return migrated(scene)


def stories_imported(scene):
    document = document_of(scene)
    copy = imported(scene, document | {"version": 1, "records": without_stories(document["records"])})
    seat_again(copy, scene.anna)
    return copy


@pytest.mark.parametrize("upgraded", [stories_migrated, stories_imported])
def test_an_attack_of_format_1_still_quotes_its_story_to_the_defender(fate, upgraded):
    fate.conflict(fate.wolf, fate.zip)
    fate.rolls("attack", [1, 1, 0, 0], character=fate.wolf, targets=[fate.zip], skill="melee", story="It leaps")
    copy = upgraded(fate)
    story = next(event["id"] for event in copy.log() if event["code"] == "story")
    assert [record.data["story"] for record in Record.objects.filter(campaign=copy.id, kind="threat")] == [story]
    assert copy.anna.open(copy.url("sheet", fate.zip)).text.count("It leaps") == 1


def test_undoing_an_old_defence_brings_the_attack_back_with_its_story(fate):
    fate.conflict(fate.wolf, fate.zip)
    fate.rolls("attack", [-1] * 4, character=fate.wolf, targets=[fate.zip], skill="melee", story="It leaps")
    roll = fate.rolls("defend", [1] * 4, character=fate.zip, skill="will")
    fate.do("keep", roll=roll)
    for entry in Entry.objects.all():
        entry.before = [
            [kind, key, old and {k: v for k, v in old.items() if k != "story"}] for kind, key, old in entry.before
        ]
        entry.save()
    migrated(fate).do("undo")
    story = next(event["id"] for event in fate.log() if event["code"] == "story")
    assert Record.objects.get(kind="threat").data["story"] == story
