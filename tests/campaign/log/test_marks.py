"""How far each member has read."""

import pytest

from tests.campaign.transfer.test_formats import migrated
from tests.support.party import problem


def unread(scene, person, room="first"):
    found = next(each for each in scene.read("rooms", by=person)["results"] if each["id"] == room)
    return found["unread"], found["first_unread"]


def read(scene, person, event, room="first", **more):
    return person.api("POST", scene.url("api:read", room), {"event": event, **more})


def test_unread_is_others_posts_after_the_mark_that_one_may_read(scene):
    scene.says("Mine", by=scene.anna)
    scene.says("Psst", to=["boris"])
    first, second = scene.says("One"), scene.says("Two", to=["anna"])
    scene.do("retract", event=scene.says("Oops"))
    scene.do("withdraw_post", event=scene.says("Never mind"))
    scene.do("free_roll", dice="d6")
    chat = scene.says("Hello", room="talk")
    assert [unread(scene, scene.anna), unread(scene, scene.anna, "talk")] == [(2, first), (1, chat)]
    assert read(scene, scene.anna, first).json()["first_unread"] == second
    read(scene, scene.anna, second)
    assert [unread(scene, scene.anna), unread(scene, scene.anna, "talk")] == [(0, None), (1, chat)]


def test_the_mark_goes_back_only_when_asked_to(scene):
    first = scene.says("One")
    scene.do("end_turn", story="Night falls")
    read(scene, scene.anna, scene.log(scene.anna)[0]["id"])
    read(scene, scene.anna, first)
    assert unread(scene, scene.anna) == (0, None)
    read(scene, scene.anna, first, unread=True)
    assert unread(scene, scene.anna) == (2, first)


def test_looking_moves_no_mark(scene):
    first = scene.says("One")
    scene.log(scene.anna)
    for name in ("story", "log", "table"):
        scene.anna.open(scene.url(name))
    as_anna = scene.url("read").replace(scene.id, f"{scene.id}-as-{scene.seat(scene.anna).key}")
    assert scene.gm.post(as_anna, {"event": first}).status_code == 403
    assert unread(scene, scene.anna) == (1, first)


def test_a_mark_needs_an_event_of_the_room_that_one_may_read(scene):
    cellar = scene.make("add_room", name="Cellar", private=True)
    for event, room in (scene.says("Psst", to=["boris"]), "first"), (scene.says("Hi", room="talk"), "first"):
        problem(read(scene, scene.anna, event, room), 404)
    problem(read(scene, scene.anna, scene.says("Hi"), cellar), 404)


def test_a_newcomer_and_everybody_at_the_upgrade_has_nothing_unread(scene):
    scene.says("One")
    assert unread(scene, scene.join("carl")) == (0, None)
    assert "carl" not in scene.read("read", "first")["read"]
    assert unread(migrated(scene), scene.anna) == (0, None)


def test_the_gm_is_told_who_has_read_the_latest_post_and_who_has_been_here(scene):
    whisper = scene.says("Psst", to=["anna", "boris"])
    drawn = scene.seat(scene.gm).revision, scene.seat(scene.boris).revision
    read(scene, scene.anna, whisper)
    assert scene.read("read", "first") == {"event": whisper, "read": {"anna": True, "boris": False}}
    assert (scene.seat(scene.gm).revision, scene.seat(scene.boris).revision) == (drawn[0] + 1, drawn[1])
    assert "Read by anna Not yet read by boris" in scene.gm.open(scene.url("story")).text

    def seen(person):
        return [each["username"] for each in scene.read("campaign", by=person)["members"] if each["last_seen"]]

    assert [seen(scene.gm), seen(scene.boris)] == [["greta", "anna"], []]


@pytest.mark.parametrize("filters", [{}, {"kind": "posts"}, {"q": "word"}])
def test_the_log_can_be_read_oldest_first(scene, filters):
    for number in range(52):
        scene.says(f"Word {number}", room="talk")
    page = scene.read("log", room="talk", order="oldest", **filters)
    events = page["results"] + scene.gm.api("GET", page["next"]).json()["results"]
    assert [event["params"]["text"] for event in events] == [f"Word {number}" for number in range(52)]
