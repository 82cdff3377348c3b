"""An import reads its file a part at a time, says how far it is, and leaves nothing when it fails."""

import io
import json
import tracemalloc
from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.db import pacing
from campaign.models import Campaign
from campaign.transfer import importing, parsing
from campaign.transfer.opening import Document
from rules.core.refusals import Invalid
from tests.support.lived import IMPORT, LIVED, document_of, exported, imported
from tests.support.party import prebuilt, problem, stored

pytestmark = pytest.mark.slow

both_games = pytest.mark.parametrize("system", LIVED)
MEGABYTE = 1024 * 1024


@pytest.fixture
def system():
    return "fate"


@pytest.fixture
def game(db, system):
    return prebuilt(LIVED[system])


def message(game, raw, code="damaged_file"):
    return problem(game.gm.api("POST", IMPORT, raw), 400, code)["message"]


def note_in(raw):
    parser = parsing.Parser(io.BytesIO(raw))
    return {key: parser.part(10).value for key in parser.keys()}["note"]  # noqa: SIM118


@pytest.mark.parametrize("chunk", range(3, 16))
def test_escapes_are_read_rightly_wherever_a_chunk_ends(monkeypatch, chunk):
    monkeypatch.setattr(parsing, "CHUNK", chunk)
    for text in ("😀😀", "\\ud800", "\\\\ud83d!", "ё\\😀"):
        for raw in (
            json.dumps({"note": text}).encode(),
            json.dumps({"note": text}, ensure_ascii=False).encode("utf-16"),
        ):
            assert note_in(raw) == text
    for text in ("\ud800", "\ud800A", "\ud800ё", "\\\ud800", "\ud800\ud800", "\udc00", "😀\udc00"):
        with pytest.raises(Invalid) as refused:
            note_in(json.dumps({"note": text}).encode())
        assert (refused.value.code, refused.value.case) == ("damaged_file", "text"), ascii(text)


@pytest.mark.one_database
def test_damage_is_reported_at_its_place(game):
    raw = exported(game)
    lines = raw.split(b"\n")
    third = lines.index(b'"log":[') + 3
    for damage, words in [(b'"time"', "not valid JSON"), ('"ёж":1,"time":'.encode("cp1251"), "not Unicode")]:
        damaged = [*lines[:third], lines[third].replace(b'"time":', damage), *lines[third + 1 :]]
        assert all(each in message(game, b"\r\n".join(damaged)) for each in (words, f"line {third + 1},", "“log.2”"))
    assert "not valid JSON" in message(game, raw + b'"more')
    assert "“log”" in message(game, raw.rstrip()[:-1] + b',"log":[]}')
    assert "“novelty”" in message(game, raw.rstrip()[:-1] + b',"novelty":[]}')
    document = document_of(game)
    document["records"].insert(3, document["records"][1])
    assert "“records.3”" in message(game, document)


@pytest.mark.one_database
def test_numbers_are_kept_as_they_are_or_refused(game):
    document = document_of(game)
    document["log"][0]["events"][0].setdefault("params", {})["extra"] = [1.5, 2.0, -3, "here"]
    kept = document_of(imported(game, document))["log"][0]["events"][0]["params"]["extra"]
    assert json.dumps(kept) == '[1.5, 2.0, -3, "here"]'
    for number in ("1e999", "9" * 5000, "-2147483648.5"):
        message(game, json.dumps(document).replace('"here"', number).encode(), "unstorable")
    message(game, json.dumps(document).replace('"here"', "NaN").encode())


@pytest.mark.one_database
@pytest.mark.parametrize(
    "bulk",
    [lambda: "x" * 40 * MEGABYTE, lambda: ["x" * 100_000] * 400, lambda: [0] * 300_000],
    ids=["one text", "many texts", "many values"],
)
def test_one_huge_value_is_refused_without_being_held(game, bulk):
    document = document_of(game)
    document["records"][1]["data"]["extra"] = bulk()
    file = io.BytesIO(json.dumps(document).encode())
    tracemalloc.start()
    try:
        with pytest.raises(Invalid) as refused:
            list(Document(file).parts("records"))
        assert tracemalloc.get_traced_memory()[1] < 20 * MEGABYTE
    finally:
        tracemalloc.stop()
    assert (refused.value.case, refused.value.params["place"]) == ("size", "records.1")


@both_games
def test_a_game_too_large_to_look_at_whole_is_judged_in_slices(game, monkeypatch):
    monkeypatch.setattr(pacing, "ROWS_AT_ONCE", 1)
    monkeypatch.setattr(importing, "SLICE", 1)
    document = document_of(game) | {"log": []}
    assert imported(game, document).records() == game.records()
    next(each for each in reversed(document["records"]) if each["kind"] == "character")["data"]["name"] = ""
    assert "“records”" in message(game, document)


@pytest.mark.parametrize("system", ["svalker"])
def test_a_map_is_measured_across_slices(game, monkeypatch):
    monkeypatch.setattr(pacing, "ROWS_AT_ONCE", 1)
    monkeypatch.setattr(importing, "SLICE", 1)
    document = document_of(game)
    square = next(each["data"] for each in document["records"] if each["kind"] == "square")
    document["records"].append({"kind": "square", "data": square | {"id": "70,0", "x": 70, "y": 0}})
    assert "“records”" in message(game, document)


def test_its_importer_alone_sees_how_far_it_is(game, monkeypatch):
    monkeypatch.setattr(pacing, "ROWS_AT_ONCE", 30)
    raw, seen, name = exported(game), [], game.read("campaign")["name"]

    def look(percent):
        seen.append(percent)
        assert game.stranger.api("GET", IMPORT).json() == {"results": [{"name": name, "percent": percent}]}
        assert game.stranger.api("GET", "/api/v1/campaigns/").json() == {"results": []}
        assert game.gm.api("GET", IMPORT).json() == {"results": []}
        for url in ("/", "/import/"):
            assert f"Importing “{name}”: {percent}%" in game.stranger.open(url).text

    importing.import_campaign(game.stranger.user, io.BytesIO(raw), look)
    assert seen == sorted(seen)
    assert seen[0] == 0 < seen[len(seen) // 2] < 90 < seen[-1] < 100
    assert game.stranger.api("GET", IMPORT).json() == {"results": []}


def test_an_import_whose_server_was_killed_is_not_shown_as_running(game):
    Campaign.objects.update(importer=game.stranger.user, unfinished=timezone.now() - timedelta(minutes=5))
    assert game.stranger.api("GET", IMPORT).json() == {"results": []}


@pytest.mark.parametrize("failure", [MemoryError, KeyboardInterrupt])
def test_any_failure_leaves_nothing(game, failure):
    def fail(percent):
        if percent > 90:
            raise failure

    raw, before = exported(game), stored()
    with pytest.raises(failure):
        importing.import_campaign(game.stranger.user, io.BytesIO(raw), fail)
    assert stored() == before
