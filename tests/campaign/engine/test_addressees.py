"""Awaiting, mentioning and replying; deadlines and absences."""

from datetime import date

import pytest

from campaign.models import Addressee, Membership
from tests.support.party import problem

BOTH = pytest.mark.parametrize("system", ["svalker", "fate"])


def awaited(scene, person=None):
    return [(wait["member"], wait["room"]) for wait in scene.state(person)["awaited_posts"]]


def meant_for(event):
    return dict(Addressee.objects.filter(event__key=event).values_list("seat__name", "reason"))


def post(scene, person, **fields):
    return scene.send(person, {"type": "post", "text": "Well?", **fields})


@BOTH
def test_a_wait_shows_where_a_roll_would_and_ends_with_a_post_in_the_room(watched):
    scene = watched
    scene.says("Well?", awaits=["ANNA", "boris"])
    assert awaited(scene, scene.spectator) == [("anna", "first"), ("boris", "first")]
    assert scene.state(scene.anna)["your_move"] == "post"
    assert "A post awaits your answer" in scene.anna.open("/").text
    assert "anna: owes a post" in scene.gm.open(scene.url("table")).text
    scene.says("Well?!", awaits=["anna"])
    scene.says("Psst", by=scene.anna, to=["boris"])
    scene.says("Later", by=scene.anna, room="talk")
    scene.says("I run", by=scene.boris)
    assert awaited(scene) == [("anna", "first")]
    scene.do("lift_wait", event=scene.state()["awaited_posts"][0]["event"])
    assert awaited(scene) == []


def test_the_narration_of_a_days_end_answers_a_player(scene):
    scene.says("Well?", by=scene.anna, awaits=["greta"])
    scene.do("end_turn", story="Night falls.")
    assert awaited(scene) == []


