"""S43 to S46: approach, retreat, flight and breaking through."""

import pytest

from rules.svalker.fight.setup import PlaceFighter
from tests.support.svalker.ring import CHASE, DODGE, FLEE, PARRY, SHOT, STRIKE, entrant


@pytest.mark.parametrize(
    ("agility", "gap", "end"), [(1, 3, 1), (3, 3, 1), (5, 3, 2), (6, 3, 3), (8, 3, 3), (4, -5, -2), (4, -2, -2)]
)
def test_an_approach_goes_up_to_speed_and_strikes_if_it_arrives(ring, agility, gap, end):
    zip_, rat = ring.duel(gap, agility=agility)
    ring.declare(zip_, "approach", rat)
    assert set(ring.round()) == ({("Zip", STRIKE), ("Rat", PARRY)} if end == gap else set())
    assert ring.at(zip_, rat) == [end, gap]


def test_the_targets_shot_still_comes_and_stops_nothing(ring):
    zip_, rat = ring.duel(1)
    ring.declare(zip_, "approach", rat)
    ring.declare(rat, "attack", zip_)
    ring.round((rat, SHOT, 2), (zip_, DODGE, 1), (zip_, STRIKE, 2))
    assert (zip_.hp, rat.hp, ring.at(zip_)) == (2, 1, [1])


@pytest.mark.parametrize(
    ("gap", "zip_first", "ends"),
    [
        (5, True, [2, 2]),
        (4, True, [2, 2]),
        (4, False, [1, 1]),
        (1, True, [1, 1]),
        (1, False, [0, 0]),
        (6, True, [2, 3]),
    ],
)
def test_two_who_approach_each_other_meet_where_the_first_listed_gets_to(ring, gap, zip_first, ends):
    zip_, rat = ring.svalker(agility=4), ring.enemy(agility=6)
    ring.start(*[(zip_, 0), (rat, gap)][:: 1 if zip_first else -1])
    ring.declare(rat, "approach", zip_)
    ring.declare(zip_, "approach", rat)
    assert len(ring.round()) == (4 if gap <= 5 else 0)
    assert ring.at(zip_, rat) == ends


@pytest.mark.parametrize(("gap", "move", "lands"), [(1, "approach", True), (2, "approach", False), (1, "flee", False)])
def test_a_melee_attack_on_a_distant_target_lands_only_if_it_comes(ring, gap, move, lands):
    zip_, rat = ring.duel(gap)
    ring.declare(zip_, "attack", rat, reach="melee")
    ring.declare(rat, move, zip_, strike=False)
    called = ring.throw()
    assert (("Zip", STRIKE) in called, ("Rat", PARRY) in called) == (lands, lands)


@pytest.mark.parametrize(
    ("began", "now", "end"),
    [
        ((0, 3), (0, 3), -2),
        ((0, -3), (0, -3), 2),
        ((9, 0), (4, 5), 2),  # away from the enemy, even if that is not the way home
        ((5, 9), (3, 3), 5),  # home, even if the enemy came from there too
        ((-5, -9), (3, 3), 1),
        ((0, 4), (0, 0), -2),
        ((0, -4), (0, 0), 2),
        ((0, 0), (0, 0), -2),
    ],
)
def test_the_way_of_a_retreat(ring, began, now, end):
    zip_, rat = ring.svalker(agility=4), ring.enemy()
    ring.start((zip_, began[0]), (rat, began[1]))
    for who, position in zip((zip_, rat), now, strict=True):
        ring.play(PlaceFighter(character=who.id, position=position))
    ring.declare(zip_, "retreat")
    ring.round()
    assert ring.at(zip_) == [end]


def test_a_retreat_is_from_the_nearest_enemy_who_can_fight(ring):
    zip_ = ring.svalker()
    ring.start(zip_, (ring.enemy("Far"), 5), (ring.enemy("Near"), -2), (ring.enemy("Down", hp=0), 1))
    ring.declare(zip_, "retreat")
    ring.round()
    assert ring.at(zip_) == [1]


