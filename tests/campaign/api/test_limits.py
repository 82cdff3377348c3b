"""Each limit lets its last value through, and refuses the next with its cause, changing nothing."""

import json
from types import SimpleNamespace

import pytest

from campaign.models import Record
from tests.support.lived import IMPORT, document_of, imported, upload
from tests.support.party import Person, problem, stored
from tests.support.svalker_scene import B1

pytestmark = pytest.mark.slow

MEGABYTE = 1024 * 1024
both_games = pytest.mark.parametrize("game", ["scene", "fate"], indirect=True)


@pytest.fixture
def game(request, db):
    return request.getfixturevalue(request.param)


def refused(party, body, status, words, url=None):
    before = stored()
    assert words in problem(party.gm.api("POST", url or party.url("api:commands"), body), status)["message"]
    assert stored() == before


def nested(depth):
    return json.loads("[" * depth + "]" * depth)


def test_a_command_is_at_most_a_megabyte(party):
    largest = b'{"type": "post", "text": "Hello"}'.ljust(MEGABYTE)
    assert party.send(party.gm, largest).status_code == 201
    refused(party, largest + b" ", 413, "larger than 1 MB")
    response = party.gm.post(party.url("fill_in", "post"), {"text": "x" * MEGABYTE})
    assert (response.status_code, b"larger than 1 MB" in response.content) == (413, True)


@pytest.mark.one_database
def test_an_import_is_at_most_170_megabytes(party):
    raw = json.dumps(document_of(party)).encode().ljust(3 * MEGABYTE)
    imported(party, raw)
    assert upload(party.gm, raw).status_code == 302

    def stating(length, url):
        token = {"Authorization": f"Token {party.gm.token}"}
        return party.gm.bot.generic("POST", url, b"{}", headers=token, CONTENT_LENGTH=str(length))

    assert "170 MB" in problem(stating(170 * MEGABYTE + 1, IMPORT), 413)["message"]
    assert stating(170 * MEGABYTE + 1, "/import/").status_code == 413
    assert stating(170 * MEGABYTE, "/import/").status_code == 403  # past the limit, and on to the CSRF check


@pytest.mark.one_database
def test_json_is_nested_at_most_32_deep(party):
    refused(party, {"type": "post", "text": nested(31)}, 400, "must be text")
    for depth in (32, 500):
        refused(party, {"type": "post", "text": nested(depth)}, 400, "more than 32 deep")
    assert party.send(party.gm, {"type": "post", "text": "[{" * 100}).status_code == 201

    document = document_of(party)
    params = document["log"][0]["events"][0]["params"]  # the sixth level
    params["extra"] = nested(26)
    imported(party, document)
    params["extra"] = nested(27)
    refused(party, document, 400, "more than 32 deep", IMPORT)


def test_a_roll_has_at_most_40_dice(scene):
    assert scene.send(scene.gm, {"type": "free_roll", "dice": "39d6 + d4"}).status_code == 201
    refused(scene, {"type": "free_roll", "dice": "40d6 + d4"}, 400, "at most 40 dice")
    refused(scene, {"type": "adjust", "character": scene.zip, "agility": 41}, 400, "40 or less")
    scene.do("adjust", character=scene.zip, agility=40)
    scene.do("add_condition", character=scene.zip, name="Inspired", dice=5)
    scene.do("keep", roll=scene.roll([1] * 40))
    assert scene.log()[0]["params"]["roll"]["faces"] == [1] * 40
    imported(scene, document_of(scene))


def fill_the_cast(game):
    """Returns the 500th character."""
    data = game.records()["character", game.lurker]
    keys = [f"extra{number}" for number in range(499 - len(game.state()["characters"]))]
    Record.objects.bulk_create(
        Record(campaign_id=game.id, kind="character", key=key, data=data | {"id": key}) for key in keys
    )
    return game.make("add_character", name="The last")


@both_games
def test_a_campaign_has_at_most_500_characters_besides_the_archived(game):
    last = fill_the_cast(game)
    refused(game, {"type": "add_character", "name": "One more"}, 422, "at most 500 characters")
    game.do("archive_character", character=last)
    game.do("add_character", name="One more")
    refused(game, {"type": "restore_character", "character": last}, 422, "at most 500 characters")


def test_a_campaign_that_an_undo_took_past_the_limit_is_imported_and_one_of_twice_the_size_is_not(fate):
    archiving = fate.do("archive_character", character=fill_the_cast(fate)).key
    fate.do("add_character", name="One more")
    fate.do("undo", entry=archiving)
    imported(fate, document := document_of(fate))
    document["records"] += [{"kind": "character", "data": {"id": f"more{each}", "name": "X"}} for each in range(500)]
    refused(fate, document, 422, "at most 500 characters", IMPORT)


