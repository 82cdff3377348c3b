"""The fixed part of the API, as a bot uses it."""

from django.urls import reverse

from tests.support.party import Person, problem, stored
from tests.support.prose import in_russian


def test_a_bot_starts_a_campaign_invites_a_player_and_rolls(db):
    gm, player = Person("greta"), Person("anna")
    wanted = {"name": "Свалка", "system": "svalker", "language": "ru", "settings": {"dice": "table"}}
    made = gm.api("POST", "/api/v1/campaigns/", wanted)
    assert made.status_code == 201
    assert "Свалка" in gm.open(made.json()["url"]).text
    base = f"/api/v1/campaigns/{made.json()['id']}/"
    code = gm.api("POST", f"{base}invites/", {"role": "player"}).json()["code"]
    assert player.api("POST", f"/api/v1/invites/{code}/accept/").status_code == 200

    def send(person, **body):
        return person.api("POST", f"{base}commands/", body)

    zip_ = send(gm, type="add_character", name="Zip", player="anna", strength=5).json()["created"]
    roll = send(player, type="check", character=zip_, stat="strength", difficulty=3).json()["roll"]
    assert (roll["purpose"], roll["pool"], roll["faces"]) == ("check", 5, None)
    assert player.api("GET", f"{base}state/").json()["waiting"][0]["for"] == "dice"
    problem(send(player, type="enter_dice", roll=roll["id"], faces=[6]), 422, "wrong_dice")
    roll = send(player, type="enter_dice", roll=roll["id"], faces=[6, 3, 2, 5, 5]).json()["roll"]
    assert (roll["successes"], roll["passed"]) == (3, True)
    last = player.api("GET", f"{base}log/").json()["results"][0]
    assert (last["code"], last["turn"], in_russian(last["text"])) == ("check", 1, True)


def test_only_the_gms_state_has_the_gms_fields(scene):
    private = {"gm_notes", "dying_days"}
    assert private <= scene.sheet(scene.gnat).keys()
    assert private.isdisjoint(scene.sheet(scene.gnat, scene.anna))
    assert scene.sheet(scene.zip, scene.boris)["hp"] == 3
    assert "hp" not in scene.sheet(scene.wolf, scene.boris)


def test_a_preview_tells_the_night_and_changes_nothing(scene):
    before = stored()
    lines = scene.gm.api("POST", scene.url("api:preview"), {"type": "end_turn"}).json()["results"]
    assert {"Zip eats: Rations", "Blob goes hungry → −1 HP"} <= {line["text"] for line in lines}
    assert stored() == before


def test_settings_merge_key_by_key(scene):
    scene.do("configure", settings={"min_pool": 2})
    scene.do("configure", name="Winter")
    details = scene.read("campaign")
    assert (details["name"], details["language"]) == ("Winter", "en")
    assert (details["settings"]["dice"], details["settings"]["min_pool"]) == ("table", 2)


def test_paging_gives_each_event_once_while_the_log_grows(party):
    for number in range(105):
        party.do("post", text=str(number))
    url, texts = party.url("api:log", kind="posts"), []
    while url:
        page = party.anna.api("GET", url).json()
        texts += [event["text"] for event in page["results"]]
        url = page["next"]
        party.do("post", text="late")
    assert texts == [f"greta, out of character: {number}" for number in reversed(range(105))]


def test_the_logs_filters_combine(scene):
    scene.do("eat", character=scene.zip, item=scene.rations)
    scene.do("end_turn")
    scene.do("sleep", character=scene.zip)
    scene.do("rest", character=scene.blob)
    scene.do("equip", character=scene.zip, item=scene.coat)

    def codes(**filters):
        return [event["code"] for event in scene.log(scene.anna, **filters)]

    assert codes(turn=2) == ["equip", "rest", "sleep"]
    assert codes(turn=2, character=scene.zip) == ["equip", "sleep"]
    assert codes(kind="items") == ["equip", "eat", "found", "found"]
    assert codes(kind="items", turn=1) == ["eat", "found", "found"]
    assert codes(turn=3) == []


def test_preferences_are_set_one_at_a_time(party):
    me = reverse("api:me")
    party.anna.api("PATCH", me, {"time_zone": "Asia/Omsk"})
    assert "time_zone" in problem(party.anna.api("PATCH", me, {"time_zone": "Mars", "language": "en"}), 400)["fields"]
    account = party.anna.api("PATCH", me, {"language": "ru"}).json()
    assert account == {"username": "anna", "language": "ru", "time_zone": "Asia/Omsk"}
