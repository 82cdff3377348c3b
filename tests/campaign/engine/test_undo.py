import random

import pytest

from campaign.engine.execute import execute
from campaign.models import Entry
from campaign.schema.commands import Undo
from rules.core.dice import Dice
from rules.core.refusals import Refusal, Stale
from tests.support.games import SCENES
from tests.support.party import NOTHING, Party, problem, stored
from tests.support.svalker.random_play import random_command, random_house_rules


def undo(party, **fields):
    return party.send(party.gm, {"type": "undo", **fields})


def test_undo_takes_back_the_last_move_and_repeated_goes_further_back(scene):
    states = []
    for kind in ("eat", "sleep", "end_turn"):
        states.append(scene.state())
        scene.send(scene.gm, scene.example(kind))
    assert scene.state()["turn"] == 2
    for earlier in reversed(states):
        assert undo(scene).status_code == 201
        assert scene.state() == earlier


def test_a_named_entry_is_taken_back_and_later_ones_stay(scene):
    entry = scene.send(scene.anna, scene.example("eat")).json()["entry"]
    scene.do("sleep", character=scene.blob)
    assert undo(scene, entry=entry).status_code == 201
    assert scene.pack(scene.zip)["Rations"]["quantity"] == 3
    assert scene.sheet(scene.blob)["actions_left"] == 2


@pytest.mark.parametrize(
    ("first", "later"), [("eat", "sleep"), ("add_item", "end_turn"), ("end_turn", "set_weather"), ("hunt", "adjust")]
)
def test_an_entry_that_was_built_on_waits_until_the_later_one_is_undone(scene, first, later):
    entry = scene.send(scene.gm, scene.example(first)).json()["entry"]
    scene.send(scene.gm, scene.example(later))
    before = stored()
    problem(undo(scene, entry=entry), 409)
    assert stored() == before
    undo(scene)
    assert undo(scene, entry=entry).status_code == 201


def test_an_entry_is_undone_once(scene):
    entry = scene.do("award_xp", character=scene.zip, amount=10).key
    undo(scene, entry=entry)
    scene.do("award_xp", character=scene.zip, amount=30)
    problem(undo(scene, entry=entry), 409)
    assert scene.sheet(scene.zip)["xp"] == 30


def test_a_new_campaign_has_nothing_to_undo(party):
    problem(undo(party), 422)
    problem(undo(party, entry=NOTHING), 404)
    assert party.state()["catalogue"]


def test_undo_skips_and_never_reverts_posts_settings_notes_and_seats(scene):
    scene.do("set_weather", temperature=-2)
    scene.do("post", by=scene.anna, text="Brr")
    scene.do("configure", name="Winter", settings={"min_pool": 0})
    scene.do("pin_notes", text="Snow")
    scene.join("carl")
    details = scene.read("campaign", by=scene.anna)
    undo(scene)
    assert scene.state()["weather"] == 0
    for event in scene.log()[:5]:
        problem(undo(scene, entry=event["entry"]), 422)
    assert scene.read("campaign", by=scene.anna) == details
    assert [(post["text"], post["undone"]) for post in scene.log(kind="posts")] == [
        ("anna, out of character: Brr", False)
    ]


def test_an_undone_roll_stays_in_the_log_with_its_dice(scene):
    scene.roll([6, 5, 2])
    undo(scene)
    announcement, roll = scene.log(scene.anna)[:2]
    assert announcement["code"] == "undo"
    assert "Zip" in announcement["text"]
    assert roll["undone"]
    assert "[6] [5] [2]" in roll["text"]
    assert "undone" in scene.anna.open(scene.url("log")).text


def test_undoing_a_secret_is_a_secret(scene):
    log = scene.log(scene.anna)
    scene.do("add_condition", character=scene.zip, name="Cursed", secret=True)
    undo(scene)
    assert "Cursed" in scene.log()[0]["text"]
    assert scene.log(scene.anna) == log


def test_undoing_a_public_roll_keeps_its_difficulty_secret(scene):
    scene.roll(difficulty=37, secret_difficulty=True)
    undo(scene)
    assert scene.log()[0]["params"]["quote"]["params"]["roll"]["difficulty"] == 37
    assert scene.log(scene.anna)[0]["params"]["quote"]["params"]["roll"]["difficulty"] is None


