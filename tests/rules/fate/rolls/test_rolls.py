"""F1 to F6: dice, what improves them, skills and trade."""

import icepool
import pytest

from tests.support.svalker.table import ANNA, BORIS

LADDER = "terrible poor mediocre average fair good great superb fantastic epic legendary"


def test_totals_are_named_on_the_ladder_and_never_clamped(table, ada):
    for total, name in [*enumerate(LADDER.split(), start=-2), (10, "legendary"), (-4, "terrible")]:
        table.do("adjust", ada, skills={"stealth": total - 1})
        roll = table.do("check", ada, skill="stealth", dice=1).roll
        assert (roll.faces, roll.total, roll.ladder, roll.passed) == ([1, 0, 0, 0], total, name, None)


def test_a_check_passes_on_a_tie(table, ada):
    assert table.do("check", ada, skill="will", difficulty=3, dice=3).roll.passed
    assert not table.do("check", ada, skill="will", difficulty=3, dice=2).roll.passed


@pytest.mark.parametrize(("skill", "difficulty"), [(0, 0), (2, 3), (-1, 3), (0, 5), (4, 0)])
def test_the_odds_are_those_of_four_fate_dice(table, skill, difficulty):
    ada, total = table.hero("Ada", skills={"will": skill}), 4 @ icepool.Die([-1, 0, 1]) + skill
    check = table.command({"type": "check", "character": ada.id, "skill": "will", "difficulty": difficulty})
    odds = table.preview(check)[0].roll
    assert odds.chance == float(total.probability(">=", difficulty))
    assert odds.beats == float(total.probability(">", difficulty))
    assert [(each.total, each.at_least) for each in odds.totals] == [
        (outcome, float(total.probability(">=", outcome))) for outcome in total.outcomes()
    ]


@pytest.mark.parametrize(("answer", "margin"), [(1, 1), (2, 0), (4, -2)])
def test_an_opposed_roll_needs_no_conflict(table, ada, thug, answer, margin):
    assert table.no("oppose", ada, skill="deceit", target=ada) == "same_character"
    table.do("oppose", ada, skill="deceit", target=thug, dice=2)
    assert table.offer(thug, type="defend").roll.chance == (4 + 1) / 81  # +3 or +4: a tie is not enough
    outcome = table.defend(thug, answer)
    assert (outcome.events[-1].params["margin"], outcome.roll.passed) == (margin, margin < 0)
    assert table.owed() == []


def test_bonuses_pile_up_and_survive_a_reroll_until_nothing_is_left_to_spend(table):
    ada = table.hero("Ada", tokens=2)
    rope = table.do("add_advantage", ada, name="Rope").created
    roll = table.do("check", ada, skill="will", dice=-3).roll.id
    assert table.do("spend_token", roll=roll, effect="bonus", by=ANNA).roll.total == -1
    assert table.do("spend_token", roll=roll, effect="reroll", dice=1).roll.total == 3
    assert table.no("spend_token", roll=roll, effect="bonus") == "no_tokens"
    assert table.do("use_advantage", roll=roll, advantage=rope, effect="bonus").roll.total == 5
    assert (ada.tokens, table.holders(), table.owed()) == (0, {}, [])
    assert table.no("keep", roll=roll) == "not_found.roll"


def test_nothing_spends_a_token_but_its_owners_word(table, ben):
    ada = table.hero("Ada", tokens=2)
    bens = table.do("add_advantage", ben, name="Rope").created
    roll = table.do("check", ada, skill="will", dice=0).roll.id
    assert table.no("spend_token", roll=roll, effect="bonus", by=BORIS) == "forbidden.not_yours"
    assert table.no("use_advantage", roll=roll, advantage=bens, effect="bonus") == "not_holder"
    assert table.no("spend_token", roll=roll, effect="bonus", spent=1) == "stale.roll"
    table.do("keep", roll=roll, by=ANNA)
    assert (ada.tokens, table.owed()) == (2, [])


def test_a_roll_stops_waiting_when_the_last_token_goes_elsewhere(table):
    ada = table.hero("Ada", tokens=1)
    table.do("check", ada, skill="will", dice=0)
    table.do("declare_detail", ada, text="I brought lockpicks", item="Lockpicks")
    assert (table.owed(), table.pack(ada)) == ([], {"Lockpicks": 1})


def test_real_dice_are_waited_for_and_a_reroll_asks_again(table):
    table.house(dice="table")
    roll = table.do("check", table.hero("Ada", tokens=1), skill="will").roll.id
    assert table.no("keep", roll=roll) == table.no("end_turn") == "roll_open"
    assert table.no("spend_token", roll=roll, effect="bonus") == "roll_open"
    assert table.no("enter_dice", roll=roll, faces=[1, 1, 1]) == "wrong_dice"
    assert table.do("enter_dice", roll=roll, faces=[1, -1, 0, -1]).roll.total == -1
    assert table.no("enter_dice", roll=roll, faces=[1, 1, 1, 1]) == "already_rolled"
    assert table.do("spend_token", roll=roll, effect="reroll").roll.faces is None
    assert table.do("enter_dice", roll=roll, faces=[1, 1, 1, 1]).roll.by_hand
    assert table.owed() == []


def test_a_skill_answers_to_any_of_its_names_and_is_nought_off_the_sheet(table):
    ada = table.hero("Ada", skills={"Взлом": 3})
    for name in ("engineering", "ИНЖЕНЕРИЯ", "крафт", "Lockpicking", "crafts"):
        assert table.do("check", ada, skill=name, dice=0).roll.total == 3
    roll = table.do("check", ada, skill="покупательная  способность", dice=0).roll
    assert (roll.skill, roll.total, len(table.view().skills)) == ("wealth", 0, 16)
    assert table.no("check", ada, skill="juggling") == "no_such_skill"


def test_magic_needs_the_setting_and_the_skill(table, ben):
    ada = table.hero("Ada", skills={"Иллюзия": 2})
    assert table.no("check", ada, skill="illusion") == "no_such_skill.magic_off"
    table.house(magic=True)
    assert table.do("check", ada, skill="illusion", dice=0).roll.total == 2
    assert table.no("check", characters=[ada, ben], skill="illusion") == "no_such_skill.not_learned"


def test_a_purchase_is_a_wealth_roll_against_the_price(table):
    ada = table.hero("Ada", skills={"wealth": 2})
    table.do("buy", ada, name="Horse", price=4, dice=1)
    table.do("buy", ada, name="Mule", price=3, dice=1)
    assert table.pack(ada) == {"Mule": 1}
