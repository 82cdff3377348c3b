"""The GM's one-off modifiers, checks that are asked for, and the house rules of S13 and S39."""

import pytest

from rules.common.archive import ArchiveCharacter
from rules.common.checks import WithdrawCheck
from rules.common.rooms import AddRoom
from rules.svalker.day.actions import Hide, Hunt
from rules.svalker.handouts import AddCondition
from rules.svalker.map.travel import Travel
from rules.svalker.rolls.checks import AnswerCheck, AskCheck, Check, Expose, Spot
from rules.svalker.rolls.waiting import AmendRoll, EnterDice, Keep, SpendLuck
from tests.support.svalker.ring import PARRY, SHOT, STRIKE, Ring
from tests.support.svalker.table import ANNA, BORIS, RATIONS, TOOTH, Table

LEVER = {"dice": 1, "reason": "A lever"}


def check(who, **more):
    return Check(character=who.id, stat="strength", difficulty=2, **more)


def test_any_roll_that_the_gm_calls_takes_a_modifier_for_itself_alone(table):
    zip_, blob = table.svalker(), table.svalker("Blob")
    table.play(Hide(character=blob.id), [6, 6, 6])
    for command in check(zip_, **LEVER), Spot(character=zip_.id, target=blob.id, **LEVER):
        roll = table.play(command, [1] * 4).roll
        assert [(each.name, each.dice) for each in roll.modifiers] == [("A lever", 1)]
    assert table.play(Expose(character=zip_.id, strength=1, pip=1), [5, 1, 1]).roll.passed  # against the foul world
    assert table.play(check(zip_), [1] * 3).roll.modifiers == []


def test_a_modifier_is_the_gms_and_a_reason_needs_one(table):
    zip_ = table.svalker()
    assert table.refusal(check(zip_, dice=1), by=ANNA) == "forbidden"
    assert table.refusal(check(zip_, reason="A lever")) == "no_modifier"


def test_a_modifier_for_the_next_roll_is_used_once_and_not_by_a_secret_or_another_kind_of_roll(table):
    zip_ = table.svalker(weapon=TOOTH)
    table.play(AddCondition(character=zip_.id, name="A lever", dice=2, once=True, on=["check"]))
    assert table.offer(zip_, ANNA, type="check").roll.pool == 5
    table.play(check(zip_, secret=True), [1] * 3)
    table.play(Hunt(character=zip_.id), [1] * 3)
    table.play(check(zip_), [1] * 5, by=ANNA)
    table.play(check(zip_), [1] * 3, by=ANNA)
    assert zip_.conditions == []


def test_the_night_does_not_use_it_up(table):
    zip_ = table.svalker(items=[RATIONS], disease={"stage": 1})
    table.play(AddCondition(character=zip_.id, name="A lever", dice=2, once=True))
    table.end_day([1] * 3)
    assert [each.name for each in zip_.conditions] == ["A lever"]


def test_in_a_round_it_goes_to_the_fighters_own_move():
    ring = Ring(dice="table")
    rat, zip_ = ring.enemy(), ring.svalker()
    ring.start(rat, zip_)
    ring.play(AddCondition(character=zip_.id, name="High ground", dice=1, once=True))
    ring.declare(rat, "attack", zip_)
    ring.declare(zip_, "attack", rat)
    offer = ring.offer(zip_, ANNA, move="attack")
    assert (offer.roll.pool, {each.pool for each in offer.defences}) == (4, {3})
    called = ring.throw()
    assert (called["Zip", STRIKE][0], called["Zip", PARRY][0]) == (4, 3)


@pytest.mark.parametrize(
    ("ruling", "drawn", "faces", "successes"),
    [({"dice": 2}, [2, 3], [1, 4, 6, 2, 3], 1), ({"dice": -1}, [], [1, 4], 0), ({"pip": 1}, [], [1, 4, 6], 2)],
)
def test_an_amended_roll_keeps_its_dice(table, ruling, drawn, faces, successes):
    zip_ = table.svalker(luck=1)
    key = table.play(check(zip_), [1, 4, 6]).roll.id
    roll = table.play(AmendRoll(roll=key, **ruling), drawn).roll
    assert (roll.faces, roll.successes) == (faces, successes)
    if successes < 2:
        assert table.refusal(Keep(roll=key, amended="never"), by=ANNA) == "stale"
    else:
        assert table.waiting(zip_) is None


