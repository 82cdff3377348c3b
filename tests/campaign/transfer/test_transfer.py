"""A campaign goes out as one document, and comes back whole or not at all."""

import codecs
import io
import json
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from campaign.campaigns import lifecycle, members
from campaign.campaigns.create import create_sample
from campaign.db import pacing
from campaign.models import FORMAT, Campaign, Token, User
from campaign.transfer import exporting, importing
from tests.support.lived import IMPORT, LIVED, body_of, document_of, exported, imported, moved_to, seat_again, upload
from tests.support.pages import Page
from tests.support.party import PASSWORD, prebuilt, problem, stored

pytestmark = pytest.mark.slow

both_games = pytest.mark.parametrize("system", LIVED)


@pytest.fixture
def game(db, system):
    return prebuilt(LIVED[system])


def whole_log(party, person, **filters):
    events, url = [], party.url("api:log", **filters)
    while url:
        page = person.api("GET", url).json()
        events, url = events + page["results"], page["next"]
    return events


def all_that_is_read(party, person):
    looks = {name: party.read(name, by=person) for name in ("state", "dice")}
    looks |= {"health": party.read("health", party.zip, by=person), "log": whole_log(party, person)}
    articles = party.read("articles", by=person)["results"]
    looks["articles"] = [party.read("article", each["id"], by=person) for each in articles]
    uploads = party.seat(party.gm).campaign.uploads.order_by("key").values_list("key", flat=True)
    looks["uploads"] = [person.api("GET", party.url("api:upload", key)).content.hex() for key in uploads]
    looks = json.loads(json.dumps(looks).replace(party.id, "ID"))  # a text's links and pictures have it
    details = party.read("campaign", by=person)
    return looks | {name: details[name] for name in ("name", "language", "settings", "notes", "members")}


def finds(party, person, words):
    return [event["text"] for event in party.log(person, q=words)]


def invite_back(party, name, **fields):
    seat = next(seat["id"] for seat in party.read("campaign")["vacant_seats"] if seat["username"] == name)
    return party.gm.api("POST", party.url("api:invites"), {"seat": seat, **fields}).json()["code"]


def accept(person, code):
    return person.api("POST", f"/api/v1/invites/{code}/accept/")


@both_games
def test_a_round_trip_keeps_all_that_each_member_reads(game, monkeypatch):
    monkeypatch.setattr(exporting, "BATCH", 7)
    monkeypatch.setattr(pacing, "ROWS_AT_ONCE", 7)
    copy = imported(game, exported(game))
    assert copy.id != game.id
    assert exported(copy) == exported(game)
    assert copy.records() == game.records()

    seat_again(copy, game.anna, game.boris, game.spectator)
    for person in (game.gm, game.anna, game.boris):
        assert all_that_is_read(copy, person) == all_that_is_read(game, person)
    everyone = (game.gm, game.anna, game.boris)
    for words, readers in {"ЕЖ": 3, "marmot": 2, "walrus": 1, "cursed": 1, "typo": 3, "tpyo": 0}.items():
        assert [person for person in everyone if finds(copy, person, words)] == list(everyone[:readers]), words
    assert copy.log(q="typo")[0]["edited"]
    assert copy.log(q="mistake")[-1]["undone"]
    assert [("changeling" in str(copy.state(person))) for person in everyone] == [True, False, False]


@both_games
def test_through_the_pages_a_waiting_roll_comes_back_and_is_played_on(game):
    link = game.gm.open(game.url("settings")).links("Download an export")[0]
    response = game.gm.get(link)
    assert response["Content-Disposition"].startswith('attachment; filename="The Gully ')
    settings = game.gm.open(upload(game.gm, body_of(response)).url)
    copy = moved_to(game, Campaign.objects.exclude(id=game.id).get().id)
    assert "Invite the players back" in settings.text

    settings.press("Invite back")
    game.anna.open(copy.read("invites")["results"][0]["url"]).press("Join")
    assert copy.records() == game.records()
    for each in (game, copy):
        each.do("keep", by=game.anna, roll=game.waiting)
    assert copy.state()["open_rolls"] == []
    assert copy.records() == game.records()


@pytest.mark.one_database
@both_games
def test_the_sample_game_makes_the_round_trip(party, system):
    sample = moved_to(party, create_sample(party.gm.user, system).id)
    raw = exported(sample)
    assert exported(imported(sample, raw)) == raw


def test_an_export_has_nothing_that_opens_a_door_or_reaches_a_person(game):
    User.objects.update(email="somebody@example.org")
    members.publish(game.seat(game.gm), public=True)
    game.send(game.gm, {"type": "post", "text": "Hello"}, key="my-own-key")
    private = [PASSWORD, game.gm.token, game.invite().code, Campaign.objects.get().public_code, "example.org"]
    private += [*User.objects.values_list("password", flat=True), *Token.objects.values_list("digest", flat=True)]
    text = exported(game).decode()
    assert "marmot" in text
    assert [each for each in [*private, "my-own-key", game.id] if each in text] == []
    details = (copy := imported(game, text.encode())).read("campaign")
    assert (details["public_url"], copy.read("invites")["results"]) == (None, [])


