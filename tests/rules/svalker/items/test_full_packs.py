"""One rehearsal serves the items that are alike, and tells the truth of each."""

import pytest

from rules.svalker import offers
from rules.svalker.day.surroundings import Surroundings
from rules.svalker.handouts import AddItem
from rules.svalker.items.handling import Drop
from tests.support.svalker.table import ANNA, COAT, PILL, RATIONS, RAW_MEAT, RELIC, SALVE, TOOTH

VARIED = [
    *(TOOTH, COAT, RATIONS, RAW_MEAT, SALVE, PILL, RELIC),
    RELIC | {"unknown_name": "Odd box"},
    RAW_MEAT | {"name": "Carrion", "badness": 3},
    RAW_MEAT | {"name": "Hot stew", "warmth": 1},
    RAW_MEAT | {"name": "Hot soup", "warmth": 1, "quantity": 2},
    RAW_MEAT | {"name": "Garlic", "effects": [{"on": "infection", "dice": 1}]},
    SALVE | {"name": "Plaster", "heals": 1},
    SALVE | {"name": "Elixir", "cures": 1},
]


def assert_each_is_as_if_rehearsed_alone(table, character):
    game = table.state()
    sheet = game.characters[character.id]
    around = Surroundings(game, sheet, ANNA)
    alone = [offers.rehearse(game, ANNA, sheet, command) for command in offers.candidates(around)]
    assert table.offers(character, by=ANNA) == alone


@pytest.mark.parametrize("sheet", [{}, {"hp": 1}, {"hp": 1, "disease": {"stage": 2}}, {"actions_left": 0}])
def test_shared_rehearsals_agree_with_single_ones(table, sheet):
    table.svalker("Blob", hp=1)
    zip_ = table.svalker(items=VARIED, conditions=[{"name": "Wet", "temperature": -2}], **sheet)
    assert_each_is_as_if_rehearsed_alone(table, zip_)


def test_a_full_pack_can_only_pick_up_what_stacks(table, monkeypatch):
    monkeypatch.setattr("rules.svalker.items.pack.MOST_ITEMS", 1)
    zip_ = table.svalker(items=[RATIONS])
    table.play(Drop(character=zip_.id, item=zip_.item("Rations"), quantity=1))
    blob = table.svalker("Blob")
    monkeypatch.undo()
    table.play(AddItem(character=blob.id, **RAW_MEAT))
    table.play(Drop(character=blob.id, item=blob.item("Raw meat")))
    monkeypatch.setattr("rules.svalker.items.pack.MOST_ITEMS", 1)
    found = [offer.obstacle for offer in table.offers(zip_) if offer.command["type"] == "pick_up"]
    assert [obstacle and obstacle.code for obstacle in found] == [None, "too_many"]


def test_a_larger_pack_takes_no_more_rehearsals(table, monkeypatch):
    rehearse, made = offers.rehearse, []
    monkeypatch.setattr(offers, "rehearse", lambda *given: made.append(given[2].name) or rehearse(*given))
    kinds = (TOOTH, COAT, RATIONS, RAW_MEAT, SALVE, RELIC)
    small, large = (
        table.svalker(name, hp=1, items=[kind | {"name": f"Thing {n}"} for n in range(each) for kind in kinds])
        for name, each in (("Small", 1), ("Large", 8))
    )
    assert len(table.offers(large)) > len(table.offers(small))
    assert made.count("Large") == made.count("Small")