def test_with_real_dice_only_the_added_ones_are_entered_and_a_reroll_throws_them_all():
    zip_ = (table := Table(dice="table")).svalker(luck=1)
    key = table.play(check(zip_)).roll.id
    table.play(EnterDice(roll=key, faces=[1, 4, 6]))
    for _ in range(2):
        table.play(AmendRoll(roll=key, **LEVER))
    assert (table.waiting(zip_).standing, table.refusal(EnterDice(roll=key, faces=[1] * 5))) == (
        [1, 4, 6],
        "wrong_dice",
    )
    assert table.play(EnterDice(roll=key, faces=[2, 3])).roll.faces == [1, 4, 6, 2, 3]
    table.play(SpendLuck(roll=key, effect="reroll"))
    assert table.play(EnterDice(roll=key, faces=[6] * 5)).roll.successes == 5


def test_players_do_not_learn_how_an_enemys_roll_was_amended(table):
    key = table.play(check(table.enemy(luck=1, met=True)), [1, 1, 1]).roll.id
    table.play(AmendRoll(roll=key, **LEVER), [1])
    assert "A lever" not in table.known_to(ANNA)


def test_an_asked_check_waits_for_its_player_who_rolls_it_with_their_luck(table):
    zip_ = table.svalker(luck=1)
    table.play(AskCheck(character=zip_.id, stat="agility", difficulty=17, secret_difficulty=True, **LEVER))
    view = table.view(ANNA)
    assert (view.your_move, view.asked_checks[0].odds.pool) == ("check", 4)
    assert '"difficulty": 17' not in table.known_to(ANNA)
    assert table.refusal(AnswerCheck(character=zip_.id), by=BORIS) == "forbidden"
    table.play(AnswerCheck(character=zip_.id), [1] * 4, by=ANNA)
    assert (table.waiting(zip_).difficulty, table.view().asked_checks) == (17, [])
    assert table.refusal(AnswerCheck(character=zip_.id), by=ANNA) == "not_found"


def test_an_asked_check_ends_when_it_is_withdrawn_or_its_character_leaves_the_room(table):
    zip_ = table.svalker()
    for end in (
        WithdrawCheck(character=zip_.id),
        AddRoom(name="Cellar", characters=[zip_.id]),
        ArchiveCharacter(character=zip_.id),
    ):
        table.play(AskCheck(character=zip_.id, stat="agility"))
        assert table.play(end).events[0].code == "withdraw_check"
        assert table.view().asked_checks == []


@pytest.mark.parametrize(("rule", "pip"), [("penalty", 1), ("only_six", -1)])
@pytest.mark.parametrize(("gap", "purpose"), [(0, STRIKE), (2, SHOT)])
def test_s39_with_only_six_no_bonus_helps_the_unarmed(rule, pip, gap, purpose):
    ring = Ring(dice="table", unarmed=rule)
    zip_, rat = ring.duel(gap, conditions=[{"name": "Blessed", "pip": 1, "secret": True}])
    ring.declare(zip_, "full_attack", rat)
    assert ring.throw()["Zip", purpose] == (3, pip)
    assert ring.play(AmendRoll(roll=ring.roll(zip_, purpose).id, pip=2)).roll.pip == {1: 3, -1: -1}[pip]


def test_s39_only_six_leaves_the_armed_alone():
    zip_, rat = (ring := Ring(dice="table", unarmed="only_six")).duel(weapon=TOOTH)
    ring.declare(zip_, "full_attack", rat)
    assert ring.throw()["Zip", STRIKE] == (3, 1)


def test_s13_in_items_every_single_thing_counts(table):
    table.draw("..")
    zip_ = table.svalker(weapon=TOOTH, items=[RATIONS], square=[0, 0])
    assert zip_.load == 1
    table.house(load="items")
    assert (zip_.load, table.refusal(Travel(character=zip_.id, square=(1, 0)))) == (10, "overloaded")
