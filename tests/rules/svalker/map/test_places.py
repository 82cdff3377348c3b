"""What depends on where a character stands (S13, S14, S18, S19, S31)."""

import pytest

from rules.svalker.characters.creation import ConfirmDeath
from rules.svalker.day.actions import Hunt, TreatDisease, TreatWounds
from rules.svalker.day.craft import AddRecipe, Build
from rules.svalker.day.explore import Gather, Search
from rules.svalker.handouts import AddCondition, SetWeather
from rules.svalker.items.handling import Drop, HandOver, PickUp, Use
from rules.svalker.map.travel import Travel
from tests.support.svalker.table import ANNA, BORIS, COAT, RATIONS, RELIC, SALVE, TOOTH


@pytest.fixture(autouse=True)
def _two_squares(table):
    table.draw("..")


@pytest.mark.parametrize("square", [(0, 0), None])
def test_one_drops_and_another_picks_up_for_no_action(table, square):
    zip_, blob = table.svalker(square=square, items=[RATIONS]), table.svalker("Blob", player="boris", square=square)
    for quantity in (3, 1):
        table.play(Drop(character=zip_.id, item=zip_.item("Rations"), quantity=quantity), by=ANNA)
    (pile,) = blob.place.items
    assert table.refusal(PickUp(character=blob.id, item=pile.id, quantity=5)) == "not_enough"
    assert table.offer(blob, BORIS, type="pick_up").command["item"] == pile.id
    table.play(PickUp(character=blob.id, item=pile.id, quantity=3), by=BORIS)
    assert [table.pack(holder)["Rations"] for holder in (zip_, blob, blob.place)] == [5, 3, 1]
    assert (zip_.actions_left, blob.actions_left, zip_.fatigue, blob.fatigue) == (3, 3, 0, 0)


def test_a_pile_stays_behind_and_what_is_picked_up_is_not_in_hand(table):
    zip_ = table.svalker(square=(0, 0), weapon=TOOTH)
    tooth = zip_.item("Sharp tooth")
    table.play(Drop(character=zip_.id, item=tooth))
    table.put(zip_, (1, 0))
    assert table.refusal(PickUp(character=zip_.id, item=tooth), by=ANNA) == "not_here"
    table.put(zip_, (0, 0))
    table.play(PickUp(character=zip_.id, item=tooth))
    assert (zip_.items[0].equipped, zip_.load, table.square(0, 0).items) == (False, 1, [])


def test_nothing_is_lost_to_a_full_pack(table):
    zip_ = table.svalker(square=(0, 0), items=[SALVE | {"quantity": 4}])
    table.play(Drop(character=zip_.id, item=zip_.item("Salve")))
    table.play(PickUp(character=zip_.id, item=zip_.place.items[0].id))
    assert (table.pack(zip_), table.refusal(Travel(character=zip_.id, square=(1, 0)))) == ({"Salve": 4}, "overloaded")


@pytest.mark.parametrize("square", [(0, 0), None])
def test_the_dying_keep_their_things_and_the_dead_leave_them(table, square):
    zip_ = table.svalker(square=square, weapon=TOOTH, items=[RATIONS, RELIC], hp=0, dying_days=1)
    assert table.refusal(Drop(character=zip_.id, item=zip_.item("Rations"))) == "cannot_act"
    table.play(ConfirmDeath(character=zip_.id))
    left = table.sheet(zip_, ANNA).place
    assert (zip_.items, table.pack(left)) == ([], {"Rations": 9, "Odd tube": 1, "Sharp tooth": 1})
    assert "Ray gun" not in table.known_to(ANNA)


