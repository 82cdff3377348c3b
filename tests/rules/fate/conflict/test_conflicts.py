"""F8 to F15, and F19: zones, turns, attacks and advantages."""

import pytest

from tests.support.svalker.table import ANNA, BORIS


def test_the_roof_shoots_at_the_street_and_not_the_other_way(table, ada, thug):
    table.fight(ada, thug, roof=[thug])
    assert table.no("attack", ada, skill="melee", targets=[thug]) == "out_of_reach.melee"
    assert table.no("attack", ada, skill="shooting", targets=[thug], reach="ranged") == "out_of_reach.ranged"
    assert table.offer(ada, type="attack", reach="ranged").obstacle.code == "out_of_reach"
    table.wound(ada, thug, 0, harm="mental")
    assert table.no("attack", thug, skill="melee", targets=[ada]) == "out_of_reach.melee"
    assert table.no("move", thug, zone="Street") == "no_way"
    table.attack(thug, ada, reach="ranged")
    assert table.owed() == [("Ada", "defence")]


@pytest.mark.parametrize(("dice", "zone"), [(1, "Roof"), (0, "Street")])
def test_the_wall_is_climbed_on_a_tie_and_takes_the_turn_either_way(table, thug, dice, zone):
    table.fight(ada := table.hero("Ada", skills={"strength": 1}), thug)
    assert table.no("move", ada, zone="Moon") == "no_way.no_zone"
    assert table.no("move", ada, zone="Street") == "no_way.there"
    table.do("move", ada, zone="roof", dice=dice)
    assert (table.zone(ada), table.turn) == (zone, (1, "Thug"))


def test_an_easy_link_takes_the_turn_and_no_roll(table, ada, thug):
    table.fight(ada, thug)
    table.do("set_zones", zones=["Street", "Yard"], links=[{"from": "Street", "to": "Yard", "move": {}}])
    table.do("move", ada, zone="Yard")
    assert (table.zone(ada), table.turn) == ("Yard", (1, "Thug"))


def test_a_conflict_must_make_sense(table, ada, ben, thug):
    def start(*fighters, zones=("Street",), **layout):
        return table.no("start_conflict", fighters=list(fighters), zones=list(zones), **layout)

    one = {"character": ada}
    assert start(one, {"character": ben}) == "one_side"
    assert start(one, one) == "already_fighting"
    assert start(one | {"zone": "Moon"}) == "no_such_zone"
    assert start(one, zones=["Street", "street"]) == "name_taken.zone"
    assert start(one, links=[{"from": "Street", "to": "Street"}]) == "bad_link"
    assert start(one, {"mob": "rats"}) == "not_found.mob"
    assert start(one, {"mob": table.do("add_mob", name="Rat").created, "count": 100}) == "too_many_fighters"
    assert table.no("attack", ada, skill="melee", targets=[thug]) == "no_conflict"
    table.fight(ada, thug)
    assert start(one) == "conflict_on.another"
    assert table.no("attack", ada, skill="melee", targets=[ben]) == table.no("pass", ben) == "not_in_conflict"


def test_rest_treatment_and_the_scenes_end_wait_for_the_conflict(table, ada, thug):
    table.fight(ada, thug)
    assert table.no("take_rest", length="short") == "conflict_on.rest"
    assert table.no("treat", ada, severity="mild") == "conflict_on.treat"
    assert table.no("end_turn") == "conflict_on.scene"


def test_a_turn_is_one_action_and_passes_when_that_is_settled(table, ada, thug):
    table.fight(ada, thug)
    table.do("small_action", ada, text="Kicks the door shut")
    table.do("check", ada, skill="perception", dice=0)
    assert table.no("pass", thug) == "not_your_turn"
    table.attack(ada, thug, dice=1)
    assert table.no("flee", ada) == "not_your_turn.acted"
    assert table.no("defend", ada, skill="will") == "nothing_to_defend"
    assert table.no("absorb", thug, stress=1) == "nothing_to_absorb"
    table.defend(thug)
    assert table.turn == (1, "Ada")
    table.do("absorb", thug, stress=1)
    table.do("pass", thug)
    assert table.turn == (2, "Ada")


def test_the_attacker_spends_first_and_the_defender_has_the_last_word(table):
    table.fight(ada := table.hero("Ada", tokens=2), thug := table.enemy("Thug", tokens=1))
    attack = table.attack(ada, thug, dice=3).roll.id
    assert table.no("defend", thug, skill="will") == "nothing_to_defend"
    table.do("spend_token", roll=attack, effect="bonus")
    table.do("keep", roll=attack)
    defence = table.defend(thug).roll.id
    assert table.no("spend_token", roll=attack, effect="bonus") == "not_found.roll"
    table.do("spend_token", roll=defence, effect="bonus")
    assert table.view().threats[0].damage == 5 - 2


