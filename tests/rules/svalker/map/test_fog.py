"""Fog and mysteries: worlds that differ only in what players may not know must look the same to them (S24 to S28)."""

import pytest

from rules.core.refusals import Refusal
from rules.svalker.day.craft import AddRecipe, Build
from rules.svalker.day.explore import Gather, Identify, Search
from rules.svalker.handouts import AddItem, EditItem, RemoveItem
from rules.svalker.items.handling import Drop, Eat, Equip, HandOver, PickUp, Unequip, Use
from rules.svalker.map.editing import SetSquares
from rules.svalker.map.square_contents import AddBuilding, AddFind, SetYields
from rules.svalker.map.travel import Scout, Travel
from rules.svalker.rolls.waiting import Keep
from tests.support.svalker.table import ANNA, COAT, KIT, ONLOOKER, PILL, RATIONS, RELIC, SALVE, Table

LAIR = {
    "terrain": "jungle",
    "temperature": -2,
    "name": "Lair",
    "description": "Bones.",
    "gm_notes": "A trap.",
    "searched": 4,
    "yields": [{"resource": "Gold"}],
    "finds": [{"needs": 1, "item": PILL}],
    "buildings": [{"name": "Cellar", "warmth": -1}],
}


def answer(table, command, dice=()):
    """All that the player has after sending a command."""
    try:
        reply = table.play(command, dice, by=ANNA).roll
    except Refusal as refusal:
        reply = refusal.code, refusal.case, refusal.field, refusal.params
    return reply, table.known_to(ANNA), table.view(ONLOOKER)


def align(table):
    """Real ids are random. These are counted, which would tell how many secrets were made."""
    table.ids = (f"later-{number}" for number in range(999))


def foggy(*, dark):
    table = Table()
    table.draw("..?", "??.")
    zip_ = table.svalker(square=(0, 0), luck=1, items=[RATIONS])
    rat = table.enemy(met=True, items=[COAT] if dark else [])
    table.put(rat, (2, 0) if dark else None)
    pile = "nothing"
    if dark:
        for point in ((2, 0), (0, 1), (1, 1)):
            table.paint(*point, **LAIR)
        table.paint(0, 0, gm_notes="Watched.", finds=[{"needs": 4, "item": PILL}])
        table.play(AddFind(square=(0, 1), needs=0, item=SALVE))
        table.play(AddBuilding(square=(0, 1), name="Tower"))
        table.play(SetYields(terrain="jungle", yields=[{"resource": "Gold"}]))
        table.enemy("Lurker", square=(1, 0))
        table.adjust(table.enemy("Shade", square=(1, 1), items=[KIT]), status="dead")
        pile = table.square(0, 1).items[0].id
    align(table)
    script = [
        (Travel(character=zip_.id, square=(2, 0)),),
        (Travel(character=zip_.id, square=(2, 1)),),
        (Scout(character=zip_.id, square=(1, 1)),),
        (Gather(character=zip_.id, resource="Gold"),),
        (PickUp(character=zip_.id, item=pile),),
        (Identify(character=zip_.id, item=pile),),
        (HandOver(character=zip_.id, item=zip_.item("Rations"), to=rat.id),),
        (Search(character=zip_.id), [6, 6, 6]),
        (Travel(character=zip_.id, square=(1, 0)),),
    ]
    return [answer(table, *step) for step in script]


def test_nothing_tells_what_is_in_the_fog_or_whether_there_is_a_find():
    assert foggy(dark=True) == foggy(dark=False)


def test_an_unknown_square_shows_only_where_it_is(table):
    table.paint(2, 3, **LAIR)
    assert table.square(2, 3, ANNA).dump() == {"x": 2, "y": 3, "label": "C4", "open": False, "terrain": None}


