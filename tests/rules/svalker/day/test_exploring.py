"""Searching, identifying and gathering (S24 to S26)."""

import pytest
from pydantic import ValidationError

from rules.svalker.day.actions import Hunt, TreatWounds
from rules.svalker.day.explore import Gather, Identify, Search
from rules.svalker.handouts import AddItem
from rules.svalker.items.handling import Drop, Eat, Equip, HandOver, PickUp, Use
from rules.svalker.map.square_contents import AddFind, SetYields
from rules.svalker.rolls.waiting import Keep, SpendLuck
from tests.support.svalker.table import ANNA, BORIS, COAT, KIT, PILL, RATIONS, RELIC, SALVE

SCRAP = {"resource": "Scrap", "stat": "strength", "per_success": 2}
BERRIES = {"resource": "Berries", "kind": "food", "badness": 1}


@pytest.fixture
def zip_(table):
    table.draw("..")
    return table.svalker(square=(0, 0), strength=5, instinct=2)


def give(table, who, item):
    return table.play(AddItem(character=who.id, **item)).created


def test_the_partys_successes_add_up_until_a_find_comes_to_light(table, zip_):
    blob = table.svalker("Blob", player="boris", square=(0, 0))
    table.paint(0, 0, finds=[{"needs": 3, "item": PILL}, {"needs": 4, "item": COAT}])
    table.play(Search(character=zip_.id), [5, 6], by=ANNA)
    assert (table.square(0, 0, ANNA).searched, table.square(0, 0).items) == (2, [])
    assert (zip_.actions_left, zip_.fatigue) == (2, 1)
    table.play(Search(character=blob.id), [5, 4, 1], by=BORIS)
    assert (table.pack(table.square(0, 0, ANNA)), blob.items) == ({"Pill": 1}, [])
    table.play(Search(character=blob.id), [6, 6, 6], by=BORIS)
    assert table.pack(table.square(0, 0, ANNA)) == {"Pill": 1, "Coat": 1}


def test_successes_stay_with_their_square(table, zip_):
    table.paint(1, 0, finds=[{"needs": 2, "item": PILL}])
    table.play(Search(character=zip_.id), [6, 6])
    table.put(zip_, (1, 0))
    table.play(Search(character=zip_.id), [6, 1])
    assert [(square.searched, square.items) for square in table.view().squares] == [(2, []), (1, [])]


def test_a_find_whose_number_is_already_reached_comes_out_at_the_next_search(table, zip_):
    table.play(Search(character=zip_.id), [6, 6])
    table.play(AddFind(square=(0, 0), needs=1, item=PILL))
    assert table.square(0, 0).items == []
    table.play(Search(character=zip_.id), [1, 1])
    assert table.pack(table.square(0, 0)) == {"Pill": 1}


def test_a_search_waits_for_luck_however_well_it_went_and_counts_where_it_was_made(table, zip_):
    table.adjust(zip_, luck=1)
    table.paint(0, 0, finds=[{"needs": 1, "item": PILL}])
    roll = table.play(Search(character=zip_.id), [6, 6]).roll
    assert table.square(0, 0).items == []
    table.put(zip_, (1, 0))
    table.play(SpendLuck(roll=roll.id, effect="success"))
    assert [(square.searched, table.pack(square)) for square in table.view().squares] == [(3, {"Pill": 1}), (0, {})]


def test_a_search_finds_nothing_on_a_square_that_was_hidden_while_it_waited(table, zip_):
    table.adjust(zip_, luck=1)
    roll = table.play(Search(character=zip_.id), [6, 6]).roll
    table.paint(0, 0, open=False, finds=[{"needs": 1, "item": PILL}])
    table.play(Keep(roll=roll.id), by=ANNA)
    assert (len(table.square(0, 0).finds), table.square(0, 0).items) == (1, [])


def test_on_no_square_there_is_nothing_to_search_or_gather(table):
    zip_ = table.svalker()
    assert table.refusal(Search(character=zip_.id)) == "not_here"
    assert table.refusal(Gather(character=zip_.id, resource="Scrap")) == "not_here"
    assert table.offer(zip_, type="search") is None


