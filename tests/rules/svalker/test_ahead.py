"""Forecasts, against odds that icepool gives exactly."""

from itertools import count

import pytest
from icepool import Die, d6
from icepool import map as step

from rules.core.dice import QuickDice
from rules.core.refusals import Refusal
from rules.svalker.day.end_of_day import EndTurn
from rules.svalker.day.standing_orders import SetOrders
from rules.svalker.fight.setup import StartFight
from rules.svalker.rolls.checks import Check, Expose
from tests.support.svalker.ring import CLUB, SLING, Ring, entrant
from tests.support.svalker.table import GM, RATIONS, RAW_MEAT


def look(table, command, runs=400):
    before, done = table.memory.snapshot(), count(1)
    outlook = table.system.look_ahead(state := table.state(), GM, command, lambda: next(done) < runs, QuickDice(1))
    assert (outlook.runs, state.changes(), table.memory.snapshot()) == (runs, [], before)
    return outlook


def successes(dice, lowest=5):
    return dice @ (d6 >= lowest)


def duel(hp, attacks, defences):
    """S38, S39: the distribution of both sides' HP and of the rounds, once either has fallen."""
    harm = [
        (attack - defence).map(lambda margin: max(margin, 0))
        for attack, defence in zip(attacks, defences[::-1], strict=True)
    ]

    def one_round(state, dealt, taken):
        one, other, rounds = state
        return (max(one - taken, 0), max(other - dealt, 0), rounds + 1) if one and other else state

    state = Die([(*hp, 0)])
    for _ in range(40):
        state = step(one_round, state, *harm, star=False)
    return state


@pytest.mark.parametrize(
    ("zip_", "gap", "exact"),
    [
        ({"strength": 4, "weapon": CLUB}, 0, ((4, 3), (successes(4), successes(3)), (successes(4), successes(3)))),
        ({"strength": 3}, 0, ((3, 3), (successes(3, 6), successes(3)), (successes(3), successes(3)))),
        ({"instinct": 5, "weapon": SLING}, 3, ((3, 3), (successes(5), successes(3)), (successes(5), successes(3)))),
    ],
)
def test_a_duel_comes_out_as_its_exact_odds_say(zip_, gap, exact):
    ring = Ring(dice="table")
    one, other = ring.svalker(luck=3, **zip_), ring.enemy(weapon=SLING if gap else CLUB)
    outlook, end = look(ring, StartFight(fighters=[entrant(one), entrant(other, gap)])), duel(*exact)

    def near(happens):
        return pytest.approx(float(end.map(happens, star=True).probability(True)), abs=outlook.margin)

    assert outlook.wins == {"party": near(lambda a, b, _: a > 0 == b), "enemies": near(lambda a, b, _: b > 0 == a)}
    assert outlook.falls == {one.id: near(lambda a, _b, _: a == 0), other.id: near(lambda _a, b, _: b == 0)}
    rounds = end.marginals[2]
    assert outlook.rounds == pytest.approx(float(rounds.mean()), abs=3 * rounds.sd() / 400**0.5)


def test_those_whom_nothing_reaches_approach_first():
    ring = Ring()
    sure = {"strength": 1, "agility": 2, "conditions": [{"name": "Sure", "pip": 9, "dice": 5, "on": ["attack_melee"]}]}
    outlook = look(ring, StartFight(fighters=[entrant(ring.svalker(**sure)), entrant(ring.enemy(**sure), 6)]), 5)
    assert (outlook.lengths, outlook.undecided) == ([0, 0, 1], 1)  # at Speed 1 they meet in round 3, and both fall


def test_a_fight_that_nobody_can_win_is_cut_short():
    ring, blunt = Ring(), CLUB | {"damage": 0}
    outlook = look(
        ring, StartFight(fighters=[entrant(ring.svalker(weapon=blunt)), entrant(ring.enemy(weapon=blunt))]), 2
    )
    assert (outlook.rounds, outlook.undecided) == (50, 1)


def test_a_week_says_who_runs_out_of_food_and_falls_and_when(table):
    zip_ = table.svalker(items=[RATIONS | {"quantity": 2}], luck=1)
    table.house(dice="table")
    table.play(Check(character=zip_.id, stat="agility"))
    [fortunes] = look(table, EndTurn(), 2).party
    assert (fortunes.starves, fortunes.falls) == ([0, 0, 1, 1, 1, 1, 1], [0, 0, 0, 0, 1, 1, 1])


def test_a_week_on_raw_meat_makes_one_ill_as_the_exact_odds_say(table):
    zip_ = table.svalker(items=[RAW_MEAT | {"quantity": 7}])
    table.play(SetOrders(character=zip_.id, eat_bad_food=True))
    outlook, stays_well = look(table, EndTurn(), 150), float((successes(3, 6) >= 1).probability(True))
    assert outlook.party[0].falls_ill == pytest.approx([1 - stays_well**day for day in range(1, 8)], abs=outlook.margin)
    assert look(table, EndTurn(orders=[]), 1).party[0].falls_ill == [0] * 7


def test_a_week_says_when_an_order_fails(table):
    zip_, blob = table.svalker(), table.svalker()
    table.play(SetOrders(character=zip_.id, orders=[{"type": "gather", "resource": "Gold"}]))
    skips = {each.character: each.skips_an_order for each in look(table, EndTurn(), 1).party}
    assert skips == {zip_.id: [1] * 7, blob.id: [0] * 7}


@pytest.mark.parametrize(("rule", "chance"), [("on_failure", 1), ("never", 0)])
def test_a_week_says_when_an_illness_gets_worse(table, rule, chance):
    table.house(disease_worsens=rule)
    table.svalker(items=[RATIONS | {"quantity": 7}], disease={"strength": 9, "stage": 1})
    [fortunes] = look(table, EndTurn(), 2).party
    assert (fortunes.falls_ill[-1], fortunes.worsens[-1]) == (0, chance)


def test_there_is_no_week_ahead_during_a_fight():
    (ring := Ring()).duel()
    with pytest.raises(Refusal, match="fight_on"):
        look(ring, EndTurn())


def test_a_roll_that_waits_for_real_dice_falls_anew_in_each_run():
    (ring := Ring(dice="table")).play(Expose(character=ring.svalker(items=[RATIONS]).id, strength=1))
    outlook = look(ring, EndTurn(), 200)
    assert outlook.party[0].falls_ill[0] == pytest.approx((5 / 6) ** 3, abs=outlook.margin)
