"""S4 and S21: duels, hiding and the spot check."""

import pytest

from rules.svalker.day.actions import Hide, Hunt, Rest, Sleep, TreatWounds
from rules.svalker.rolls.checks import Spot
from rules.svalker.rolls.waiting import EnterDice, Keep, SpendLuck
from tests.support.svalker.table import ANNA, BORIS


def duel(table, dice=(), luck=(0, 0)):
    zip_, blob = table.svalker(luck=luck[0]), table.svalker("Blob", player="boris", instinct=2, luck=luck[1])
    table.play(Hide(character=zip_.id, watcher=blob.id), dice, by=ANNA)
    return zip_, blob


@pytest.mark.parametrize(("dice", "hidden"), [([5, 5, 1, 5, 1], True), ([5, 1, 1, 5, 1], False), ([1] * 5, False)])
def test_the_hider_must_score_more(table, dice, hidden):
    zip_, blob = duel(table, dice)
    assert (zip_.hidden, zip_.actions_left, blob.actions_left, blob.fatigue) == (hidden, 2, 3, 0)


def test_the_watcher_may_answer_a_kept_roll_with_luck(table):
    zip_, blob = duel(table, [5, 1, 1, 1, 1], luck=(1, 1))
    table.play(Keep(roll=table.waiting(zip_).id), by=ANNA)
    assert not zip_.hidden
    table.play(SpendLuck(roll=table.waiting(blob).id, effect="success"), by=BORIS)
    assert (zip_.hidden, table.view().open_rolls) == (False, [])


def test_the_hider_may_answer_a_kept_roll_with_luck(table):
    zip_, blob = duel(table, [5, 1, 1, 5, 1], luck=(2, 1))
    table.play(Keep(roll=table.waiting(blob).id), by=BORIS)
    table.play(SpendLuck(roll=table.waiting(zip_).id, effect="success"), by=ANNA)
    assert (zip_.hidden, zip_.luck, table.view().open_rolls) == (True, 1, [])


def test_a_duel_that_is_already_won_does_not_wait(table):
    zip_, _ = duel(table, [5, 1, 1, 1, 1], luck=(1, 0))
    assert zip_.hidden


@pytest.mark.parametrize("order", [1, -1])
def test_table_dice_come_in_either_order(table, order):
    table.house(dice="table")
    zip_, blob = duel(table)
    for who, faces in [(zip_, [5, 5, 1]), (blob, [6, 1])][::order]:
        assert not zip_.hidden
        table.play(EnterDice(roll=table.waiting(who).id, faces=faces))
    assert (zip_.hidden, table.view().open_rolls) == (True, [])


def test_the_odds_of_a_reroll_are_against_what_the_rival_has_rolled(table):
    zip_, blob = duel(table, [1, 1, 1, 5, 5], luck=(2, 1))
    assert table.waiting(zip_).odds.chance == pytest.approx(1 / 27)
    table.play(SpendLuck(roll=table.waiting(zip_).id, effect="success"))
    assert table.waiting(zip_).odds.chance == pytest.approx(7 / 27)
    assert table.waiting(blob).odds.chance == pytest.approx(5 / 9)


def test_a_hider_who_has_moved_on_is_not_hidden_by_the_late_result(table):
    zip_, blob = duel(table, [5, 1, 1, 1, 1], luck=(0, 1))
    table.play(Hunt(character=zip_.id), [1, 1, 1])
    table.play(Keep(roll=table.waiting(blob).id))
    assert not zip_.hidden


def test_the_days_end_closes_both_sides(table):
    zip_, _ = duel(table, [5, 1, 1, 1, 1], luck=(1, 1))
    table.end_day()
    assert (zip_.hidden, table.view().open_rolls) == (True, [])


def test_a_watchers_death_leaves_the_hider_with_no_watcher(table):
    zip_, blob = duel(table, [5, 1, 1, 1, 1], luck=(0, 1))
    table.adjust(blob, status="dead")
    assert (zip_.hidden, table.view().open_rolls) == (True, [])


def test_a_hiders_death_ends_the_duel(table):
    zip_, _ = duel(table, [5, 1, 1, 1, 1], luck=(1, 1))
    outcome = table.adjust(zip_, status="dead")
    assert table.view().open_rolls == []
    assert [event.code for event in outcome.events] == ["adjust", "dies", "roll_dropped", "roll_dropped"]


def test_a_roll_that_has_changed_since_it_was_seen_is_stale(table):
    zip_ = table.svalker(luck=2)
    roll = table.play(Hide(character=zip_.id), [1, 1, 1]).roll
    table.play(SpendLuck(roll=roll.id, effect="reroll", luck_spent=0), [5, 1, 1])
    assert table.refusal(Keep(roll=roll.id, luck_spent=0)) == "stale"


def test_an_offer_does_not_take_credit_for_the_roll_that_it_would_keep(table):
    zip_ = table.svalker(luck=1, hp=1)
    table.play(TreatWounds(character=zip_.id), [6, 1, 1])
    assert table.offer(zip_, type="hide").heals == 0


@pytest.mark.parametrize(("dice", "hidden"), [([5, 1, 1], True), ([4, 4, 4], False)])
def test_with_no_watcher_one_success_hides(table, dice, hidden):
    zip_ = table.svalker()
    table.play(Hide(character=zip_.id), dice)
    assert zip_.hidden is hidden


def test_hiding_lasts_through_sleep_and_rest_only(table):
    zip_ = table.svalker()
    table.play(Hide(character=zip_.id), [5, 1, 1])
    table.play(Sleep(character=zip_.id))
    table.play(Rest(character=zip_.id))
    table.end_day()
    assert zip_.hidden
    table.play(Hunt(character=zip_.id), [1, 1, 1])
    assert not zip_.hidden


@pytest.mark.parametrize(("dice", "hidden"), [([5, 1, 1], True), ([5, 5, 1], False)])
def test_a_later_spot_check_must_match_the_kept_successes(table, dice, hidden):
    zip_, rat = table.svalker(), table.enemy()
    table.play(Hide(character=zip_.id), [5, 5, 1])
    table.play(Spot(character=rat.id, target=zip_.id), dice)
    assert zip_.hidden is hidden


def test_nobody_hides_from_itself_or_is_spotted_in_the_open(table):
    zip_, rat = table.svalker(), table.enemy()
    assert table.refusal(Hide(character=zip_.id, watcher=zip_.id)) == "same_character"
    assert table.refusal(Spot(character=rat.id, target=zip_.id)) == "not_hidden"
