"""The rules of rooms that are the same in both games."""

import json

import pytest

from campaign.campaigns.create import create_sample
from campaign.models import Record
from tests.support.lived import IMPORT, document_of, exported, imported, moved_to, seat_again
from tests.support.party import NOTHING, Person, problem, undone_after

both_games = pytest.mark.parametrize("system", ["svalker", "fate"])


@pytest.fixture
def split(watched):
    """Boris's Blob is in a private cellar."""
    watched.cellar = watched.make("add_room", name="Cellar", private=True, characters=[watched.blob])
    return watched


def rooms(party, by):
    return [room["name"] for room in party.read("rooms", by=by)["results"]]


def posts(party, by, **filters):
    return [event["params"]["text"] for event in reversed(party.log(by, **filters)) if event["code"] == "post"]


def refused(party, person, status, code, /, **body):
    return problem(party.send(person, body), status, code)


def check(party):
    return {"difficulty": 1} | ({"stat": "agility"} if party.system == "svalker" else {"skill": "agility"})


def test_a_new_campaign_has_a_scene_and_a_room_for_talk(party):
    found = [(room["kind"], room["private"]) for room in party.read("rooms", by=party.spectator)["results"]]
    assert found == [("scene", False), ("talk", False)]


def test_the_rooms_are_limited_to_200(party):
    room = Record.objects.get(kind="room", key="talk")
    Record.objects.bulk_create(
        Record(campaign=room.campaign, kind="room", key=f"r{n}", data=room.data | {"id": f"r{n}"}) for n in range(197)
    )
    party.do("add_room", name="The 200th")
    assert "200" in refused(party, party.gm, 422, "too_many", type="add_room", name="One more")["message"]


def test_only_an_empty_room_is_closed_and_then_it_is_read_only(split):
    closing = {"type": "edit_room", "room": split.cellar, "closed": True}
    assert "Blob" in refused(split, split.gm, 422, "cannot_close", **closing)["message"]
    split.do("move_to_room", characters=[split.blob], room="first")
    assert split.send(split.gm, closing).status_code == 201
    refused(split, split.gm, 422, "read_only", type="post", text="Echo", room=split.cellar)
    refused(split, split.gm, 422, "read_only", type="move_to_room", characters=[split.zip], room=split.cellar)


@both_games
def test_a_new_character_starts_in_the_room_given_or_its_players_or_the_first(split):
    made = [{"player": "anna", "room": split.cellar}, {"player": "boris"}, {"npc": True}]
    found = [split.sheet(split.make("add_character", name="New", **fields))["room"] for fields in made]
    assert found == [split.cellar, split.cellar, "first"]


@both_games
def test_one_restored_to_a_closed_room_goes_to_the_first(split):
    split.do("archive_character", character=split.blob)
    split.do("edit_room", room=split.cellar, closed=True)
    split.do("restore_character", character=split.blob)
    assert split.sheet(split.blob)["room"] == "first"


@both_games
def test_nobody_is_moved_out_of_a_waiting_roll(split):
    split.roll()
    refused(split, split.gm, 422, "busy", type="move_to_room", characters=[split.zip], room=split.cellar)


def test_those_left_behind_read_that_it_has_left_and_not_where_to(split):
    assert "Blob" in split.log(split.anna)[0]["text"]
    assert "Cellar" not in str(split.log(split.anna))


@both_games
def test_to_an_outsider_a_private_room_is_like_one_that_never_was(split):
    assert ["Cellar" in rooms(split, by) for by in (split.gm, split.boris, split.anna, split.spectator)] == [1, 1, 0, 0]
    for room in (split.cellar, NOTHING):
        problem(split.anna.api("GET", split.url("api:log", room=room)), 404)
        refused(split, split.anna, 404, "not_found", type="post", text="Hello?", room=room)
        assert split.anna.get(split.url("log", room=room)).status_code == 404


@both_games
def test_only_the_gm_passes_on_a_character_in_a_private_room(split):
    passing = {"type": "pass_character", "character": split.blob, "player": "anna"}
    refused(split, split.boris, 403, "forbidden", **passing)
    assert split.send(split.gm, passing).status_code == 201
    assert "Cellar" in rooms(split, split.anna)


def test_a_newcomer_gets_no_past_and_one_who_leaves_no_future(split):
    split.says("Before", room=split.cellar)
    split.do("move_to_room", characters=[split.zip], room=split.cellar)
    split.says("Together", room=split.cellar)
    split.do("move_to_room", characters=[split.blob], room="first")
    split.says("After", room=split.cellar)
    split.do("edit_room", room=split.cellar, name="Crypt")
    assert [posts(split, by, room=split.cellar) for by in (split.boris, split.anna)] == [
        ["Before", "Together"],
        ["Together", "After"],
    ]
    assert [rooms(split, by)[-1] for by in (split.boris, split.anna)] == ["Cellar", "Crypt"]
    refused(split, split.boris, 422, "read_only", type="post", text="Wait", room=split.cellar)