@pytest.mark.parametrize("importer", ["stranger", "anna"])
def test_an_import_seats_nobody_but_its_importer(game, importer):
    copy = imported(game, exported(game), gm := getattr(game, importer))
    details = copy.read("campaign")
    assert [(seat["username"], seat["role"]) for seat in details["members"]] == [(gm.name, "gm")]
    assert [seat["username"] for seat in details["vacant_seats"]] == ["greta", "anna", "boris", "sam"]
    for person in (game.gm, game.boris):
        problem(person.api("GET", copy.url("api:state")), 404)
    assert "boris" not in str(copy.state())


@both_games
def test_an_invite_to_a_seat_gives_its_characters_and_whispers_once(game):
    copy = imported(game, exported(game))
    code, spare = invite_back(copy, "anna"), invite_back(copy, "anna")
    problem(accept(game.gm, code), 422, "already_seated")
    assert accept(game.stranger, code).json()["role"] == "player"
    assert copy.sheet(game.zip, game.stranger)["mine"]
    assert finds(copy, game.stranger, "marmot")
    for used in (code, spare):
        problem(accept(game.anna, used), 404)
    problem(game.gm.api("POST", copy.url("api:invites"), {"seat": copy.seat(game.stranger).key}), 404)

    accept(game.anna, copy.invite().code)
    assert not copy.sheet(game.zip, game.anna)["mine"]
    assert not finds(copy, game.anna, "marmot")
    assert accept(game.spectator, invite_back(copy, "sam")).json()["role"] == "spectator"


def test_undo_stops_at_the_import(game):
    copy = imported(game, exported(game))
    copy.do("set_weather", temperature=-2)
    copy.do("undo")
    problem(copy.send(game.gm, {"type": "undo"}), 422, "nothing_to_undo")
    problem(copy.send(game.gm, {"type": "undo", "entry": game.log()[0]["entry"]}), 422, "not_undoable")
    assert copy.records() == game.records()


@pytest.mark.parametrize("fault", ["seat", "id"])
def test_a_fault_in_the_last_entry_leaves_nothing(game, monkeypatch, fault):
    monkeypatch.setattr(pacing, "ROWS_AT_ONCE", 7)
    document, before = document_of(game), stored()
    document["log"][-1][fault] = document["log"][0]["id"]
    problem(game.gm.api("POST", IMPORT, document), 400, "damaged_file")
    assert stored() == before


def test_an_import_that_was_cut_short_is_never_seen_and_is_swept_up(game, monkeypatch):
    def fail(*_arguments):
        raise OperationalError

    raw = exported(game)
    with monkeypatch.context() as patch:
        patch.setattr(importing.Import, "finish", fail)
        patch.setattr(lifecycle, "purge", fail)
        with pytest.raises(OperationalError):
            importing.import_campaign(game.stranger.user, io.BytesIO(raw))
    assert game.stranger.api("GET", "/api/v1/campaigns/").json() == {"results": []}
    first = imported(game, raw)
    assert Campaign.objects.count() == 3  # it might still be under way
    Campaign.objects.exclude(unfinished=None).update(unfinished=timezone.now() - timedelta(hours=2))
    second = imported(game, raw)
    assert set(Campaign.objects.values_list("id", flat=True)) == {game.id, first.id, second.id}


@pytest.mark.one_database
def test_a_file_that_does_not_open_says_why(game):
    raw, document, before = exported(game), document_of(game), stored()

    def changed(**parts):
        return json.dumps(document | parts).encode()

    newer_game = changed(campaign=document["campaign"] | {"system": "chess"})
    foreign = [b"hello", b"[]", b'{"name": "x"}', b"\x89PNG\r\n\x1a\n", b"<!doctype html>", changed(format="other")]
    for files, code, words in [
        ([b"", raw[:-3], raw[: raw.index("Ё".encode()) + 1], raw.decode().encode("utf-16")[:-9]], "cut_off", "cut off"),
        (foreign, "foreign", "not a campaign exported from Turnkeeper"),
        ([changed(version=FORMAT + 1, novelty=1), newer_game], "newer", "newer Turnkeeper"),
        ([raw.replace(b'"seats":', b'"seats"'), raw + raw], "damaged", "not valid JSON"),
        ([changed(version="1")], "damaged", "“version”"),
        ([changed(log="")], "damaged", "“log”"),
        ([changed(records=[{"kind": "clock", "data": {"turn": "x"}}])], "damaged", "“records.0.turn”"),
    ]:
        for file in files:
            assert words in problem(game.gm.api("POST", IMPORT, file), 400, f"{code}_file")["message"]
        page = Page(game.gm, upload(game.gm, files[-1]))
        assert (page.status, words in page.text) == (400, True)
    for length in range(1, len(raw) - 1, len(raw) // 100):
        problem(game.gm.api("POST", IMPORT, raw[:length]), 400, "cut_off_file")
    assert "Choose the exported file" in Page(game.gm, game.gm.post("/import/")).text
    assert stored() == before


RESAVED = {
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be without a bom": lambda text: text.encode("utf-16-be"),
    "keys reordered, indented and escaped": lambda text: json.dumps(
        json.loads(text), sort_keys=True, indent=2
    ).encode(),
}


@pytest.mark.one_database
@pytest.mark.parametrize("system", ["fate"])
@pytest.mark.parametrize("how", RESAVED)
def test_a_file_that_an_editor_has_saved_again_opens_the_same(game, how):
    raw = exported(game)
    assert document_of(imported(game, RESAVED[how](raw.decode()))) == json.loads(raw)
