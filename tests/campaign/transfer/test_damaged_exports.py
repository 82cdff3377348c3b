"""A file with one value deleted or replaced is refused whole, or else makes a campaign that can be read."""

import json
import random

import pytest

from campaign.models import Campaign
from tests.support.lived import IMPORT, LIVED, document_of, moved_to, seat_again
from tests.support.party import NOTHING, prebuilt, problem, rolled_back

pytestmark = pytest.mark.bad_input

GONE = object()
VALUES = [GONE, GONE, None, True, 0, -1, 2**31 - 1, 1.5, "", NOTHING, "x" * 200, [], [None], {}, {"a": 1}]
TRIES = 60  # for each game
OWN_PAGES = {"svalker": ["map", "fight"], "fate": ["conflict"]}


def paths(value, path=()):
    parts = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, part in parts:
        yield (*path, key)
        yield from paths(part, (*path, key))


def places(document):
    """One path of each shape, so that many events or squares of one kind do not crowd out the rest."""
    found = {}
    for path in paths(document):
        kind = None
        if path[0] == "records" and len(path) > 2:
            kind = document["records"][path[1]]["kind"]
        elif path[0] == "log" and len(path) > 5:
            kind = document["log"][path[1]]["events"][path[3]]["code"]
        found.setdefault((kind, *(step for step in path if isinstance(step, str)), len(path)), path)
    return list(found.values())


def damaged(document, path, value):
    """Of the log, only the entry that is damaged stays: it is then on every page."""
    copy = holder = json.loads(json.dumps(document))
    in_entry = path[0] == "log" and len(path) > 1
    copy["log"] = [copy["log"][path[1]]] if in_entry else []
    *way, last = ("log", 0, *path[2:]) if in_entry else path
    for step in way:
        holder = holder[step]
    if value is GONE:
        del holder[last]
    else:
        holder[last] = value
    return copy


def look_around(game, *, at_the_log):
    seat_again(game, game.anna)
    if at_the_log:
        looks = [(game.gm, game.url(name)) for name in ("log", "charts", "chronicle")]
        looks += [(game.gm, game.url("copy", turn=2)), (game.anna, game.url("log"))]
    else:
        looks = [(game.gm, game.url(name)) for name in ("table", "settings", *OWN_PAGES[game.system])]
        looks += [(game.anna, url) for url in ("/", game.url("sheet", game.zip))]
    for person, url in looks:
        response = person.get(url)
        assert response.status_code in (200, 404), url
        response.getvalue()


def is_accepted(game, document, path, value):
    with rolled_back():
        response = game.gm.api("POST", IMPORT, damaged(document, path, value))
        if response.status_code != 201:
            assert problem(response, 400)["code"] in ("damaged_file", "foreign_file", "newer_file")
            assert Campaign.objects.count() == 1
            return False
        look_around(moved_to(game, response.json()["id"]), at_the_log=path[0] == "log")
        return True


@pytest.mark.one_database
@pytest.mark.parametrize(
    ("system", "kind", "field", "value"),
    [
        ("svalker", "clock", "turn", 0),
        ("svalker", "square", "x", 10**9),
        ("svalker", "character", "agility", 10**9),
        ("svalker", "character", "name", ""),
        ("svalker", "roll", "turn", -1),
        ("svalker", "archived", "id", "a:b"),
        ("svalker", "day_ends", "health", {"somebody": {"hp": None}}),
        ("svalker", "post", "name", None),
        ("fate", "conflict", "zones", ["Street"]),
    ],
)
def test_a_value_that_would_break_or_stall_a_page_is_refused(db, system, kind, field, value):
    game = prebuilt(LIVED[system])
    document = document_of(game)
    parts = [(record["kind"], record["data"]) for record in document["records"]]
    parts += [(event["code"], event.get("params")) for entry in document["log"] for event in entry["events"]]
    next(part for its_kind, part in parts if its_kind == kind)[field] = value
    problem(game.gm.api("POST", IMPORT, document), 400, "damaged_file")


@pytest.mark.parametrize("system", LIVED)
def test_no_damage_brings_down_the_import_or_the_pages(db, system):
    game, chance, outcomes = prebuilt(LIVED[system]), random.Random(7), set()
    document = document_of(game)
    for path in chance.sample(places(document), TRIES):
        value = chance.choice(VALUES)
        try:
            outcomes.add(is_accepted(game, document, path, value))
        except Exception as error:
            error.add_note(f"{path} = {'(deleted)' if value is GONE else value}")
            raise
    assert outcomes == {True, False}
