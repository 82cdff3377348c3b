"""F9: changing the order never costs or gives anybody a turn in that round."""

from itertools import permutations

import pytest


@pytest.fixture
def cast(table, ada, ben, thug):
    table.fight(ada, ben, thug)
    return {"Ada": ada, "Ben": ben, "Thug": thug}


def play_out_the_round(table, cast):
    names, (number, _name) = [], table.turn
    while table.turn[0] == number:
        names.append(table.turn[1])
        table.do("pass", cast[names[-1]])
    return names


@pytest.mark.parametrize("passed", range(3))
@pytest.mark.parametrize("order", list(permutations(["Ada", "Ben", "Thug"])))
def test_each_acts_once_whatever_the_new_order(table, cast, order, passed):
    acting, *waiting = list(cast)[passed:]
    for name in list(cast)[:passed]:
        table.do("pass", cast[name])
    table.do("set_order", order=[cast[name] for name in order])
    assert play_out_the_round(table, cast) == [acting, *(name for name in order if name in waiting)]
    assert play_out_the_round(table, cast) == list(order)


def test_one_who_is_moved_down_during_its_action_does_not_act_again(table, cast, ada, ben, thug):
    table.attack(ada, thug)
    table.do("set_order", order=[thug, ben])
    table.defend(thug)
    assert play_out_the_round(table, cast) == ["Thug", "Ben"]


def test_those_who_are_overtaken_keep_their_turns(table, cast, thug):
    table.do("set_order", acting=thug)
    assert play_out_the_round(table, cast) == ["Thug", "Ada", "Ben"]


def test_one_more_turn_is_for_its_taker_alone(table, cast, ada, ben):
    table.do("pass", ada)
    table.do("pass", ben)
    table.do("set_order", acting=ada)
    assert play_out_the_round(table, cast) == ["Ada", "Thug"]


def test_one_more_turn_that_is_taken_back_is_not_owed(table, cast, ada, ben):
    table.do("pass", ada)
    table.do("set_order", acting=ada)
    table.do("set_order", acting=ben)
    assert play_out_the_round(table, cast) == ["Ben", "Thug"]


@pytest.mark.parametrize(("acts", "rest"), [(True, ["Ben", "Thug"]), (False, ["Ben", "Thug", "Ada"])])
def test_leaving_and_rejoining_neither_costs_nor_gives_a_turn(table, cast, ada, acts, rest):
    if acts:
        table.do("pass", ada)
    table.do("leave_conflict", ada)
    table.do("join_conflict", fighters=[{"character": ada}])
    assert play_out_the_round(table, cast) == rest


def test_a_turn_that_was_skipped_is_not_made_up_for(table, cast, ada, ben):
    table.do("adjust", ben, status="taken_out")
    table.do("pass", ada)
    table.do("adjust", ben, status="active")
    assert play_out_the_round(table, cast) == ["Thug"]


def test_a_round_that_was_saved_without_its_turns_goes_on_by_the_order(table, cast, ada, ben, thug):
    table.do("pass", ada)
    del table.memory.one("conflict", "conflict")["has_turn"]
    table.do("set_order", order=[thug, ben])
    assert play_out_the_round(table, cast) == ["Ben", "Thug"]
