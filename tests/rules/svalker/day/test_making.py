"""Building (S27), and the GM's own actions (S14)."""

import pytest
from pydantic import ValidationError

from rules.svalker.day.craft import AddRecipe, Build, EditRecipe, RemoveRecipe
from rules.svalker.day.own_actions import AddAction, EditAction, Perform, RemoveAction
from rules.svalker.map.square_contents import AddBuilding
from tests.support.svalker.table import ANNA, BORIS, RELIC, TOOTH

WOOD = {"name": "Wood", "kind": "resource", "quantity": 3}
FIRE = {"name": "Fire", "resources": {"Wood": 2}, "building": {"name": "Fire", "warmth": 1}}
SPEAR = {"name": "Spear", "actions": 3, "resources": {"wood": 1}, "item": TOOTH | {"name": "Spear"}}


@pytest.fixture
def zip_(table):
    table.draw("..")
    return table.svalker(square=(0, 0), items=[WOOD])


def recipe(table, fields):
    return table.play(AddRecipe(**fields)).created


def test_a_building_stands_where_it_was_built_and_warms_that_square(table, zip_):
    far = table.svalker("Blob", square=(1, 0))
    for x in (0, 1):
        table.paint(x, 0, temperature=-1)
    table.play(Build(character=zip_.id, recipe=recipe(table, FIRE)), by=ANNA)
    assert [[built.name for built in square.buildings] for square in table.view(ANNA).squares] == [["Fire"], []]
    assert (table.pack(zip_), zip_.actions_left, zip_.fatigue, zip_.cold, far.cold) == ({"Wood": 1}, 2, 1, 0, -1)


def test_the_first_builder_pays_and_the_last_gets_the_item(table, zip_):
    blob, spear = table.svalker("Blob", player="boris", square=(0, 0)), recipe(table, SPEAR)
    for done in (1, 2):
        table.play(Build(character=zip_.id, recipe=spear), by=ANNA)
        assert ([work.done for work in table.square(0, 0, BORIS).works], table.pack(zip_)) == ([done], {"Wood": 2})
    table.play(Build(character=blob.id, recipe=spear), by=BORIS)
    assert (table.pack(blob), table.pack(zip_), table.square(0, 0).works) == ({"Spear": 1}, {"Wood": 2}, [])
    assert table.refusal(Build(character=blob.id, recipe=spear)) == "missing_resources"


def test_work_cannot_be_joined_from_another_square(table, zip_):
    far, spear = table.svalker("Blob", square=(1, 0)), recipe(table, SPEAR)
    table.play(Build(character=zip_.id, recipe=spear))
    assert table.refusal(Build(character=far.id, recipe=spear)) == "missing_resources"


def test_a_refusal_lists_what_is_short_and_the_offer_says_the_same(table, zip_):
    raft = recipe(table, SPEAR | {"resources": {"Wood": 5, "Rope": 1}})
    refusal = table.refused(Build(character=zip_.id, recipe=raft), by=ANNA)
    assert (refusal.code, dict(refusal.params["resources"])) == ("missing_resources", {"Wood": 2, "Rope": 1})
    assert table.offer(zip_, ANNA, recipe=raft).obstacle.params == refusal.params
    assert (table.pack(zip_), zip_.actions_left) == ({"Wood": 3}, 3)


def test_a_mystery_is_no_resource(table):
    zip_ = table.svalker(items=[RELIC | WOOD])
    assert table.refusal(Build(character=zip_.id, recipe=recipe(table, FIRE))) == "missing_resources"


def test_a_building_that_a_recipe_needs_must_stand_on_the_square(table, zip_):
    command = Build(character=zip_.id, recipe=recipe(table, SPEAR | {"actions": 1, "buildings": ["fire"]}))
    table.play(AddBuilding(square=(1, 0), name="Fire"))
    assert table.refusal(command) == "missing_building"
    table.play(AddBuilding(square=(0, 0), name="Fire"))
    table.play(command)
    assert (table.pack(zip_), len(table.square(0, 0).buildings)) == ({"Wood": 2, "Spear": 1}, 1)


def test_work_goes_on_by_the_recipe_that_it_began_with(table, zip_):
    command = Build(character=zip_.id, recipe=recipe(table, SPEAR))
    table.play(command)
    table.play(EditRecipe(recipe=command.recipe, **FIRE))
    assert [listed.name for listed in table.view(ANNA).recipes] == ["Fire"]
    table.play(command)
    table.play(RemoveRecipe(recipe=command.recipe))
    assert table.offer(zip_, ANNA, recipe=command.recipe).obstacle is None
    table.play(command)
    assert table.pack(zip_) == {"Wood": 2, "Spear": 1}
    table.adjust(zip_, actions_left=1)
    assert table.refusal(command) == "not_found"


@pytest.mark.parametrize("result", [{}, {"item": TOOTH, "building": {"name": "Fire"}}])
def test_a_recipe_makes_exactly_one_thing(result):
    with pytest.raises(ValidationError, match="one_of_two"):
        AddRecipe(name="Riddle", **result)


def test_an_own_action_costs_what_the_gm_said(table, zip_):
    dig = Perform(character=zip_.id, action=table.play(AddAction(name="Dig", actions=2, fatigue=4)).created)
    assert table.offer(zip_, ANNA, action=dig.action).fatigue == 4
    assert table.play(dig, by=ANNA).roll is None
    assert (zip_.actions_left, zip_.fatigue, zip_.worked) == (1, 4, True)
    refusal = table.refused(dig, by=ANNA)
    assert (refusal.code, refusal.params["cost"], refusal.params["left"]) == ("no_actions_left", 2, 1)


@pytest.mark.parametrize(("faces", "passed"), [([5, 6, 1], True), ([5, 4, 1], False)])
def test_an_own_action_is_rolled_before_its_fatigue_comes(table, zip_, faces, passed):
    climb = table.play(AddAction(name="Climb", stat="agility", difficulty=2, fatigue=6)).created
    roll = table.play(Perform(character=zip_.id, action=climb), faces, by=ANNA).roll
    assert (roll.label, roll.stat, roll.pool, roll.passed) == ("Climb", "agility", 3, passed)
    assert (zip_.asleep, zip_.fatigue, zip_.actions_left) == (True, 3, 1)


def test_only_the_gm_changes_the_list_of_actions(table, zip_):
    assert table.refusal(AddAction(name="Dig"), by=ANNA) == "forbidden"
    dig = Perform(character=zip_.id, action=table.play(AddAction(name="Dig")).created)
    table.play(EditAction(action=dig.action, name="Doze", fatigue=0))
    table.play(dig)
    assert (zip_.actions_left, zip_.fatigue) == (2, 0)
    table.play(RemoveAction(action=dig.action))
    assert (table.refusal(dig), table.offer(zip_, type="perform")) == ("not_found", None)