ENDINGS = {
    "the GM lifts it": lambda scene, event: scene.do("lift_wait", event=event, member="boris"),
    "it is withdrawn": lambda scene, event: scene.do("withdraw_post", event=event),
    "it is retracted": lambda scene, event: scene.do("retract", event=event),
    "he leaves the room": lambda scene, _event: scene.do("move_to_room", characters=[scene.blob], room="first"),
    "his move is undone": lambda scene, _event: scene.do("undo"),
    "he leaves the table": lambda scene, _event: scene.boris.api(
        "DELETE", scene.url("api:member", scene.seat(scene.boris).key)
    ),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_wait_ends_for_good(scene, ending):
    cellar = scene.make("add_room", name="Cellar", private=True, characters=[scene.blob])
    event = scene.says("Well?", room=cellar, awaits=["boris"])
    assert [awaited(scene), awaited(scene, scene.anna)] == [[("boris", cellar)], []]
    ENDINGS[ending](scene, event)
    assert not Addressee.objects.filter(awaited=True).exists()


def test_nobody_is_awaited_in_a_post_that_they_cannot_read_and_a_player_awaits_only_the_gm(scene):
    cellar = scene.make("add_room", name="Cellar", private=True)
    problem(post(scene, scene.gm, room=cellar, awaits=["anna"]), 422, "not_in_room")
    problem(post(scene, scene.gm, to=["boris"], awaits=["anna"]), 422, "not_in_whisper")
    problem(post(scene, scene.anna, awaits=["boris"]), 403)
    scene.says("Psst", by=scene.anna, to=["greta"], awaits=["greta"])
    assert [awaited(scene), awaited(scene, scene.boris)] == [[("greta", "first")], []]


MENTIONS = {"@ANNA, run": ["anna"], "(@zip) and @Blob.": ["anna", "boris"], "a@anna @annabel e.org/@anna @greta": []}


@pytest.mark.parametrize("text", MENTIONS)
def test_a_member_or_a_character_is_mentioned(scene, text):
    assert meant_for(scene.says(text)) == dict.fromkeys(MENTIONS[text], "mention")


def test_one_who_cannot_read_a_post_is_not_mentioned_by_it_or_by_its_edit(scene):
    event = scene.says("@anna", to=["boris"])
    scene.do("edit_post", event=event, text="@anna @sam")
    assert meant_for(event) == {"boris": "whisper"}
    event = scene.says("@anna")
    scene.do("edit_post", event=event, text="@sam")
    assert meant_for(event) == {"sam": "mention"}


def test_a_reply_quotes_only_for_those_who_may_read_the_original(scene):
    whisper = scene.says("The key is ||here||", to=["anna"])
    reply = scene.says("Thanks", by=scene.anna, reply_to=whisper)
    assert meant_for(reply) == {"greta": "reply"}
    assert [scene.log(person)[0]["reply_to"] for person in (scene.anna, scene.boris)] == [whisper, None]
    assert "The key is ▒▒▒" in scene.anna.open(scene.url("story")).text
    assert "The key" not in scene.boris.open(scene.url("story")).html + scene.read("copy", event=reply)["text"]
    problem(post(scene, scene.boris, reply_to=whisper), 404)
    scene.do("withdraw_post", event=whisper)
    assert "The key" not in scene.anna.open(scene.url("story")).html


def test_a_reply_to_a_roll_is_for_its_characters_player(scene):
    scene.roll()
    assert meant_for(scene.says("Ouch", by=scene.boris, reply_to=scene.log()[0]["id"])) == {"anna": "reply"}


@pytest.mark.parametrize(
    "text", ["[private=anna]Run[/private]", "Hm. [HIDE]Run[/hide]", "[hide=10]Run", "[private Al]Run"]
)
def test_a_forums_hiding_tag_is_refused_wherever_it_would_be_published(scene, text):
    edit = {"type": "edit_post", "event": scene.says("Hello"), "text": text}
    roll = {"type": "free_roll", "dice": "d6", "label": text}
    room = {"type": "edit_room", "room": "first", "description": text}
    for body in {"type": "post", "text": text}, edit, {"type": "end_turn", "story": text}, roll, room:
        assert "whisper" in problem(scene.send(scene.gm, body), 422, "hiding_tag")["message"]
    assert scene.log(q="run") == []


def test_a_players_secret_roll_is_for_them_and_the_gm(scene):
    scene.do("free_roll", by=scene.anna, dice="1d20 прыжок", secret=True)
    assert [len(scene.log(person, q="прыжка")) for person in (scene.anna, scene.gm, scene.boris)] == [1, 1, 0]


def test_nobody_waits_for_one_who_is_away_until_the_day_comes(scene):
    scene.says("Well?", awaits=["anna"])
    scene.do("away", by=scene.anna, until="2999-01-05")
    problem(scene.send(scene.anna, {"type": "away", "until": None, "member": "boris"}), 403)
    problem(scene.send(scene.anna, {"type": "away", "until": "2020-01-01"}), 400)
    assert (awaited(scene), scene.state(scene.anna)["your_move"]) == ([], None)
    assert [wait["character"] for wait in scene.state()["expected"]] == [scene.blob]
    assert "anna is away until 5 January" in scene.boris.open(scene.url("table")).text
    Membership.objects.filter(name="anna").update(away_until=date(2020, 1, 1))
    assert (awaited(scene), scene.state(scene.anna)["your_move"]) == ([("anna", "first")], "post")


def test_a_deadline_shows_in_each_readers_zone_and_ends_with_its_turn(scene):
    scene.gm.api("PATCH", "/api/v1/me/", {"time_zone": "Europe/Moscow"})
    scene.anna.api("PATCH", "/api/v1/me/", {"time_zone": "Asia/Omsk"})
    scene.form("set_deadline").submit(deadline="2999-03-01T21:00")
    assert scene.state()["deadline"] == "2999-03-01T18:00:00Z"
    assert "Deadline: 2 March, 00:00 (Asia/Omsk)" in scene.anna.open(scene.url("story")).text
    scene.do("end_turn")
    assert scene.state()["deadline"] is None