@pytest.mark.parametrize(
    ("gap", "move", "purpose", "ends"),
    [(0, "attack", STRIKE, [-1, 0]), (2, "attack", SHOT, [-1, 2]), (1, "approach", STRIKE, [-1, 0])],
)
def test_attacks_on_one_who_retreats_still_come(ring, gap, move, purpose, ends):
    zip_, rat = ring.duel(gap)
    ring.declare(zip_, "retreat")
    ring.declare(rat, move, zip_)
    ring.round((rat, purpose, 1))
    assert (zip_.hp, ring.at(zip_, rat)) == (2, ends)


@pytest.mark.parametrize(("successes", "away"), [(1, False), (2, True)])
def test_flight_against_the_enemys_number(ring, successes, away):
    zip_, rat = ring.duel(agility=4, rat={"flee_difficulty": 2})
    ring.declare(zip_, "flee")
    assert ring.round((zip_, FLEE, successes)) == {("Zip", FLEE): (4, 0)}
    assert (zip_.fighting, rat.fighting) == (not away, not away)


@pytest.mark.parametrize(("flee", "chase", "away"), [(2, 1, True), (2, 2, False), (0, 0, False), (1, 0, True)])
def test_flight_in_a_duel_needs_more_successes(ring, flee, chase, away):
    zip_, rat = ring.duel(rat={"agility": 5})
    ring.declare(zip_, "flee")
    assert ring.round((zip_, FLEE, flee), (rat, CHASE, chase)) == {("Zip", FLEE): (3, 0), ("Rat", CHASE): (5, 0)}
    assert zip_.fighting is not away


def test_the_pursuer_is_the_nearest_enemy_and_then_the_most_agile(ring):
    zip_ = ring.svalker()
    far, slow, quick = (
        ring.enemy("Far", agility=9),
        ring.enemy("Slow", flee_difficulty=1),
        ring.enemy("Quick", agility=4),
    )
    ring.start(zip_, (far, 3), (slow, 2), (quick, -2), ring.enemy("Down", agility=9, hp=0))
    ring.declare(zip_, "flee")
    assert set(ring.throw()) == {("Zip", FLEE), ("Quick", CHASE)}


@pytest.mark.parametrize("successes", [0, 1])
def test_an_enemy_who_cannot_act_does_not_chase(ring, successes):
    zip_ = ring.svalker()
    ring.start(zip_, entrant(ring.enemy(), surprised=True))
    ring.declare(zip_, "flee")
    assert set(ring.round((zip_, FLEE, successes))) == {("Zip", FLEE)}
    assert zip_.fighting == (not successes)


@pytest.mark.parametrize(("damage", "away"), [(2, True), (3, False)])
def test_a_runner_is_attacked_and_gets_away_only_if_standing_while_others_fight_on(ring, damage, away):
    zip_, pal, rat = ring.svalker(), ring.svalker("Pal"), ring.enemy()
    ring.start(zip_, pal, rat)
    ring.declare(zip_, "flee")
    ring.declare(rat, "attack", zip_)
    ring.round((zip_, FLEE, 3), (rat, STRIKE, damage))
    assert (zip_.hp, ring.at(zip_, pal, rat)) == (3 - damage, [None if away else 0, 0, 0])


def test_a_sleeper_leaves_the_chase_to_one_who_is_awake(ring):
    rat, pal = ring.enemy(), ring.svalker("Pal")
    ring.start(rat, ring.svalker(agility=5, asleep=True), pal)
    ring.declare(rat, "flee")
    assert set(ring.throw()) == {("Rat", FLEE), ("Pal", CHASE)}