@pytest.mark.one_database
@both_games
def test_a_holder_has_at_most_500_items(game):
    items = [{"name": f"Thing {number}"} for number in range(501)]
    new = {"name": "Hoarder"} | ({"square": B1} if game.system == "svalker" else {})
    refused(game, {"type": "add_character", **new, "items": items}, 400, "the limit is 500")
    hoarder = game.make("add_character", **new, items=items[:499])
    game.do("add_item", character=hoarder, name="The last")
    ways = [game.example("add_item") | {"character": hoarder}, game.example("hand_over") | {"to": hoarder}]
    if game.system == "svalker":
        ways += [game.example(kind) | {"character": hoarder} for kind in ("give_items", "pick_up")]
    else:
        ways += [game.example(kind) | {"character": hoarder} for kind in ("buy", "declare_detail")]
    for command in ways:
        refused(game, command, 422, "at most 500 different items")


def test_the_rate_is_counted_by_user_and_minute_over_pages_and_api_together(party, settings, monkeypatch):
    settings.RATE_LIMIT, post = 3, {"type": "post", "text": "Hello"}
    clock = SimpleNamespace(time=lambda: 6000 + 45)
    monkeypatch.setattr("campaign.accounts.rate_limit.time", clock)
    assert party.send(party.gm, post).status_code == 201
    assert party.press(party.gm, post).status_code == 302
    document_of(party)

    refused(party, post, 429, "Try again in 15 s")
    for response in (party.send(party.gm, post), party.press(party.gm, post), party.gm.get(party.url("export"))):
        assert (response.status_code, response["Retry-After"]) == (429, "15")
    assert party.press(party.gm, post, preview=1).status_code == 429
    assert party.gm.post(party.url("fill_in", "post"), {"text": "Hello", "preview": 1}).status_code == 200
    assert party.gm.open(party.url("log")).text.count("Hello") == len(party.log(q="hello")) == 2
    assert party.send(party.anna, post).status_code == 201
    clock.time = lambda: 6060
    assert [party.send(party.gm, post).status_code for _ in range(4)] == [201, 201, 201, 429]


UNSTORABLE_TEXTS = ["a\0b", "a\ud800b", "\udfff"]
HUGE_NUMBERS = [2**31, -(2**63) - 1, 10**400, 1e300]


@both_games
@pytest.mark.postgresql_differs
def test_what_a_database_cannot_hold_is_malformed_in_a_command(game):
    adjust = {"type": "adjust", "character": game.zip}
    bodies = [{"type": "end_turn", "turn": number} for number in HUGE_NUMBERS]
    bodies += [game.example("check") | {"difficulty": number} for number in HUGE_NUMBERS]
    for text in UNSTORABLE_TEXTS:
        bodies += [adjust | {field: text} for field in ("character", "name", "history", "story")]
        bodies += [adjust | {text: 1}, {"type": "post", "text": "Hello", "to": [text]}]
    before = stored()
    for body in bodies:
        problem(game.send(game.gm, body), 400)
        assert game.press(game.gm, body).status_code == 400
    assert stored() == before


@pytest.mark.postgresql_differs
def test_what_a_database_cannot_hold_is_malformed_in_a_query(party):
    texts = {"log": ("q", "character", "kind", "cursor"), "copy": ("event", "entry", "character")}
    for name, fields in texts.items():
        queries = [f"{field}=a%00b" for field in fields] + [f"turn={number}" for number in HUGE_NUMBERS]
        for query in queries:
            problem(party.gm.api("GET", f"{party.url(f'api:{name}')}?{query}"), 400)
            assert party.gm.get(f"{party.url(name)}?{query}").status_code == 400, query
        for field in fields:
            surrogate = f"{party.url(f'api:{name}')}?{field}=%ED%A0%80"
            assert "UTF-8" in problem(party.gm.api("GET", surrogate), 400)["message"]
    problem(party.gm.api("GET", party.url("api:state") + "?as=%00"), 400)


@pytest.mark.postgresql_differs
def test_what_a_database_cannot_hold_is_malformed_in_an_import(party):
    document = document_of(party)
    event, clock = document["log"][0]["events"][0], next(one for one in document["records"] if one["kind"] == "clock")
    texts = [(document["campaign"], "notes"), (document["seats"][0], "name"), (event["params"], "member")]
    numbers = [(event, "turn"), (event["params"], "member"), (clock["data"], "turn")]
    tries = [(*place, text) for place in texts for text in UNSTORABLE_TEXTS]
    tries += [(*place, number) for place in numbers for number in HUGE_NUMBERS]
    tries += [(event, "params", event["params"] | {text: 1}) for text in UNSTORABLE_TEXTS]
    tries += [(document["log"][0], "time", time) for time in ("0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59Z")]
    for holder, field, value in tries:
        good, holder[field] = holder[field], value
        refused(party, document, 400, "", IMPORT)
        holder[field] = good
    imported(party, document)


def test_all_who_come_by_the_public_link_share_one_rate(party, settings, monkeypatch):
    link = party.gm.api("PATCH", party.url("api:campaign"), {"public": True}).json()["public_url"]
    settings.RATE_LIMIT = 2
    monkeypatch.setattr("campaign.accounts.rate_limit.time", SimpleNamespace(time=lambda: 6000))
    assert [Person().get(f"{link}chronicle/").status_code for _ in range(3)] == [200, 200, 429]
    assert party.gm.get(party.url("chronicle")).status_code == 200