def test_whoever_is_a_gm_now_reads_all_of_it(split):
    split.says("Hush", room=split.cellar)
    member = split.url("api:member", split.seat(split.anna).key)
    split.gm.api("PATCH", member, {"role": "gm"})
    assert posts(split, split.anna) == ["Hush"]
    split.gm.api("PATCH", member, {"role": "player"})
    assert posts(split, split.anna) == []


def test_an_edit_reaches_those_who_have_left_and_its_form_names_them(split):
    said = split.says("Helo", room=split.cellar)
    split.do("move_to_room", characters=[split.blob], room="first")
    assert "boris" in split.gm.open(split.url("fill_in", "edit_post", event=said)).text
    split.do("edit_post", event=said, text="Hello")
    assert posts(split, split.boris) == ["Hello"]


def test_revealing_opens_the_past_but_not_its_whispers_or_the_gms_lines(split):
    split.says("Aloud", by=split.boris)
    split.says("Psst", room=split.cellar, to=["boris"])
    split.do("free_roll", dice="d6", secret=True, room=split.cellar)
    entry = split.do("reveal_room", room=split.cellar).key
    assert posts(split, split.spectator) == ["Aloud"]
    assert "free_roll" not in {event["code"] for event in split.log(split.anna)}
    refused(split, split.gm, 422, "not_undoable", type="undo", entry=entry)


@both_games
def test_a_command_for_several_tells_each_part_in_its_own_room(split):
    split.do("check", characters=[split.zip, split.blob], story="The ground shakes", **check(split))
    for person, character, room in (split.anna, split.zip, "first"), (split.boris, split.blob, split.cellar):
        told = [event for event in split.log(person, room=room) if event["entry"] == split.log()[0]["entry"]]
        assert [(event["character"], event["code"] == "story") for event in told] == [(character, 0), (character, 1)]


@both_games
def test_the_end_of_a_turn_shows_in_every_scene_and_not_in_talk(split):
    ends = split.do("end_turn").events.filter(audience__room="").get().key
    found = [ends in {event["id"] for event in split.log(room=room)} for room in ("first", split.cellar, "talk")]
    assert found == [True, True, False]
    assert split.blob not in str(next(event for event in split.log(split.anna) if event["id"] == ends))


def test_undo_means_the_rooms_last_move_and_is_told_to_those_who_read_it_then_and_now(split):
    split.do("add_condition", character=split.blob, name="Damp")
    split.do("add_condition", character=split.gnat, name="Dry")
    split.do("edit_room", room=split.cellar, members=["anna"])
    split.do("undo", entry=next(event["entry"] for event in split.log() if "Damp" in event["text"]))
    assert ["Damp" in split.log(by)[0]["text"] for by in (split.boris, split.anna)] == [True, False]
    split.do("undo", room="first")
    assert split.sheet(split.gnat)["conditions"] == []


def test_an_undone_move_takes_the_character_back_and_hides_nothing_that_was_read(split):
    split.do("edit_room", room=split.cellar, members=["anna"])
    with undone_after(split):
        split.do("move_to_room", characters=[split.zip], room=split.cellar)
    split.says("Heard", room=split.cellar)
    split.do("undo")
    assert posts(split, split.anna) == ["Heard"]
    assert split.read("rooms", by=split.anna)["results"][-1]["left"]


def test_a_post_goes_to_the_room_given_or_its_speakers_or_its_senders_or_the_first(split):
    split.says("1", by=split.boris, room="talk", character=split.blob)
    split.says("2", character=split.blob)
    split.says("3", by=split.boris)
    split.says("4", by=split.spectator)
    split.says("5", by=split.boris, room="first")
    assert [posts(split, split.gm, room=room) for room in ("talk", split.cellar, "first")] == [
        ["1"],
        ["2", "3"],
        ["4", "5"],
    ]


def test_a_character_speaks_in_no_other_scene_and_a_whisper_stays_in_its_room(split):
    refused(split, split.boris, 422, "other_room", type="post", text="Boo", character=split.blob, room="first")
    refused(split, split.boris, 422, "not_in_room", type="post", text="Psst", to=["anna"])


def test_an_author_withdraws_a_post_which_leaves_a_gap(split):
    said = split.says("I regret this", by=split.anna)
    refused(split, split.boris, 403, "forbidden", type="withdraw_post", event=said)
    split.do("withdraw_post", by=split.anna, event=said)
    assert (split.log(split.boris)[0]["id"], split.log(split.boris, q="regret")) == (said, [])
    assert "regret" not in str([split.log(split.boris), document_of(split)])