def test_one_chase_counts_against_each_runner(ring):
    zip_, pal, rat = ring.svalker(), ring.svalker("Pal"), ring.enemy()
    ring.start(zip_, pal, rat)
    ring.declare(zip_, "flee")
    ring.declare(pal, "flee")
    assert len(ring.round((zip_, FLEE, 2), (pal, FLEE, 1), (rat, CHASE, 1))) == 3
    assert ring.at(zip_, pal) == [None, 0]


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize(
    ("first", "second", "shot", "end", "damage"),
    [
        (0, 0, 0, 4, 0),
        (1, 0, 0, 1, 1),
        (0, 2, 0, 3, 2),
        (1, 2, 0, 1, 1),  # the second guard's blow is from beyond where it stops
        (0, 0, 1, 1, 1),
        (1, 0, 2, 1, 3),
        (0, 2, 1, 1, 1),
    ],
)
def test_breaking_through_two_guards_to_an_archer(ring, way, first, second, shot, end, damage):
    zip_ = ring.svalker(strength=6, agility=8)
    one, two, archer = map(ring.enemy, ("One", "Two", "Archer"))
    ring.start(zip_, (two, 3 * way), (one, way), (archer, 4 * way))
    ring.declare(zip_, "approach", archer)
    ring.declare(one, "attack", zip_, reach="melee")
    ring.declare(two, "attack", zip_, reach="melee")
    ring.declare(archer, "attack", zip_)
    ring.round((zip_, STRIKE, 2), (one, STRIKE, first), (two, STRIKE, second), (archer, SHOT, shot))
    assert (ring.at(zip_), zip_.hp, archer.hp) == ([end * way], 6 - damage, 3 if damage else 1)


@pytest.mark.parametrize(("parry", "end", "archers_hp"), [(0, 0, 3), (1, 2, 1)])
def test_leaving_an_enemy_is_a_break_through_and_a_parried_blow_does_not_stop_it(ring, parry, end, archers_hp):
    zip_, guard, archer = ring.svalker(agility=4), ring.enemy("Guard"), ring.enemy("Archer")
    ring.start(zip_, guard, (archer, 2))
    ring.declare(zip_, "approach", archer)
    ring.declare(guard, "attack", zip_)
    ring.round((zip_, STRIKE, 2), (guard, STRIKE, 1), (zip_, PARRY, parry))
    assert (ring.at(zip_), archer.hp) == ([end], archers_hp)


@pytest.mark.parametrize(
    ("position", "side", "hp"), [(1, "party", 3), (1, "enemies", 0), (2, "enemies", 3), (3, "enemies", 3)]
)
def test_a_friend_the_fallen_and_those_not_passed_block_nobody(ring, position, side, hp):
    zip_, archer = ring.svalker(agility=4), ring.enemy("Archer")
    ring.start(zip_, (ring.enemy("Other", hp=hp), position, side), (archer, 2))
    ring.declare(zip_, "approach", archer)
    ring.declare(archer, "attack", zip_)
    ring.round((zip_, STRIKE, 2), (archer, SHOT, 1))
    assert (ring.at(zip_), zip_.hp, archer.hp) == ([2], 2, 1)


def test_a_target_that_waits_for_a_runner_who_is_stopped_strikes_nothing(ring):
    zip_, guard, chief = ring.svalker(agility=4), ring.enemy("Guard"), ring.enemy("Chief")
    ring.start(zip_, (guard, 1), (chief, 2))
    ring.declare(zip_, "approach", chief)
    for enemy in (guard, chief):
        ring.declare(enemy, "attack", zip_, reach="melee")
    ring.round((guard, STRIKE, 1), (chief, STRIKE, 3))
    assert (ring.at(zip_), zip_.hp) == ([1], 2)


@pytest.mark.parametrize(("pals_blow", "ends", "hp"), [(0, [3, 3], (4, 3)), (1, [3, 4], (5, 4))])
def test_two_runners_hurt_each_other_unless_one_is_stopped_on_the_way(ring, pals_blow, ends, hp):
    zip_, rat = ring.svalker(strength=5, agility=6), ring.enemy(strength=5, agility=6)
    pal = ring.svalker("Pal")
    ring.start(zip_, (ring.enemy("Guard"), 1), (pal, 4), (rat, 5))
    ring.declare(zip_, "approach", rat)
    ring.declare(rat, "approach", zip_)
    ring.declare(pal, "attack", rat, reach="melee")
    ring.round((zip_, STRIKE, 2), (rat, STRIKE, 1), (pal, STRIKE, pals_blow))
    assert (ring.at(zip_, rat), (zip_.hp, rat.hp)) == (ends, hp)
