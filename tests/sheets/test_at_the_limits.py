"""Pages and forms of a campaign that holds as much as it may."""

import pytest

from campaign.db import store
from campaign.models import Record
from rules.core.limits import MOST_LISTED
from rules.svalker.map.place import Square
from tests.support.party import problem

pytestmark = [pytest.mark.one_database, pytest.mark.slow]


def fill(party, kind, up_to):
    """With copies of a record that it has. Returns the last one's id."""
    records = Record.objects.filter(campaign=party.id, kind=kind)
    sample, keys = records.last().data, [f"copy{number:08}" for number in range(records.count(), up_to)]
    store.save(party.seat(party.gm).campaign, [(kind, key, sample | {"id": key, "name": key}) for key in keys])
    return keys[-1]


def test_a_fight_starts_from_a_full_bestiary(scene):
    scene.do("add_to_bestiary", name="Newt")
    beast = fill(scene, "beast", MOST_LISTED)
    assert scene.form("start_fight").send(**{f"in-{beast}": "1"}).status_code == 302
    assert scene.sheet(beast)["fighting"]


def test_items_are_given_from_a_full_catalogue(scene):
    scene.do("add_to_catalogue", name="Rope")
    item = fill(scene, "catalogue", MOST_LISTED)
    assert scene.form("give_items", character=scene.zip).send(items=item).status_code == 302
    assert item in scene.pack(scene.zip)


def test_a_conflict_starts_from_a_long_list_of_mobs(fate):
    mob = fill(fate, "mob", 300)
    assert fate.form("start_conflict").send(**{f"{mob}-in": "1"}).status_code == 302
    assert fate.sheet(mob)["mob"]


def test_a_conflict_has_twelve_zones_at_most(fate):
    start = {"type": "start_conflict", "fighters": [{"character": fate.zip}, {"character": fate.wolf}]}
    assert "zones" in problem(fate.send(fate.gm, start | {"zones": list("ABCDEFGHIJKLM")}), 400)["fields"]
    assert fate.send(fate.gm, start | {"zones": list("ABCDEFGHIJKL")}).status_code == 201


def test_the_table_lists_the_newest_of_the_archive_and_links_to_the_rest(fate):
    fate.do("archive_character", character=fate.lurker)
    newest = fill(fate, "archived", 30)
    table = fate.gm.open(fate.url("table"))
    assert len(table.all("button", "Bring back")) == 20
    assert newest in table.text
    assert len(table.follow("Show the whole archive").all("button", "Bring back")) == 30
    assert newest not in fate.anna.open(fate.url("table", archive="")).text


@pytest.mark.parametrize(("x", "y", "label"), [(1, 1, "B2"), (-1, -1, "ZZ99")])
def test_a_note_on_a_square_reads_no_other_square(party, monkeypatch, x, y, label):
    party.do("set_squares", squares=[{"x": x, "y": y} for x in range(-2, 3) for y in range(-2, 3)])
    read, validate = set(), Square.model_validate
    monkeypatch.setattr(Square, "model_validate", lambda data: read.add(data["id"]) or validate(data))
    assert party.form("edit_square", square=label).send(gm_notes="A trap").status_code == 302
    assert party.records()["square", f"{x},{y}"]["gm_notes"] == "A trap"
    party.do("undo")
    assert read == {f"{x},{y}"}