def test_a_square_hidden_again_underfoot_shows_nothing_on_the_sheet():
    def world(**fields):
        table = Table()
        table.draw("..")
        zip_ = table.svalker(square=(0, 0), items=[RATIONS])
        table.paint(0, 0, open=False, **fields)
        align(table)
        return answer(table, Gather(character=zip_.id, resource="Gold"))

    assert world(**LAIR) == world()


def mysterious(thing):
    table = Table()
    table.draw(".")
    table.paint(0, 0, temperature=-1)
    thing = RELIC | thing | {"quantity": 2}
    zip_ = table.svalker(square=(0, 0), luck=1, strength=9, items=[RATIONS, thing | {"equipped": True}])
    who, item, blob = zip_.id, zip_.items[1].id, table.svalker("Blob", square=(0, 0))
    table.play(AddItem(character=blob.id, **thing))
    table.play(EditItem(character=who, item=item, description=thing["name"]))
    table.play(RemoveItem(character=blob.id, item=blob.items[0].id, quantity=1))
    table.play(AddFind(square=(0, 0), needs=0, item=thing))
    making = table.play(AddRecipe(name="Gadget", item=thing)).created
    cooking = table.play(AddRecipe(name="Stew", resources={"Rations": 10}, item=PILL)).created
    script = [(command(character=who, item=item),) for command in (Equip, Unequip, Eat, Use)]
    script += [
        (Drop(character=who, item=item, quantity=3),),
        (Build(character=who, recipe=cooking),),
        (Identify(character=who, item=item), [6, 1]),
        (Build(character=who, recipe=making),),
        (HandOver(character=who, item=item, to=blob.id, quantity=1),),
        (Drop(character=who, item=item),),
        (PickUp(character=who, item=item),),
    ]
    seen = [answer(table, *step) for step in script]
    table.end_day()
    return seen, table.known_to(ANNA)


def test_nothing_tells_what_a_mystery_is():
    plain = mysterious({"kind": "other", "identify_needs": 2})
    for thing in ({"effects": [{"on": "hunt", "dice": 2}]}, COAT | KIT | SALVE | {"kind": "clothing"}, RATIONS):
        assert mysterious(thing) == plain


def studying(needs):
    table = Table()
    charm = RELIC | {"kind": "tool", "effects": [{"on": "hunt", "dice": 2}], "identify_needs": needs}
    zip_ = table.svalker(luck=1, items=[charm])
    command = Identify(character=zip_.id, item=zip_.items[0].id)
    return table, command, table.play(command, [6, 6, 1], by=ANNA).roll


def test_nothing_tells_whether_a_waiting_roll_is_enough_to_identify():
    (enough, _, roll), (short, _, _) = studying(2), studying(3)
    assert enough.known_to(ANNA) == short.known_to(ANNA)
    enough.play(Keep(roll=roll.id), by=ANNA)
    assert "Ray gun" in enough.known_to(ANNA)


def test_studying_on_when_the_waiting_roll_was_enough_keeps_it_and_costs_nothing():
    table, command, _ = studying(2)
    table.play(command, by=ANNA)
    [zip_] = table.view(ANNA).characters
    assert ([item.name for item in zip_.items], zip_.actions_left) == (["Ray gun"], 2)


def test_only_changes_that_players_can_see_are_in_their_log(table):
    table.draw(".?")
    told = len(table.public_log())
    table.play(SetSquares(squares=[{"x": 1, "y": 0, "terrain": "swamp"}, {"x": 0, "y": 0, "gm_notes": "A trap"}]))
    assert len(table.public_log()) == told
    table.play(SetSquares(squares=[{"x": 0, "y": 0, "terrain": "swamp"}]))
    assert [(code, params["squares"]) for code, _, _, params in table.public_log()[told:]] == [
        ("squares_change", ["A1"])
    ]


@pytest.mark.parametrize(("square", "seen"), [((0, 0), (0, 0)), ((1, 0), None)])
def test_a_met_enemy_is_shown_on_an_open_square_only(table, square, seen):
    table.draw(".?")
    assert table.sheet(table.enemy(met=True, square=square), ANNA).square == seen
