"""What any released version wrote must open, read and play on. `python -m tests.fixtures.make` adds a version."""

import json
import re
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from campaign.games.registry import GAMES
from campaign.models import FORMAT
from tests.fixtures.make import FOLDER, IN_THE_CELLAR, SECRET, WHISPER, token_of
from tests.support.hosting.games import CAMPAIGNS, IMPORT, Game, expect
from tests.support.hosting.seed import QUICK
from tests.support.hosting.server import Server
from tests.support.party import PASSWORD


def fixtures(pattern):
    files = sorted(FOLDER.glob(f"format-*/{pattern}"))
    return pytest.mark.parametrize("file", files, ids=[str(file.relative_to(FOLDER)) for file in files])


def whole_log(game, name="Gleb", language="en"):
    reader, events, url = game.server.user(name), [], game.path + "log/"
    while url:
        path = urlsplit(url)._replace(scheme="", netloc="").geturl()
        page = expect(reader.request("GET", path, headers={"Accept-Language": language})).json
        events, url = events + page["results"], page["next"]
    return events


def assert_it_reads(game, browser, events):
    logs = {language: whole_log(game, language=language) for language in ("en", "ru")}
    assert len(logs["en"]) == len(logs["ru"]) == events
    for english, russian in zip(*logs.values(), strict=True):
        assert english["text"]
        assert english["html"] or re.search("[а-я]", russian["text"])
        assert english["html"] or english["text"] != russian["text"]
    for language in logs:
        for page in "", "log/", "chronicle/?secrets":
            reply = browser.request("GET", game.page + page, headers={"Accept-Language": language})
            assert f'lang="{language}"' in expect(reply).text


def assert_it_keeps_secrets(game, file):
    seen = {
        name: json.dumps([whole_log(game, name), expect(game.server.user(name).get(game.path + "state/")).json])
        for name in ("Gleb", "Anna", "Boris")
    }
    assert [name for name in seen if WHISPER in seen[name]] == ["Gleb", "Anna"]
    assert [name for name in seen if SECRET in seen[name]] == ["Gleb"]
    if file.parent.name == "format-1":
        assert [room["kind"] for room in game.read("rooms")["results"]] == ["scene", "talk"]
        old = [event for event in whole_log(game) if event["code"] != "member_joins"]  # an import is joined anew
        assert {thing["room"] for thing in (*old, *game.read("state")["characters"])} == {"first"}
    else:
        assert [name for name in seen if IN_THE_CELLAR in seen[name]] == ["Gleb", "Boris"]


def assert_it_plays_on(game, *, in_a_fight):
    state = game.read("state")
    fight = "fight" if "fight" in state else "conflict"
    if in_a_fight:
        assert state[fight]
        assert state["open_rolls"]
    while rolls := game.read("state")["open_rolls"]:
        game.do("keep", roll=rolls[0]["id"])
    if game.read("state")[fight]:
        game.do(f"end_{fight}")
    game.do("end_turn")
    assert game.read("state")["turn"] == state["turn"] + 1


def with_a_text_undone(code, params, gm_params):
    """In place of the condition that the scenes add and undo, a sheet's texts as format 1 logged them."""
    changes = [{"field": "history", "new": "A changeling"}, {"field": "name", "old": "Zap", "new": "Zip"}]
    adjustment = {"name": "Zip", "changes": changes}
    if code == "add_condition" and params["condition"]["name"] == "Wet":
        return "adjust", adjustment, {}
    if code == "undo":
        quote = {"code": "adjust", "params": adjustment}
        return code, {"quote": params["quote"] | quote}, {"quote": quote}
    return code, params, gm_params


def assert_old_texts_are_the_gms(game):
    gms, annas = (json.dumps(whole_log(game, name)) for name in ("Gleb", "Anna"))
    assert (gms.count("A changeling"), annas.count("A changeling"), "Zap" in annas) == (2, 0, True)
    if "conflict" in game.read("state"):
        assert ("Never backs down" in gms, "Never backs down" in annas) == (True, False)
        found = [game.server.user(name).get(game.path + "log/?q=never").json["results"] for name in ("Gleb", "Anna")]
        assert list(map(len, found)) == [1, 0]
    assert expect(game.gm.get(game.path + "export/")).json["version"] == FORMAT


def seat_again(game, *names):
    seats = {seat["username"]: seat["id"] for seat in game.gm.get(game.path).json["vacant_seats"]}
    for name in names:
        code = expect(game.gm.post(game.path + "invites/", {"seat": seats[name.lower()]}), 201).json["code"]
        expect(game.server.user(name).post(f"/api/v1/invites/{code}/accept/", {}))


@contextmanager
def server_of(file, folder):
    """Not yet started."""
    (folder / "data").mkdir()
    with Server(folder, **QUICK) as server:
        server.tokens = {"Gleb": token_of("greta"), "Anna": token_of("anna"), "Boris": token_of("boris")}
        with server.database() as database:
            database.executescript(file.read_text("utf-8"))
        yield server