@pytest.mark.parametrize("defence", [2, 4])
def test_a_good_defence_is_never_a_wound(table, ada, thug, defence):
    table.fight(ada, thug)
    table.attack(ada, thug, dice=2)
    table.defend(thug, defence)
    assert (thug.physical.stress, table.owed()) == (2, [("Thug", "turn")])


@pytest.mark.parametrize(
    ("setting", "total", "shares", "faced"),
    [
        ("split", 3, [], [2, 1]),
        ("split", 3, [0, 3], [0, 3]),
        ("split", 3, [3], [3, 0]),
        ("split", 0, None, [0, 0]),
        ("split", -2, None, [-2, -2]),
        ("full", 3, None, [3, 3]),
    ],
)
def test_an_attack_on_several_is_shared_and_each_defends(table, ada, setting, total, shares, faced):
    table.house(multi_target=setting)
    table.fight(ada, *(pair := [table.enemy("Thug"), table.enemy("Rat")]))
    roll = table.attack(ada, *pair, dice=total).roll.id
    if shares is not None:
        table.do("keep", roll=roll, shares=dict(zip(pair, shares, strict=False)))
    assert [threat.total for threat in table.view().threats] == faced
    assert table.owed() == [("Thug", "defence"), ("Rat", "defence")]


def test_shares_are_of_the_whole_total_and_for_the_targets(table, thug):
    table.fight(ada := table.hero("Ada", tokens=3), thug, rat := table.enemy("Rat"))
    roll = table.attack(ada, thug, rat, dice=3).roll.id
    assert table.no("keep", roll=roll, shares={thug: 1, rat: 1}) == "bad_shares"
    assert table.no("keep", roll=roll, shares={thug: 4, rat: -1}) == "bad_shares"
    assert table.no("keep", roll=roll, shares={ada: 3}) == "bad_shares.stranger"
    table.do("spend_token", roll=roll, effect="reroll", dice=-2)
    assert table.no("keep", roll=roll, shares={thug: -2}) == "bad_shares.not_shared"
    table.do("spend_token", roll=roll, effect="bonus")
    table.do("keep", roll=roll, shares={thug: 0, rat: 0})
    assert [threat.total for threat in table.view().threats] == [0, 0]


@pytest.mark.parametrize(("defence", "held"), [(1, {"Sand": "Ada"}), (2, {}), (3, {"Sand": "Thug"})])
def test_sand_in_the_eyes(table, ada, thug, defence, held):
    table.fight(ada, thug)
    table.do("create_advantage", ada, skill="deceit", name="Sand", target=thug, dice=2)
    table.defend(thug, defence)
    assert (table.holders(), table.turn) == (held, (1, "Thug"))


@pytest.mark.parametrize(("dice", "held"), [(3, {"Fire": "Ada"}), (2, {}), (1, {"Fire": None})])
def test_an_advantage_against_a_difficulty(table, ada, dice, held):
    table.do("create_advantage", ada, skill="crafts", name="Fire", difficulty=2, dice=dice)
    assert table.holders() == held


def test_only_the_gm_hands_out_an_advantage_that_backfired(table, ada, thug):
    fire = table.do("create_advantage", ada, skill="crafts", name="Fire", difficulty=2, dice=0).created
    assert table.no("give_advantage", advantage=fire, to=ada, by=ANNA) == "forbidden.gm_only"
    table.do("give_advantage", advantage=fire, to=thug)
    assert table.holders() == {"Fire": "Thug"}


def test_an_advantage_is_passed_on_at_any_time_and_ends_with_the_conflict(table, ada, ben, thug):
    table.fight(thug, ada, ben)
    net = table.do("add_advantage", ada, name="Net").created
    assert table.no("give_advantage", ben, advantage=net, to=ada, by=BORIS) == "not_holder"
    table.do("give_advantage", ada, advantage=net, to=ben, by=ANNA)
    assert (table.holders(), table.turn) == ({"Net": "Ben"}, (1, "Thug"))
    table.do("end_conflict")
    assert table.no("remove_advantage", advantage=net) == "not_found.advantage"


def test_fleeing_pays_for_the_consequences_of_this_conflict_alone(table, ben, thug):
    table.fight(thug, ada := table.hero("Ada", mental={"consequences": {"mild": "Shaken"}}), ben)
    table.wound(thug, ada, 7)
    table.do("absorb", ada, stress=1, consequences={"mild": "Cut", "moderate": "Rib"})
    table.do("flee", ada)
    assert (ada.tokens, ada.fighting, table.turn) == (2, False, (1, "Ben"))
    table.do("flee", ben)
    assert (ben.tokens, table.conflict) == (0, None)
