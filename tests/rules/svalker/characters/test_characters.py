"""S8 to S11: sheets, archetypes, XP, enemies and the GM's adjustments."""

import pytest

from rules.common.players import PassCharacter
from rules.svalker.characters.creation import AddCharacter, ConfirmDeath, MakeCharacter
from rules.svalker.characters.sheet import Adjust, Describe
from rules.svalker.day.actions import Rest, TreatWounds
from rules.svalker.handouts import AwardXp, SetWeather
from tests.support.svalker.table import ANNA, BORIS, Figure


def make(table, archetype, dice=(1,)):
    return Figure(table, table.play(MakeCharacter(name="Zip", archetype=archetype), dice, by=ANNA).created)


def test_a_new_character(table):
    zip_ = make(table, "strong")
    assert (zip_.luck, zip_.xp, zip_.level, zip_.fatigue, zip_.history, zip_.player) == (1, 0, 1, 0, "", "anna")
    assert zip_.hp == zip_.max_hp == zip_.capacity == zip_.strength


@pytest.mark.parametrize(("agility", "speed"), [(1, 1), (3, 1), (4, 2), (5, 2)])
def test_speed(table, agility, speed):
    assert table.svalker(agility=agility).speed == speed


@pytest.mark.parametrize(("archetype", "best"), [("strong", "strength"), ("agile", "agility"), ("clever", "instinct")])
def test_ten_points_with_the_most_in_the_archetypes_stat(table, archetype, best):
    spreads = set()
    for face in (1, 2, 3):
        zip_ = make(table, archetype, [face])
        others = [stat for stat in ("strength", "agility", "instinct") if stat != best]
        spreads.add(tuple(getattr(zip_, stat) for stat in (best, *others)))
        table.adjust(zip_, status="dead")
    assert spreads == {(5, 3, 2), (5, 2, 3), (4, 3, 3)}


def test_each_archetype_is_given_once(table):
    make(table, "strong")
    assert table.refusal(MakeCharacter(name="Blob", archetype="strong"), by=BORIS) == "archetype_taken"
    assert {make(table, None, [1, 1]).archetype for _ in range(2)} == {"agile", "clever"}
    assert table.refusal(MakeCharacter(name="Blob"), by=BORIS) == "party_full"


def test_the_gm_can_admit_more_who_have_no_archetype(table):
    table.house(extra_characters=1)
    assert [make(table, None, [1, 1]).archetype is None for _ in range(4)] == [False, False, False, True]
    assert table.refusal(MakeCharacter(name="Blob"), by=BORIS) == "party_full"


def test_only_death_frees_an_archetype_for_a_successor(table):
    zip_ = table.svalker(archetype="clever", hp=0, dice=[1])
    assert "clever" not in table.view().free_archetypes
    table.play(ConfirmDeath(character=zip_.id))
    assert make(table, "clever").archetype == "clever"


def test_one_brought_back_cannot_share_its_successors_archetype(table):
    zip_ = table.svalker(archetype="clever", status="dead")
    make(table, "clever")
    assert table.refusal(Adjust(character=zip_.id, status="active")) == "archetype_taken"
    table.adjust(zip_, status="active", archetype=None)
    assert zip_.hp == 1


@pytest.mark.parametrize(("amount", "level", "xp"), [(9, 1, 99), (10, 2, 0), (235, 4, 25)])
def test_every_hundred_xp_is_a_level(table, amount, level, xp):
    zip_ = table.svalker(xp=90)
    table.play(AwardXp(character=zip_.id, amount=amount))
    assert (zip_.level, zip_.xp, zip_.strength) == (level, xp, 3)


def test_wounds_stay_when_strength_changes(table):
    zip_ = table.svalker(strength=5, hp=3)
    table.adjust(zip_, strength=6)
    assert (zip_.hp, zip_.max_hp) == (4, 6)
    table.adjust(zip_, strength=1, dice=[2])
    assert (zip_.hp, zip_.status) == (0, "dying")


def test_adjust_merges_a_disease_key_by_key_and_is_logged(table):
    zip_ = table.svalker(fatigue=2, disease={"strength": 3, "stage": 1})
    (event,) = table.adjust(zip_, disease={"stage": 2}).events
    assert (zip_.disease.strength, zip_.stage, zip_.fatigue) == (3, 2, 2)
    assert [change["field"] for change in event.params["changes"]] == ["disease"]


@pytest.mark.parametrize(
    ("values", "code"),
    [
        ({"hp": 4}, "hp_over_maximum"),
        ({"max_hp": 9}, "max_hp_is_strength"),
        ({"hp": 1, "status": "dying"}, "status_against_hp"),
        ({"dying_days": 2}, "no_dying_clock"),
    ],
)
def test_adjust_keeps_a_sheet_consistent(table, values, code):
    assert table.refusal(Adjust(character=table.svalker().id, **values)) == code


def test_a_player_writes_its_story_but_not_its_numbers(table):
    zip_ = table.svalker(personality="Shrill")
    table.play(Describe(character=zip_.id, history="Hatched."), by=ANNA)
    assert (zip_.personality, zip_.history) == ("Shrill", "Hatched.")
    assert table.refusal(Adjust(character=zip_.id, luck=9), by=ANNA) == "forbidden"


def test_a_character_changes_hands(table):
    zip_ = table.svalker()
    table.play(PassCharacter(character=zip_.id, player="boris"), by=ANNA)
    assert (zip_.player, table.refusal(Rest(character=zip_.id), by=ANNA)) == ("boris", "forbidden")


def test_an_enemy_has_hp_of_its_own_and_no_luck(table):
    rat = Figure(table, table.play(AddCharacter(name="Rat", npc=True, strength=2, max_hp=7)).created)
    assert (rat.hp, rat.max_hp, rat.luck) == (7, 7, 0)


def test_an_enemy_takes_no_part_in_the_days_end(table):
    rat = table.enemy(actions_left=0, disease={"stage": 4}, conditions=[{"name": "Dazed", "turns": 1}])
    table.play(SetWeather(temperature=-2))
    table.end_day()
    assert (rat.hp, rat.stage, len(rat.conditions), rat.actions_left) == (3, 4, 1, 3)


def test_an_enemy_is_dying_with_no_clock_until_healed(table):
    rat = table.enemy(hp=0)
    table.end_day()
    assert (rat.status, rat.dying_days) == ("dying", None)
    table.play(TreatWounds(character=table.svalker().id, target=rat.id), [6, 1, 1])
    assert rat.status == "active"