@pytest.mark.parametrize(("here", "there"), [((0, 0), (1, 0)), ((0, 0), None), (None, (0, 0))])
def test_help_and_gifts_need_the_same_square(table, here, there):
    zip_ = table.svalker(square=here, items=[SALVE | {"quantity": 2}])
    blob, salve = table.svalker("Blob", square=there, hp=1, disease={"stage": 1}), zip_.item("Salve")
    commands = [
        (TreatWounds(character=zip_.id, target=blob.id), [6, 1, 1]),
        (TreatDisease(character=zip_.id, target=blob.id), [6, 1, 1]),
        (Use(character=zip_.id, item=salve, target=blob.id), []),
        (HandOver(character=zip_.id, item=salve, to=blob.id), []),
    ]
    assert {table.refusal(command, by=ANNA) for command, _ in commands} == {"not_here"}
    assert table.offer(zip_, ANNA, target=blob.id) is None
    table.put(blob, here)
    assert table.offer(zip_, ANNA, target=blob.id).obstacle is None
    for command, dice in commands:
        table.play(command, dice, by=ANNA)
    assert (blob.hp, blob.treatment, table.pack(blob)) == (3, 1, {"Salve": 1})


@pytest.mark.parametrize(("terrain", "pool"), [("jungle", 4), ("plain", 3), ("swamp", 3)])
def test_the_jungle_gives_a_hunter_one_more_die(table, terrain, pool):
    table.paint(0, 0, terrain=terrain)
    zip_ = table.svalker(square=(0, 0))
    assert table.offer(zip_, ANNA, type="hunt").roll.pool == pool
    assert table.play(Hunt(character=zip_.id), [1] * pool).roll.pool == pool


@pytest.mark.parametrize(
    ("square", "weather", "wet", "coat", "fires", "cold"),
    [
        (-1, 0, 0, False, 0, -1),
        (-1, -1, -1, False, 0, -2),
        (-1, -1, -1, True, 1, -1),
        (-4, 0, 0, False, 2, -2),
        (1, -1, 0, False, 0, 0),
        (0, 0, 0, True, 1, 0),
    ],
)
def test_cold_is_a_sum_kept_within_its_range(table, square, weather, wet, coat, fires, cold):
    table.paint(0, 0, temperature=square, buildings=[{"name": "Fire", "warmth": 1}] * fires)
    table.play(SetWeather(temperature=weather))
    zip_ = table.svalker(square=(0, 0), items=[COAT | {"equipped": coat}])
    table.play(AddCondition(character=zip_.id, name="Wet", temperature=wet))
    assert table.sheet(zip_, ANNA).cold == cold


def test_the_night_is_as_cold_as_the_square_that_it_is_spent_on(table):
    table.paint(1, 0, temperature=-2)
    zip_, blob = (table.svalker(name, square=(0, 0), items=[RATIONS]) for name in ("Zip", "Blob"))
    table.play(Travel(character=zip_.id, square=(1, 0)))
    table.end_day([1, 1])
    assert (zip_.stage, blob.stage, blob.cold_days) == (1, 0, 0)


def test_a_fire_in_the_camp_warms_those_on_no_square(table):
    table.play(SetWeather(temperature=-1))
    zip_, blob, away = table.svalker(), table.svalker("Blob"), table.svalker("Gnat", square=(0, 0))
    fire = table.play(AddRecipe(name="Fire", building={"name": "Fire", "warmth": 1})).created
    table.play(Build(character=zip_.id, recipe=fire))
    assert (zip_.cold, blob.cold, away.cold) == (0, 0, -1)


def test_a_square_that_is_hidden_again_can_only_be_left(table):
    zip_ = table.svalker(square=(0, 0), items=[RATIONS, SALVE])
    who, salve, fire = zip_.id, zip_.item("Salve"), table.play(AddRecipe(name="Fire", item=SALVE)).created
    table.play(Drop(character=who, item=salve))
    table.paint(0, 0, open=False, yields=[{"resource": "Scrap"}])
    commands = [Search(character=who), Gather(character=who, resource="Scrap"), Build(character=who, recipe=fire)]
    commands += [PickUp(character=who, item=salve), Drop(character=who, item=zip_.item("Rations"))]
    assert {table.refusal(command, by=ANNA) for command in commands} == {"not_open"}
    table.play(Travel(character=who, square=(1, 0)), by=ANNA)
    table.paint(0, 0, open=True)
    assert table.pack(table.square(0, 0, ANNA)) == {"Salve": 1}