@both_games
def test_what_takes_two_is_refused_across_rooms(split):
    gift = {"character": split.zip, "item": split.pack(split.zip).popitem()[1]["id"], "to": split.blob}
    start = "start_fight" if split.system == "svalker" else "start_conflict"
    refused(split, split.anna, 422, "other_room", type="hand_over", **gift)
    fighters = [{"character": key} for key in (split.blob, split.wolf)]
    zones = {"zones": ["Yard"]} if split.system == "fate" else {}
    refused(split, split.gm, 422, "other_room", type=start, fighters=fighters, **zones)


@both_games
def test_a_character_elsewhere_is_a_name_and_a_player_and_an_enemy_there_nothing(split):
    split.do("move_to_room", characters=[split.wolf], room=split.cellar)
    assert split.sheet(split.blob, split.anna) == {
        "id": split.blob,
        "name": "Blob",
        "player": "boris",
        "portrait": None,
        "elsewhere": True,
    }
    assert split.wolf not in str(split.state(split.anna))
    split.do("move_to_room", characters=[split.blob], room="first")
    assert split.sheet(split.blob, split.anna)["status"] == "active"


@both_games
def test_an_export_keeps_who_could_read_what(split):
    split.says("Before", room=split.cellar)
    split.do("move_to_room", characters=[split.zip], room=split.cellar)
    split.says("Together", room=split.cellar)
    copy = imported(split, document_of(split))
    seat_again(copy, split.anna, split.boris, split.spectator)
    assert [posts(copy, by) for by in (copy.boris, copy.anna, copy.spectator)] == [
        ["Before", "Together"],
        ["Together"],
        [],
    ]
    copy.do("reveal_room", room=split.cellar)
    assert (posts(copy, copy.spectator), posts(split, split.spectator)) == (["Before", "Together"], [])


@pytest.mark.slow
@both_games
def test_a_sample_game_has_a_private_room_in_use(party, system):
    owner = Person("olga")
    sample = moved_to(party, create_sample(owner.user, system).id, owner)
    (room,) = (room["id"] for room in sample.read("rooms")["results"] if room["private"])
    assert len(posts(sample, owner, room=room)) == 2
    assert [each["npc"] for each in sample.state()["characters"] if each["room"] == room] == [False]


def test_one_who_has_left_does_not_see_what_is_undone_later(split):
    split.do("add_condition", character=split.blob, name="Damp")
    split.do("undo")
    mole = split.make("add_character", name="Mole", room=split.cellar)
    late = split.do("add_condition", character=mole, name="Sooty").key
    split.do("move_to_room", characters=[split.blob], room="first")
    split.do("undo", entry=late)
    found = [
        [event["undone"] for event in split.log(by) if event["code"] == "add_condition"]
        for by in (split.gm, split.boris)
    ]
    assert found == [[True, True], [False, True]]


def test_a_gm_who_loses_that_role_loses_the_private_rooms_whispers(split):
    member = split.url("api:member", split.seat(split.anna).key)
    split.gm.api("PATCH", member, {"role": "gm"})
    split.says("To her", room=split.cellar, to=["anna"])
    split.says("From her", by=split.anna, room=split.cellar, to=["boris"])
    split.gm.api("PATCH", member, {"role": "player"})
    assert [posts(split, by) for by in (split.anna, split.boris)] == [[], ["From her"]]


def test_undo_stops_at_a_reveal_and_a_room_for_talk_has_no_move_to_undo(split):
    split.do("set_weather", temperature=-1)
    refused(split, split.gm, 422, "nothing_to_undo", type="undo", room="talk")
    split.do("reveal_room", room=split.cellar)
    refused(split, split.gm, 422, "nothing_to_undo", type="undo")


def test_a_verdict_that_is_given_from_another_room_does_not_name_the_beaten_there(fate):
    cellar = fate.make("add_room", name="Cellar", private=True, characters=[fate.zip, fate.wolf, fate.blob])
    fate.victory()
    fate.do("move_to_room", characters=[fate.zip], room="first")
    fate.do("give_verdict", by=fate.anna, character=fate.zip, target=fate.wolf, text="Tied up")
    assert "Wolf → Tied up" in str(fate.log(fate.boris, room=cellar))
    assert fate.log(fate.spectator)[0]["text"] == "Zip decides the lot of one who was beaten elsewhere"


DAMAGE = {
    "a fighter in another room": ("character", lambda data: data["fighting"] and data.update(room="cellar")),
    "a square that no room knows": ("square", lambda data: data.update(known_to=["gone"])),
    "a closed first room": ("room", lambda data: data.update(closed=True)),
}


@pytest.mark.parametrize(("kind", "spoil"), DAMAGE.values(), ids=DAMAGE)
def test_an_export_whose_rooms_make_no_sense_is_refused(scene, kind, spoil):
    cellar = scene.make("add_room", name="Cellar")
    scene.fight()
    document = json.loads(exported(scene).decode().replace(cellar, "cellar"))
    for record in document["records"]:
        if record["kind"] == kind:
            spoil(record["data"])
    problem(scene.gm.api("POST", IMPORT, document), 400, "damaged_file")
