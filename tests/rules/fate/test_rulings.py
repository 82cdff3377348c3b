"""The GM's one-off bonuses, checks that are asked for, the house rule of F9, and standing orders."""

import pytest

from tests.support.fate.table import FateTable
from tests.support.svalker.table import ANNA


@pytest.fixture
def table():
    return FateTable()


def test_a_bonus_is_the_gms_and_for_one_roll(table):
    zip_ = table.hero("Zip")
    roll = table.do("check", zip_, skill="will", bonus=2, reason="A lever", dice=1).roll
    assert (roll.total, roll.modifiers[0].name) == (3, "A lever")
    assert table.no("check", zip_, skill="will", bonus=2, by=ANNA) == "forbidden.gm_only"


def test_a_bonus_for_the_next_roll_is_used_once_and_not_by_a_secret_one(table):
    table.do("add_condition", zip_ := table.hero("Zip"), name="A lever", bonus=2, once=True)
    totals = [
        table.do("check", zip_, skill="will", secret=secret, dice=0).roll.total for secret in (True, False, False)
    ]
    assert totals == [0, 2, 0]


def test_an_amended_roll_keeps_its_dice(table):
    key = table.do("check", table.hero("Zip", tokens=1), skill="will", dice=-1).roll.id
    assert table.do("amend_roll", roll=key, bonus=3).roll.total == 2
    assert table.no("keep", roll=key, amended="never", by=ANNA) == "stale.roll"


def test_an_asked_check_waits_for_its_player(table):
    zip_ = table.hero("Zip", skills={"strength": 2})
    assert table.no("ask_check", zip_, skill="illusion") == "no_such_skill.magic_off"
    table.do("ask_check", zip_, skill="Атлетика", difficulty=3, bonus=1)
    assert (table.owed(), table.view(ANNA).your_move) == ([("Zip", "check")], "check")
    assert (table.do("answer_check", zip_, dice=0, by=ANNA).roll.passed, table.owed()) == (True, [])


@pytest.mark.parametrize("ends_turn", [True, False])
def test_f9_one_attempt_at_an_advantage_may_come_before_an_attack(table, ends_turn):
    table.house(advantage_ends_turn=ends_turn)
    table.fight(zip_ := table.hero("Zip"), wolf := table.enemy("Wolf"))
    table.do("create_advantage", zip_, skill="will", name="Feint", target=wolf, dice=0)
    assert table.owed() == [("Wolf", "defence")]
    assert table.no("attack", zip_, skill="melee", targets=[wolf]) == "not_your_turn.acted"
    assert table.no("set_order", acting=wolf) == "unsettled"
    table.defend(wolf)
    assert table.turn == (1, "Wolf" if ends_turn else "Zip")
    if not ends_turn:
        again = table.no("create_advantage", zip_, skill="will", name="More", difficulty=0)
        assert again == table.no("flee", zip_) == table.no("move", zip_, zone="Roof") == "not_your_turn.prepared"
        table.wound(zip_, wolf, 0)
        table.do("pass", wolf)
        table.do("create_advantage", zip_, skill="will", name="More", difficulty=0, dice=0)
        assert table.turn == (2, "Zip")


@pytest.mark.parametrize(
    ("attack", "spends", "stress", "owed"),
    [(1, True, 2, "turn"), (3, True, 0, "turn"), (4, True, 2, "absorb"), (3, False, 2, "absorb")],
)
def test_standing_orders_defend_and_spend_stress_but_no_token_or_consequence(table, attack, spends, stress, owed):
    table.fight(wolf := table.enemy("Wolf"), zip_ := table.hero("Zip", skills={"agility": 1}, tokens=2))
    table.attack(wolf, zip_, dice=attack)
    assert table.no("follow_orders", zip_) == "no_orders"
    table.do("set_orders", zip_, defence="Ловкость", spend_stress=spends, by=ANNA)
    assert table.do("follow_orders", zip_, dice=0).events[0].code == "orders_run"
    assert (zip_.physical.stress, zip_.tokens, table.owed()) == (stress, 2, [("Zip", owed)])
