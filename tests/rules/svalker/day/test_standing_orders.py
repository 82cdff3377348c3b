"""What a svalker does on a day when its player is away."""

import pytest

from rules.svalker.day.end_of_day import EndTurn
from rules.svalker.day.standing_orders import SetOrders
from tests.support.svalker.table import RAW_MEAT


@pytest.mark.parametrize("dice", ["server", "table"])
def test_they_run_as_foreseen_and_spend_no_luck_and_eat_no_bad_food(table, dice):
    table.house(dice=dice)
    zip_ = table.svalker(luck=2, items=[RAW_MEAT])
    table.play(SetOrders(character=zip_.id, orders=[{"type": "gather", "resource": "Gold"}, {"type": "hunt"}]))
    skipped, hunt = (line for line in table.preview(EndTurn(orders=[zip_.id])) if line.order)
    events = table.play(EndTurn(orders=[zip_.id]), [2] * hunt.roll.pool).events
    assert [event.code for event in skipped.events] == ["order_skipped"]
    assert [event.params for event in events if event.code == "order_skipped"] == [skipped.events[0].params]
    assert (zip_.luck, zip_.hp, table.pack(zip_), table.waiting(zip_)) == (2, 2, {"Raw meat": 1}, None)


def test_they_do_not_run_unless_the_gm_says_so(table):
    table.play(SetOrders(character=table.svalker().id, orders=[{"type": "hunt"}]))
    assert "orders_run" not in {event.code for event in table.end_day().events}
