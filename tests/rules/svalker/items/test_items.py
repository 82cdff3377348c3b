"""S12 and S13: items, the pack and the GM's catalogue."""

import pytest

from rules.svalker.day.actions import Hunt
from rules.svalker.handouts import AddItem, EditItem, RemoveItem, SetWeather
from rules.svalker.items.catalogue import AddToCatalogue, EditCatalogue, GiveItems, RemoveFromCatalogue
from rules.svalker.items.handling import Eat, Equip, HandOver, Unequip, Use
from tests.support.svalker.table import ANNA, COAT, KIT, PILL, RATIONS, RAW_MEAT, SALVE, TOOTH


@pytest.mark.parametrize(
    ("items", "load"),
    [
        ([RATIONS, RATIONS], 1),
        ([RATIONS, RATIONS | {"badness": 1}], 2),
        ([RATIONS, RAW_MEAT], 2),
        ([{"name": "Hide", "kind": "resource", "quantity": 9999}] * 2, 1),
        ([SALVE | {"quantity": 3}, KIT], 4),
        ([TOOTH, COAT], 2),
        ([TOOTH | {"equipped": True}, COAT | {"equipped": True}], 0),
        ([TOOTH | {"equipped": True, "quantity": 2}], 1),
        ([KIT | {"equipped": True}], 1),
    ],
)
def test_what_takes_a_place(table, items, load):
    assert table.svalker(items=items).load == load


def test_nothing_is_lost_to_a_full_pack(table):
    zip_ = table.svalker(strength=1, items=[KIT])
    table.play(Hunt(character=zip_.id), [6, 6, 6])
    assert (zip_.load, zip_.capacity) == (3, 1)


def test_a_new_weapon_sends_the_old_of_its_reach_to_the_pack(table):
    gun = {"name": "Gun", "kind": "weapon", "reach": "ranged", "equipped": True}
    zip_ = table.svalker(weapon=TOOTH, items=[gun, {"name": "Iron", "kind": "weapon"}])
    table.play(Equip(character=zip_.id, item=zip_.item("Iron")), by=ANNA)
    assert {item.name for item in zip_.items if item.equipped} == {"Gun", "Iron"}
    assert (zip_.actions_left, zip_.fatigue) == (3, 0)


def test_clothing_works_only_while_worn(table):
    zip_ = table.svalker(items=[COAT])
    table.play(SetWeather(temperature=-1))
    table.play(Equip(character=zip_.id, item=zip_.item("Coat")))
    assert zip_.cold == 0
    table.play(Unequip(character=zip_.id, item=zip_.item("Coat")))
    assert zip_.cold == -1


def test_anything_else_works_while_carried(table):
    zip_ = table.svalker(items=[{"name": "Lure", "effects": [{"on": "hunt", "dice": 1, "pip": 1}]}])
    assert table.play(Hunt(character=zip_.id), [5, 5, 4, 1]).roll.successes == 2


def test_a_use_heals_up_to_the_maximum_and_uses_one_up(table):
    zip_ = table.svalker(hp=2, items=[SALVE | {"quantity": 2}])
    table.play(Use(character=zip_.id, item=zip_.item("Salve")))
    assert (zip_.hp, zip_.actions_left, table.pack(zip_)) == (3, 3, {"Salve": 1})


@pytest.mark.parametrize(("cures", "stage"), [(1, 1), (2, 0), (4, 0)])
def test_a_use_cures_a_companion(table, cures, stage):
    zip_, blob = table.svalker(items=[PILL | {"cures": cures}]), table.svalker(disease={"stage": 2})
    table.play(Use(character=zip_.id, item=zip_.item("Pill"), target=blob.id))
    assert (blob.stage, table.pack(zip_)) == (stage, {})


@pytest.mark.parametrize("command", [Equip, Unequip, Eat, Use])
def test_an_item_serves_only_its_own_ends(table, command):
    zip_ = table.svalker(items=[KIT])
    assert table.refusal(command(character=zip_.id, item=zip_.item("Kit"))) == "wrong_item"


@pytest.mark.parametrize(("quantity", "kept", "got"), [(2, {"Rations": 7}, 11), (None, {}, 18)])
def test_what_is_handed_over_joins_the_takers_stack(table, quantity, kept, got):
    zip_, blob = table.svalker(items=[RATIONS]), table.svalker(player="boris", items=[RATIONS])
    table.play(HandOver(character=zip_.id, item=zip_.item("Rations"), to=blob.id, quantity=quantity), by=ANNA)
    assert (table.pack(zip_), [item.quantity for item in blob.items]) == (kept, [got])


def test_nobody_hands_over_more_than_it_has(table):
    zip_, blob = table.svalker(items=[KIT]), table.svalker()
    assert table.refusal(HandOver(character=zip_.id, item=zip_.item("Kit"), to=blob.id, quantity=2)) == "not_enough"


def test_a_weapon_changes_hands_unequipped(table):
    zip_, blob = table.svalker(weapon=TOOTH), table.svalker()
    table.play(HandOver(character=zip_.id, item=zip_.item("Sharp tooth"), to=blob.id))
    assert [item.equipped for item in blob.items] == [False]


@pytest.mark.parametrize(("command", "item"), [(Equip, COAT), (Eat, RATIONS), (Use, SALVE)])
def test_the_dying_handle_nothing(table, command, item):
    zip_ = table.svalker(hp=0, items=[item], dice=[2])
    assert table.refusal(command(character=zip_.id, item=zip_.item(item["name"]))) == "cannot_act"


def test_handling_an_item_leaves_a_roll_waiting(table):
    zip_ = table.svalker(luck=1, items=[COAT])
    table.play(Hunt(character=zip_.id), [1, 1, 1])
    table.play(Equip(character=zip_.id, item=zip_.item("Coat")))
    assert table.waiting(zip_).purpose == "hunt"


def test_the_gm_gives_edits_and_takes_back(table):
    zip_ = table.svalker()
    item = table.play(AddItem(character=zip_.id, **RATIONS)).created
    table.play(EditItem(character=zip_.id, item=item, badness=2))
    table.play(RemoveItem(character=zip_.id, item=item, quantity=4))
    assert [(item.name, item.badness, item.quantity) for item in zip_.items] == [("Rations", 2, 5)]


def test_what_was_given_from_the_catalogue_stays_as_it_was(table):
    zip_, blob = table.svalker(), table.svalker()
    coat = table.play(AddToCatalogue(**COAT)).created
    table.play(GiveItems(characters=[zip_.id, blob.id], items=[{"item": coat}]))
    table.play(EditCatalogue(item=coat, warmth=2))
    assert ([item.warmth for item in table.view().catalogue], table.view(ANNA).catalogue) == ([2], [])
    table.play(RemoveFromCatalogue(item=coat))
    assert [(item.warmth, item.equipped) for item in zip_.items + blob.items] == [(1, True)] * 2
    assert table.view().catalogue == []