def test_successes_add_up_on_a_mystery_whoever_has_it(table, zip_):
    blob, relic = table.svalker("Blob", player="boris", square=(0, 0)), give(table, zip_, RELIC)
    table.play(Identify(character=zip_.id, item=relic), [5, 6], by=ANNA)
    (seen,) = table.sheet(zip_, ANNA).items
    assert (seen.name, seen.studied, seen.identify_needs, zip_.items[0].name) == ("Odd tube", 2, None, "Ray gun")
    assert (zip_.actions_left, zip_.fatigue) == (2, 1)
    table.play(HandOver(character=zip_.id, item=relic, to=blob.id), by=ANNA)
    assert "Ray gun" not in table.known_to(ANNA)
    table.play(Identify(character=blob.id, item=relic), [5, 1, 1], by=BORIS)
    table.play(Equip(character=blob.id, item=relic), by=BORIS)
    assert [(item.name, item.equipped) for item in table.sheet(blob, ANNA).items] == [("Ray gun", True)]
    assert table.refusal(Identify(character=blob.id, item=relic)) == "wrong_item"


def test_a_mystery_on_the_ground_can_be_studied_from_its_own_square_only(table, zip_):
    far, relic = table.svalker("Blob", square=(1, 0)), give(table, zip_, RELIC | {"identify_needs": 1})
    table.play(Drop(character=zip_.id, item=relic))
    assert table.refusal(Identify(character=far.id, item=relic)) == "not_found"
    table.play(Identify(character=zip_.id, item=relic), [6, 1])
    table.play(PickUp(character=zip_.id, item=relic))
    assert table.pack(table.sheet(zip_, ANNA)) == {"Ray gun": 1}


@pytest.mark.parametrize("command", [Equip, Use, Eat])
@pytest.mark.parametrize("thing", [COAT, SALVE, RATIONS])
def test_a_mystery_is_refused_alike_whatever_it_is(table, zip_, command, thing):
    refusal = table.refused(command(character=zip_.id, item=give(table, zip_, RELIC | thing)), by=ANNA)
    assert (refusal.code, refusal.params) == ("unidentified", {"item": "Odd tube"})


def test_a_mystery_gives_nothing(table, zip_):
    for thing in ({"effects": [{"on": "hunt", "dice": 2}]}, KIT | {"warmth": 1}, COAT, RATIONS):
        give(table, zip_, RELIC | thing | {"equipped": True})
    table.paint(0, 0, temperature=-1)
    assert (zip_.cold, zip_.meals) == (-1, 0)
    hunt = table.play(Hunt(character=zip_.id, stat="agility"), [1, 1]).roll
    assert (hunt.pool, hunt.pip) == (2, -1)
    assert table.play(TreatWounds(character=zip_.id), [1]).roll.pip == -1
    table.end_day()
    assert zip_.hp == 4


def test_an_unknown_name_is_no_longer_than_a_name_can_be(table, zip_):
    give(table, zip_, RELIC | {"unknown_name": "x" * 100})
    assert table.sheet(zip_, ANNA).items[0].name == "x" * 100
    with pytest.raises(ValidationError):
        give(table, zip_, RELIC | {"unknown_name": "x" * 101})


def test_gathering_rolls_the_listed_stat_for_the_listed_amount(table, zip_):
    table.play(SetYields(terrain="plain", yields=[SCRAP, BERRIES]))
    table.play(Gather(character=zip_.id, resource="scrap"), [5, 6, 6, 4, 1], by=ANNA)
    table.play(Gather(character=zip_.id, resource="Berries"), [1, 1], by=ANNA)
    assert table.pack(zip_) == {"Scrap": 6}
    table.play(Gather(character=zip_.id, resource="Berries"), [5, 1], by=ANNA)
    assert [(item.kind, item.badness, item.quantity) for item in zip_.items] == [("resource", 0, 6), ("food", 1, 1)]
    assert (zip_.actions_left, zip_.fatigue) == (0, 3)


@pytest.mark.parametrize(("own", "offered"), [(None, ["Scrap"]), ([BERRIES], ["Berries"]), ([], [])])
def test_a_squares_own_yields_replace_its_terrains(table, zip_, own, offered):
    table.play(SetYields(terrain="plain", yields=[SCRAP]))
    table.play(SetYields(terrain="jungle", yields=[BERRIES]))
    table.paint(0, 0, yields=own)
    commands = [offer.command for offer in table.offers(zip_, ANNA)]
    assert [command["resource"] for command in commands if command["type"] == "gather"] == offered
    for resource in {"Scrap", "Berries"} - set(offered):
        assert table.refusal(Gather(character=zip_.id, resource=resource)) == "not_here"