def test_this_version_has_its_fixtures():
    names = {file.name for file in (FOLDER / f"format-{FORMAT}").iterdir()}
    assert names >= {"database.sql", *(f"{system}.json" for system in GAMES)}


@fixtures("*.json")
def test_an_export_opens_reads_and_plays_on(shared_server, file):
    server, browser = shared_server, shared_server.visitor()
    game = Game(server, expect(server.user("Gleb").request("POST", IMPORT, file.read_bytes()), 201).json["id"])
    expect(browser.log_in("Gleb"), 302)
    log = json.loads(file.read_bytes())["log"]
    assert_it_reads(game, browser, sum(event["code"] != "health" for entry in log for event in entry["events"]))

    if scene := "sample" not in file.name:
        seat_again(game, "Anna", "Boris")
        assert_it_keeps_secrets(game, file)
    assert_it_plays_on(game, in_a_fight=scene)


@fixtures("database.sql")
def test_a_database_is_migrated_reads_and_plays_on(tmp_path, file):
    with server_of(file, tmp_path) as server:
        events = dict(server.sql("SELECT campaign_id, count(*) FROM campaign_event WHERE code != 'health' GROUP BY 1"))
        browser = server.start().visitor()
        expect(browser.log_in("greta", PASSWORD), 302)

        scenes = {campaign["id"] for campaign in server.user("Anna").get(CAMPAIGNS).json["results"]}
        assert len(scenes) >= 2
        for key, count in events.items():
            game = Game(server, key)
            assert_it_reads(game, browser, count)
            if key in scenes:
                assert_it_keeps_secrets(game, file)
            assert_it_plays_on(game, in_a_fight=key in scenes)


@pytest.mark.parametrize("system", GAMES)
def test_the_sheet_texts_in_an_export_of_format_1_become_the_gms(shared_server, system):
    document = json.loads((FOLDER / "format-1" / f"{system}.json").read_bytes())
    for event in (event for entry in document["log"] for event in entry["events"]):
        old = event["code"], event.get("params", {}), event.get("gm_params", {})
        event["code"], event["params"], event["gm_params"] = with_a_text_undone(*old)
    game = Game(shared_server, expect(shared_server.user("Gleb").post(IMPORT, document), 201).json["id"])
    seat_again(game, "Anna")
    assert_old_texts_are_the_gms(game)


def test_the_wounds_of_fates_enemies_in_an_export_of_format_1_become_the_gms(shared_server):
    document = json.loads((FOLDER / "format-1" / "fate.json").read_bytes())
    ids = {record["data"].get("name"): record["data"]["id"] for record in document["records"]}
    last = document["log"][-1]["events"]
    for number, (name, wound) in enumerate({"Wolf": "Split paw", "Zip": "Torn ear"}.items()):
        params = {"name": name, "harm": "physical", "stress": 1, "consequences": [["mild", wound]]}
        event = {"id": f"absorb{number}", "code": "absorb", "character": ids[name], "audience": "everyone"}
        last.append(last[0] | event | {"params": params, "gm_params": {}})
    game = Game(shared_server, expect(shared_server.user("Gleb").post(IMPORT, document), 201).json["id"])
    seat_again(game, "Anna")
    gms, annas = (json.dumps(whole_log(game, name)) for name in ("Gleb", "Anna"))
    assert [wound in log for log in (gms, annas) for wound in ("Split paw", "Torn ear")] == [True, True, False, True]


def test_a_database_of_format_1_hides_its_sheet_texts_and_promises_no_mail_without_an_address(tmp_path):
    with server_of(FOLDER / "format-1" / "database.sql", tmp_path) as server:
        with server.database() as database:
            database.execute("UPDATE campaign_membership SET wants_mail = 1")
            for key, code, *old in database.execute(
                "SELECT id, code, params, gm_params FROM campaign_event"
            ).fetchall():
                new_code, *new = with_a_text_undone(code, *map(json.loads, old))
                change = "UPDATE campaign_event SET code = ?, params = ?, gm_params = ? WHERE id = ?"
                database.execute(change, [new_code, *map(json.dumps, new), key])
        scenes = server.start().user("Anna").get(CAMPAIGNS).json["results"]
        assert len(scenes) == 2
        for game in (Game(server, scene["id"]) for scene in scenes):
            assert_old_texts_are_the_gms(game)
            assert not game.gm.get(game.path).json["mail"]
            game.do("undo")


def test_an_upgrade_that_stopped_after_its_migrations_finds_no_secret_and_is_finished_by_the_next_start(tmp_path):
    with server_of(FOLDER / "format-1" / "database.sql", tmp_path) as server:
        secrets = "SELECT count(*) FROM campaign_searchtext WHERE public LIKE '%never backs down%'"
        assert server.sql(secrets) == [(1,)]
        assert server.run("migrate").returncode == 0
        assert server.sql(secrets) == [(0,)]
        scenes = [Game(server, scene["id"]) for scene in server.start().user("Anna").get(CAMPAIGNS).json["results"]]
        assert sum(len(game.gm.get(game.path + "log/?q=never+backs").json["results"]) for game in scenes) == 1
        assert server.sql(secrets) == [(0,)]
