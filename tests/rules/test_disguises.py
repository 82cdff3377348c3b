"""S25: a disguise hides a name only with a number of successes to see through it."""

import json

import pytest

from rules.svalker.catalogue import AddToCatalogue, GiveItems
from rules.svalker.craft import AddRecipe
from rules.svalker.explore import Identify, Search
from rules.svalker.fight.bestiary import AddToBestiary
from rules.svalker.fight.muster import StartFight
from rules.svalker.furnishing import AddFind
from rules.svalker.gm import EditItem
from tests.rules.table import ANNA, RELIC, TOOTH, Table

MASKED = {"name": "Ray gun", "unknown_name": "Odd tube"}
DESCRIBING = [
    command.model_fields["type"].default
    for command in Table.system.commands
    if "unknown_name" in json.dumps(command.model_json_schema())
]


@pytest.mark.parametrize("kind", DESCRIBING)
def test_every_command_that_describes_an_item_asks_for_the_number(table, kind):
    table.draw(".")
    zip_ = table.svalker(items=[TOOTH])
    listed = table.play(AddToCatalogue(name="Lamp")).created
    recipe = table.play(AddRecipe(name="Lamp", item=TOOTH)).created
    beast = table.play(AddToBestiary(name="Rat")).created
    fields = {
        "add_character": {"name": "Blob", "items": [MASKED]},
        "add_item": {"character": zip_.id, **MASKED},
        "edit_item": {"character": zip_.id, "item": zip_.items[0].id, **MASKED},
        "add_to_catalogue": MASKED,
        "edit_catalogue": {"item": listed, **MASKED},
        "add_find": {"square": (0, 0), "needs": 0, "item": MASKED},
        "set_squares": {"squares": [{"x": 0, "y": 0, "finds": [{"needs": 1, "item": MASKED}]}]},
        "add_recipe": {"name": "Tinker", "item": MASKED},
        "edit_recipe": {"recipe": recipe, "name": "Tinker", "item": MASKED},
        "add_to_bestiary": {"name": "Toad", "items": [MASKED]},
        "edit_bestiary": {"beast": beast, "name": "Toad", "items": [MASKED]},
    }[kind]
    refusal = table.refused(table.command({"type": kind, **fields}))
    assert (refusal.code, refusal.field) == ("disguise_without_number", "identify_needs")


def test_a_mystery_takes_a_new_disguise_and_is_revealed_by_losing_its_number(table):
    zip_ = table.svalker(items=[RELIC])
    gun = {"character": zip_.id, "item": zip_.item("Ray gun")}
    table.play(EditItem(**gun, unknown_name="Pipe"))
    assert table.sheet(zip_, ANNA).items[0].name == "Pipe"
    table.play(EditItem(**gun, identify_needs=None))
    assert (table.sheet(zip_, ANNA).items[0].name, zip_.items[0].unknown_name) == ("Ray gun", "")


def lose_the_numbers(table):
    """As release 0.1.0 could save them."""
    saved = json.dumps(table.memory.kinds)
    assert '"identify_needs": 3' in saved
    table.memory.kinds = json.loads(saved.replace('"identify_needs": 3', '"identify_needs": null'))


def test_a_saved_disguise_without_a_number_holds_until_one_success(table):
    table.draw(".?")
    zip_, thief = table.svalker(square=(0, 0), strength=9), table.enemy(square=(0, 0), met=True, items=[RELIC])
    table.play(AddFind(square=(0, 0), needs=1, item=RELIC))
    table.play(AddFind(square=(1, 0), needs=0, item=RELIC))
    table.play(AddRecipe(name="Tinker", item=RELIC))
    listed = table.play(AddToCatalogue(**RELIC)).created
    beast = table.play(AddToBestiary(name="Toad", items=[RELIC])).created
    lose_the_numbers(table)

    table.play(Search(character=zip_.id), [6, 1, 1])
    table.paint(1, 0, open=True)
    table.play(GiveItems(character=zip_.id, items=[{"item": listed}]))
    table.adjust(thief, status="dead")
    table.play(StartFight(fighters=[{"character": zip_.id}], enemies=[{"beast": beast}]))
    table.adjust(table.view().characters[-1], status="dead")
    assert [len(table.square(x, 0, ANNA).items) for x in (0, 1)] == [3, 1]
    assert "Ray gun" not in table.known_to(ANNA)
    table.play(Identify(character=zip_.id, item=zip_.item("Ray gun")), [6, 1, 1])
    assert table.sheet(zip_, ANNA).items[0].name == "Ray gun"


def test_what_the_party_already_knows_by_its_true_name_stays_usable(table):
    zip_ = table.svalker(items=[RELIC])
    lose_the_numbers(table)
    table.play(EditItem(character=zip_.id, item=zip_.item("Ray gun"), equipped=True))
    assert zip_.items[0].equipped
