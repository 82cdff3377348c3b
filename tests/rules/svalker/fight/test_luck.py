"""S7 and S38: Luck in a round, with the server's dice and with real ones."""

import pytest

from rules.svalker.fight.rounds import CloseRound, ResolveRound
from rules.svalker.rolls.waiting import Keep, SpendLuck
from tests.support.svalker.ring import CHASE, CLUB, FLEE, PARRY, STRIKE
from tests.support.svalker.table import ANNA, BORIS


@pytest.fixture(params=["server", "table"])
def exchange(ring, request):
    """Zip, with 2 Luck, has struck 1 against 0, and parried 0 against 2."""
    ring.house(dice=request.param)
    zip_, rat = ring.duel(luck=2, weapon=CLUB, rat={"weapon": CLUB})
    ring.declare(zip_, "attack", rat)
    ring.declare(rat, "attack", zip_)
    if request.param == "server":
        ring.play(ResolveRound(), [5, 1, 1, 1, 1, 1, 5, 5, 1, 1, 1, 1])
    else:
        ring.round((zip_, STRIKE, 1), (rat, STRIKE, 2))
    return zip_, rat


def spend(ring, who, purpose, effect="success", dice=()):
    ring.play(SpendLuck(roll=ring.roll(who, purpose).id, effect=effect), dice, by=ANNA)


def test_nothing_lands_until_the_last_roll_is_closed_and_all_dice_are_in_view(ring, exchange):
    zip_, rat = exchange
    seen = ring.view(ANNA).fight.exchanges
    assert [(each.attack.successes, each.defence.successes) for each in seen] == [(1, 0), (2, 0)]
    ring.play(Keep(roll=ring.roll(zip_, STRIKE).id), by=ANNA)
    assert (zip_.hp, rat.hp) == (3, 3)
    ring.play(Keep(roll=ring.roll(zip_, PARRY).id), by=ANNA)
    assert (zip_.hp, rat.hp, zip_.luck) == (1, 2, 2)


def test_the_last_point_of_luck_closes_both_rolls(ring, exchange):
    zip_, rat = exchange
    spend(ring, zip_, PARRY)
    spend(ring, zip_, STRIKE)
    assert (zip_.hp, rat.hp, zip_.luck, ring.fight.round) == (2, 1, 0, 2)


def test_a_bought_success_survives_a_reroll(ring, exchange):
    zip_, rat = exchange
    spend(ring, zip_, PARRY)
    if ring.house_rules["dice"] == "server":
        spend(ring, zip_, PARRY, "reroll", [6, 1, 1])
    else:
        spend(ring, zip_, PARRY, "reroll")
        assert (rat.hp, ring.refusal(CloseRound())) == (3, "roll_open")
        ring.score((zip_, PARRY, 1))
    assert (zip_.hp, rat.hp, ring.fight.round) == (3, 2, 2)


def test_the_gm_closes_the_round_for_an_absent_player_and_spends_nothing(ring, exchange):
    zip_, rat = exchange
    assert ring.refusal(Keep(roll=ring.roll(zip_, PARRY).id), by=BORIS) == "forbidden"
    ring.play(CloseRound())
    assert (zip_.hp, rat.hp, zip_.luck, ring.refusal(CloseRound())) == (1, 2, 2, "not_rolling")


def test_a_defence_that_holds_waits_only_while_the_attack_can_still_grow(ring):
    zip_, rat = ring.duel(luck=1, rat={"luck": 1})
    ring.declare(rat, "attack", zip_)
    ring.round((rat, STRIKE, 1), (zip_, PARRY, 1))
    assert ring.waiting(zip_).purpose == PARRY
    ring.play(Keep(roll=ring.roll(rat, STRIKE).id))
    assert (zip_.hp, zip_.luck, ring.fight.round) == (3, 1, 2)


@pytest.mark.parametrize(("successes", "waits"), [(1, True), (2, False)])
def test_a_flight_waits_unless_it_has_won_its_duel(ring, successes, waits):
    zip_, rat = ring.duel(luck=1)
    ring.declare(zip_, "flee")
    ring.round((zip_, FLEE, successes), (rat, CHASE, 1))
    assert (bool(ring.waiting(zip_)), zip_.fighting) == (waits, waits)


def test_a_flight_against_a_secret_number_always_waits_and_does_not_show_it(ring):
    zip_, _rat = ring.duel(luck=1, rat={"flee_difficulty": 1})
    ring.declare(zip_, "flee")
    ring.round((zip_, FLEE, 3))
    (roll,) = ring.view(ANNA).open_rolls
    assert (roll.difficulty, roll.passed, roll.odds.chance, roll.if_kept) == (None, None, None, None)
