"""S25: a disguise hides a name only with a number of successes to see through it."""

import json

import pytest

from rules.svalker.day.craft import AddRecipe
from rules.svalker.fight.bestiary import AddToBestiary
from rules.svalker.handouts import EditItem
from rules.svalker.items.catalogue import AddToCatalogue
from tests.support.svalker.table import ANNA, RELIC, TOOTH, Table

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
