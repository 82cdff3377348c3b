"""Travel and scouting (S22, S23)."""

import pytest

from rules.svalker.day.actions import Hide, Rest
from rules.svalker.map.travel import Scout, Travel
from tests.support.svalker.table import ANNA, BORIS, PILL


def travel(who, x, y):
    return Travel(character=who.id, square=(x, y))


def scout(who, x, y):
    return Scout(character=who.id, square=(x, y))


def goals(table, who, kind):
    offers = table.offers(who, ANNA)
    return {tuple(offer.command["square"]) for offer in offers if offer.command["type"] == kind and not offer.obstacle}


@pytest.mark.parametrize(("agility", "speed"), [(1, 1), (3, 1), (4, 2), (5, 2), (6, 3)])
def test_an_action_goes_up_to_speed_squares_for_one_fatigue(table, agility, speed):
    table.draw(".......")
    zip_ = table.svalker(agility=agility, square=(0, 0))
    refusal = table.refused(travel(zip_, speed + 1, 0), by=ANNA)
    assert (refusal.code, refusal.params["steps"], refusal.params["speed"]) == ("too_far", speed + 1, speed)
    table.play(travel(zip_, speed, 0), by=ANNA)
    table.play(travel(zip_, speed * 2, 0), by=ANNA)
    assert (zip_.square, zip_.actions_left, zip_.fatigue) == ((speed * 2, 0), 1, 2)


def test_a_corner_is_two_steps_away(table):
    table.draw("..", "..")
    assert table.refusal(travel(table.svalker(square=(0, 0)), 1, 1)) == "too_far"


@pytest.mark.parametrize("between", "? ")
def test_the_way_leads_round_what_is_not_open(table, between):
    table.draw(f".{between}.", "...")
    zip_ = table.svalker(agility=6, square=(0, 0))
    assert table.refused(travel(zip_, 2, 0)).params["steps"] == 4
    table.adjust(zip_, agility=8)
    table.play(travel(zip_, 2, 0))
    assert zip_.square == (2, 0)


@pytest.mark.parametrize(
    ("go", "goal", "sheet", "why"),
    [
        (travel, (9, 9), {}, ("off_map", "")),
        (travel, (2, 0), {}, ("not_open", "")),
        (travel, (3, 0), {}, ("too_far", "no_way")),
        (travel, (0, 0), {}, ("already_there", "")),
        (travel, (1, 0), {"actions_left": 0}, ("no_actions_left", "")),
        (travel, (1, 0), {"items": [PILL | {"quantity": 4}]}, ("overloaded", "")),
        (travel, (1, 0), {"disease": {"stage": 4}}, ("cannot_act", "deaths_door")),
        (travel, (1, 0), {"hp": 0, "dying_days": 2}, ("cannot_act", "dying")),
        (travel, (1, 0), {"square": None}, ("not_here", "no_square")),
        (scout, (-1, 0), {}, ("off_map", "")),
        (scout, (1, 0), {}, ("not_unknown", "")),
        (scout, (1, 1), {}, ("too_far", "scout")),
        (scout, (2, 0), {}, ("too_far", "scout")),
        (scout, (0, 1), {"actions_left": 1}, ("no_actions_left", "too_few")),
        (scout, (0, 1), {"items": [PILL | {"quantity": 4}]}, ("overloaded", "")),
        (scout, (0, 1), {"square": None}, ("not_here", "no_square")),
    ],
)
def test_a_refusal_says_why(table, go, goal, sheet, why):
    table.draw("..?.", "??")
    zip_ = table.svalker(**{"agility": 8, "square": (0, 0)} | sheet)
    refusal = table.refused(go(zip_, *goal), by=ANNA)
    assert (refusal.code, refusal.case) == why


def test_a_full_pack_is_not_too_much_and_only_its_player_moves_a_character(table):
    table.draw("..")
    zip_ = table.svalker(square=(0, 0), items=[PILL | {"quantity": 3}])
    assert table.refusal(travel(zip_, 1, 0), by=BORIS) == "forbidden"
    table.play(travel(zip_, 1, 0), by=ANNA)
    assert zip_.square == (1, 0)


def test_travel_ends_hiding_and_can_end_in_a_collapse(table):
    table.draw("..")
    zip_ = table.svalker(square=(0, 0), fatigue=4)
    table.play(Hide(character=zip_.id), [6, 6])
    table.play(travel(zip_, 1, 0))
    assert (zip_.square, zip_.hidden, zip_.asleep, zip_.fatigue, zip_.actions_left) == ((1, 0), False, True, 3, 0)


@pytest.mark.parametrize("rests", [0, 1])
def test_scouting_opens_a_square_and_three_beside_it_and_ends_the_day(table, rests):
    table.draw("????", ".???", "????")
    zip_ = table.svalker(square=(0, 1))
    for _ in range(rests):
        table.play(Rest(character=zip_.id))
    table.play(scout(zip_, 1, 1), by=ANNA)
    assert table.opened() == {"A2", "B2", "B1", "B3", "C2"}
    assert (zip_.square, zip_.actions_left, zip_.fatigue) == ((1, 1), 0, 2)


def test_scouting_at_the_edge_adds_no_square(table):
    table.draw(".?")
    table.play(scout(table.svalker(square=(0, 0)), 1, 0))
    assert [(square.label, square.open) for square in table.view().squares] == [("A1", True), ("B1", True)]


def test_an_enemy_who_goes_into_the_unknown_opens_nothing_for_the_party(table):
    table.draw(".??")
    table.paint(1, 0, name="Lair")
    rat = table.enemy(square=(0, 0), met=True)
    table.play(scout(rat, 1, 0))
    assert (rat.square, table.sheet(rat, ANNA).square, table.opened()) == ((1, 0), None, {"A1"})
    assert "Lair" not in table.known_to(ANNA)


@pytest.mark.parametrize(("go", "mark"), [(travel, "."), (scout, "?")])
def test_only_the_gm_is_told_of_an_enemy_on_the_square(table, go, mark):
    table.draw("." + mark)
    zip_, rat = table.svalker(square=(0, 0)), table.enemy(square=(1, 0))
    told = table.play(go(zip_, 1, 0), by=ANNA).events[-1]
    assert (told.code, told.audience, told.params["other"], rat.met) == ("comes_upon", "gm", "Rat", False)
    assert "Rat" not in table.known_to(ANNA)


def test_the_squares_on_offer_are_those_that_the_commands_accept(table):
    table.draw("?.?.", "..? ", "?...")
    zip_ = table.svalker(agility=4, square=(1, 1))
    reach, unknown = {(1, 0), (0, 1), (1, 2), (2, 2)}, {(2, 1)}
    assert (goals(table, zip_, "travel"), goals(table, zip_, "scout")) == (reach, unknown)
    assert (table.offer(zip_, type="travel").fatigue, table.offer(zip_, type="scout").fatigue) == (1, 2)
    for goal in {(x, y) for x in range(4) for y in range(3)} - reach:
        assert table.refusal(travel(zip_, *goal)) in {"too_far", "not_open", "off_map", "already_there"}
    table.adjust(zip_, actions_left=1)
    assert (goals(table, zip_, "travel"), goals(table, zip_, "scout")) == (reach, set())