def test_undo_names_the_command_and_not_a_roll_that_it_kept_in_passing(scene):
    scene.roll([6, 3, 2], label="leap")
    scene.do("rest", character=scene.zip)
    assert scene.state()["open_rolls"] == []
    assert "Undo Zip rests" in scene.gm.open(scene.url("table")).text
    undo(scene)
    for person in (scene.gm, scene.anna):
        text = scene.log(person)[0]["text"]
        assert ("Zip rests" in text, "leap" in text) == (True, False)
    assert len(scene.state()["open_rolls"]) == 1


def random_move(party, rng):
    """Its entry, or None if it was refused. Anything but a refusal fails the test."""
    command = random_command(rng, party.reader().whole_game)
    try:
        return execute(party.gm.user, party.id, command, dice=Dice(rng))
    except Refusal:
        return None


def test_undo_restores_the_records_and_the_state_exactly(db):
    rng = random.Random(0)
    party, past = Party(**random_house_rules(rng)), []
    now = (party.records(), party.reader().whole_game)
    for _ in range(50):
        moved, before = random_move(party, rng), now
        now = (party.records(), party.reader().whole_game)
        if moved:
            past.append(before)
        else:
            assert now == before
    assert len(past) > 25
    while past:
        party.do("undo")
        assert (party.records(), party.reader().whole_game) == past.pop()


def test_undoing_an_earlier_entry_leaves_a_game_that_can_be_seen_and_played(db):
    rng = random.Random(0)
    party, out_of_order, refused = Party(**random_house_rules(rng)), 0, 0
    for _ in range(70):
        random_move(party, rng)
        earlier = list(Entry.objects.filter(undoable=True, undone=False).order_by("-id")[1:6])
        if not earlier or rng.random() < 0.5:
            continue
        try:
            execute(party.gm.user, party.id, Undo(entry=rng.choice(earlier).key))
        except Stale:
            refused += 1
            continue
        out_of_order += 1
        for person in (party.gm, party.anna):
            reader = party.reader(person)
            for character in reader.game.characters:
                if character.mine:
                    assert reader.offers(character.id)
    assert out_of_order
    assert refused


@pytest.mark.parametrize("system", SCENES)
def test_undo_names_every_character_of_a_move_that_its_reader_has_seen(watched):
    scene = watched
    scene.do("add_condition", characters=[scene.zip, scene.lurker, scene.blob], name="Wet")
    assert "Undo Zip gets a condition: Wet (also: Lurker, Blob)" in scene.gm.open(scene.url("table")).text
    undo(scene)
    assert scene.log()[0]["text"].endswith("Wet (also: Lurker, Blob)")
    assert scene.log(scene.anna)[0]["text"].endswith("Wet (also: Blob)")
    assert "Lurker" not in str(scene.log(scene.anna))


def test_the_line_of_an_undo_is_hidden_while_any_event_that_it_names_is(scene):
    zips, blobs = scene.do("award_xp", characters=[scene.zip, scene.blob], amount=5).events.order_by("id")
    undo(scene)
    for event, restore, code in [
        (blobs, False, "retracted"),
        (zips, False, "retracted"),
        (blobs, True, "retracted"),
        (zips, True, "undo"),
    ]:
        scene.do("retract", event=event.key, restore=restore)
        assert scene.log(scene.anna)[0]["code"] == code


@pytest.mark.parametrize("system", SCENES)
def test_a_refused_undo_names_the_move_in_its_way(watched):
    scene = watched
    entry = scene.do("add_condition", character=scene.zip, name="Wet").key
    scene.do("add_condition", character=scene.blob, name="Dry")
    scene.do("add_condition", character=scene.zip, name="Cold")
    assert problem(undo(scene, entry=entry), 409, "built_on")["message"].endswith("Zip gets a condition: Cold")


def test_a_roll_that_was_amended_again_after_an_undo_is_not_the_one_that_was_seen(scene):
    scene.do("amend_roll", roll=(roll := scene.roll([4, 2, 2])), pip=1)
    seen = {"type": "keep", "roll": roll, "amended": scene.state()["open_rolls"][0]["amended"]}
    scene.do("undo")
    scene.do("amend_roll", roll=roll, pip=-1)
    assert scene.send(scene.anna, seen).status_code == 409
