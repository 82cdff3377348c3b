"""S37: who is in a fight, the GM's changes to it, and the rest of the day around it."""

import pytest

from rules.svalker.characters.creation import ConfirmDeath
from rules.svalker.day.actions import Hunt, Rest, Sleep
from rules.svalker.day.end_of_day import EndTurn
from rules.svalker.fight.bestiary import AddToBestiary, EditBestiary, RemoveFromBestiary
from rules.svalker.fight.orders import Declare, RepeatOrders
from rules.svalker.fight.rounds import CloseRound, ResolveRound
from rules.svalker.fight.setup import EndFight, JoinFight, LeaveFight, PlaceFighter, StartFight
from tests.support.svalker.ring import CHASE, CLUB, FLEE, PARRY, STRIKE, entrant, order
from tests.support.svalker.table import ANNA, BORIS, RATIONS, Figure

CLAWS = {"name": "Claws", "kind": "weapon", "innate": True, "equipped": True}


@pytest.fixture
def brawl(ring):
    """Zip and Pal against a rat and a bat, all at 0."""
    four = ring.svalker(), ring.svalker("Pal", player="boris"), ring.enemy(), ring.enemy("Bat")
    ring.start(*four)
    return four


def test_fighters_take_no_day_actions_while_others_do(ring):
    zip_, _rat = ring.duel()
    idler = ring.svalker("Idler", player="boris")
    for action in (Hunt, Rest, Sleep):
        assert ring.refusal(action(character=zip_.id), by=ANNA) == "fight_on"
    assert ring.refusal(EndTurn()) == "fight_on"
    ring.play(Rest(character=idler.id), by=BORIS)
    assert (idler.actions_left, ring.view(ANNA).your_move, ring.view(BORIS).your_move) == (2, "declare", "actions")


def test_a_fight_takes_no_action_and_adds_no_fatigue(ring):
    zip_, rat = ring.duel()
    ring.declare(zip_, "attack", rat)
    ring.round((zip_, STRIKE, 3))
    assert (ring.fight, zip_.actions_left, zip_.fatigue) == (None, 3, 0)
    ring.play(Rest(character=zip_.id), by=ANNA)
    assert zip_.actions_left == 2


def test_a_day_with_a_fight_gives_no_bonus_for_rest(ring):
    ill = {"disease": {"stage": 1}, "items": [RATIONS]}
    zip_, _rat = ring.duel(**ill)
    idler = ring.svalker("Idler", **ill)
    ring.play(EndFight())
    ring.end_day()
    # The foul world takes one off for both.
    assert [ring.waiting(who).pip for who in (zip_, idler)] == [-1, 0]


def test_what_a_fight_needs_to_start(ring):
    zip_, pal, rat = ring.svalker(), ring.svalker("Pal"), ring.enemy()
    corpse = ring.enemy(hp=0)
    ring.play(ConfirmDeath(character=corpse.id))
    for fighters, code in [
        ((zip_, pal), "one_side"),
        ((zip_, rat, rat), "already_fighting"),
        ((zip_, corpse), "cannot_act"),
    ]:
        assert ring.refusal(StartFight(fighters=list(map(entrant, fighters)))) == code
    for command in (
        order(zip_, "flee"),
        ResolveRound(),
        RepeatOrders(),
        EndFight(),
        JoinFight(fighters=[entrant(rat)]),
    ):
        assert ring.refusal(command) == "no_fight"
    ring.start(zip_, rat)
    assert ring.refusal(StartFight(fighters=[entrant(pal)])) == "fight_on"
    assert ring.refusal(JoinFight(fighters=[entrant(rat)])) == "already_fighting"


def test_starting_keeps_the_fighters_waiting_rolls(ring):
    zip_, rat = ring.svalker(luck=1), ring.enemy()
    ring.play(Hunt(character=zip_.id))
    assert ring.refusal(StartFight(fighters=[entrant(zip_), entrant(rat)])) == "roll_open"
    ring.enter(ring.waiting(zip_), 2)
    ring.start(zip_, rat)
    assert (ring.pack(zip_), ring.waiting(zip_), zip_.luck) == ({"Raw meat": 2}, None, 1)


def test_three_sides_fight_until_one_alone_is_left(ring):
    zip_, rat, bat = ring.svalker(), ring.enemy(), ring.enemy("Bat")
    ring.start(zip_, (rat, 0, "rats"), (bat, 0, "bats"))
    ring.declare(rat, "attack", zip_)
    ring.round((rat, STRIKE, 3))
    assert (zip_.status, ring.fight.round) == ("dying", 2)
    ring.declare(bat, "attack", rat)
    ring.round((bat, STRIKE, 3))
    assert ring.told("fight_ends") == [{"standing": ["Bat"]}]
    assert not any(who.fighting for who in (zip_, rat, bat))


@pytest.mark.parametrize(
    "change", [{"hp": 0}, {"status": "dead"}, {"disease": {"stage": 4}}, "leaves", "party", "Party"], ids=str
)
def test_the_fight_is_over_when_the_gm_leaves_one_side(ring, change):
    zip_, rat = ring.duel()
    if isinstance(change, dict):
        ring.adjust(rat, **change)
    else:
        ring.play(LeaveFight(character=rat.id) if change == "leaves" else PlaceFighter(character=rat.id, side=change))
    assert (ring.fight, zip_.fighting, rat.fighting) == (None, False, False)


def test_a_latecomer_has_no_part_in_the_round_being_rolled_and_is_surprised_in_its_own_first(ring):
    zip_, rat = ring.duel()
    late = ring.enemy("Late")
    ring.declare(zip_, "attack", rat)
    ring.throw()
    ring.join(late, 2, surprised=True)
    ring.score((zip_, STRIKE, 3))
    assert (rat.hp, ring.fight.round, ring.refusal(order(late, "flee"))) == (0, 2, "cannot_act")
    ring.round()
    ring.declare(late, "approach", zip_)
    ring.round()
    assert ring.at(late) == [1]


def test_an_order_that_the_gm_has_made_illegal_counts_as_undeclared(ring):
    zip_, rat = ring.duel(3)
    ring.declare(zip_, "attack", rat)
    ring.join(bat := ring.enemy("Bat"))
    ring.declare(bat, "attack", zip_)
    assert ring.view(ANNA).your_move == "declare"
    assert ring.throw() == {("Zip", PARRY): (3, 1), ("Bat", STRIKE): (3, -1)}


@pytest.mark.parametrize("how", ["leaves", "dies", "leaves and returns"])
@pytest.mark.parametrize("rolled", [False, True])
def test_blows_of_and_at_one_taken_out_mid_roll_count_for_nothing(ring, brawl, how, rolled):
    zip_, pal, rat, bat = brawl
    for attacker, target in ((zip_, rat), (rat, zip_), (bat, pal)):
        ring.declare(attacker, "attack", target)
    ring.throw()
    if rolled:
        ring.enter(ring.roll(zip_, STRIKE), 2)
        ring.enter(ring.roll(rat, STRIKE), 3)
    if how == "dies":
        ring.adjust(rat, status="dead")
    else:
        ring.play(LeaveFight(character=rat.id))
    if how == "leaves and returns":
        ring.join(rat, 7)
    assert set(ring.open()) == {(bat.id, STRIKE), (pal.id, PARRY)}
    ring.score((bat, STRIKE, 1))
    assert (zip_.hp, pal.hp, rat.hp, ring.fight.round) == (3, 2, 0 if how == "dies" else 3, 2)
    assert [blow["name"] for blow in ring.told("blow")] == ["Bat"]


@pytest.mark.parametrize("move", ["retreat", "flee"])
def test_one_who_is_taken_out_and_put_back_mid_roll_stays_where_it_is_put(ring, brawl, move):
    zip_, pal, rat, _bat = brawl
    ring.declare(zip_, move)
    ring.declare(pal, "attack", rat)
    ring.throw()
    if move == "flee":
        ring.enter(ring.roll(zip_, FLEE), 3)
    ring.play(LeaveFight(character=zip_.id))
    ring.join(zip_, 7)
    ring.score()
    assert ring.at(zip_) == [7]


def test_the_chase_of_one_taken_out_mid_roll_counts_for_nothing(ring, brawl):
    zip_, _pal, rat, _bat = brawl
    ring.declare(zip_, "flee")
    ring.throw()
    ring.enter(ring.roll(rat, CHASE), 3)
    ring.play(LeaveFight(character=rat.id))
    ring.score((zip_, FLEE, 1))
    assert not zip_.fighting


def test_taking_out_the_last_to_roll_settles_the_round(ring, brawl):
    zip_, pal, rat, bat = brawl
    ring.declare(zip_, "attack", rat)
    ring.declare(bat, "full_attack", pal)
    ring.throw()
    for who, purpose, successes in ((zip_, STRIKE, 1), (rat, PARRY, 0), (pal, PARRY, 0)):
        ring.enter(ring.roll(who, purpose), successes)
    ring.play(LeaveFight(character=bat.id))
    assert (rat.hp, ring.fight.round, ring.open()) == (2, 2, {})


def test_a_new_position_mid_roll_replaces_the_move_and_leaves_the_blow(ring):
    zip_, rat = ring.duel(1)
    ring.declare(zip_, "approach", rat)
    ring.throw()
    ring.play(PlaceFighter(character=zip_.id, position=-4))
    ring.score((zip_, STRIKE, 1))
    assert (ring.at(zip_), rat.hp) == ([-4], 2)


def test_ending_the_fight_mid_roll_drops_the_round(ring):
    zip_, rat = ring.duel()
    ring.declare(zip_, "attack", rat)
    ring.throw()
    ring.enter(ring.roll(zip_, STRIKE), 3)
    ring.play(EndFight())
    assert (rat.hp, zip_.fighting, ring.fight, ring.memory.every("roll")) == (3, False, None, {})


def test_a_command_for_another_round_is_stale(ring):
    zip_, _rat = ring.duel()
    ring.play(ResolveRound(round=1))
    for command in (ResolveRound(round=1), CloseRound(round=1), order(zip_, "flee", round=1)):
        assert ring.refusal(command) == "stale"
    ring.play(EndFight(round=2))
    assert ring.refusal(EndFight(round=2)) == "stale"


def test_the_gm_declares_for_several_and_repeats_only_the_orders_of_those_with_no_player(ring, brawl):
    zip_, pal, rat, bat = brawl
    assert ring.refusal(RepeatOrders()) == "nothing_to_repeat"
    ring.play(Declare(characters=[rat.id, bat.id], move="attack", target=zip_.id))
    ring.declare(pal, "attack", rat)
    assert {("Rat", STRIKE), ("Bat", STRIKE)} <= set(ring.round())
    ring.declare(bat, "retreat")
    ring.play(RepeatOrders())
    assert [one.order and one.order.move for one in ring.fight.fighters] == [None, None, "attack", "retreat"]


def test_an_attack_on_one_who_has_fallen_is_not_repeated(ring, brawl):
    zip_, _pal, rat, _bat = brawl
    ring.declare(rat, "attack", zip_)
    ring.round((rat, STRIKE, 3))
    assert (ring.fight.can_repeat, ring.refusal(RepeatOrders())) == (False, "nothing_to_repeat")


@pytest.mark.parametrize(
    ("counts", "names"),
    [((1, 2), ["Rat", "Rat 2", "Rat 3"]), ((3, 1), ["Rat 1", "Rat 2", "Rat 3", "Rat 4"])],
)
def test_enemies_from_the_bestiary_are_numbered_on(ring, counts, names):
    beast = ring.play(AddToBestiary(name="Rat")).created
    ring.play(StartFight(fighters=[entrant(ring.svalker())], enemies=[{"beast": beast, "count": counts[0]}]))
    ring.play(JoinFight(enemies=[{"beast": beast, "count": counts[1]}]))
    assert [one.name for one in ring.view(ANNA).fight.fighters[1:]] == names


def test_each_enemy_made_has_a_sheet_of_its_own_that_outlives_the_bestiarys(ring):
    beast = ring.play(AddToBestiary(name="Rat", agility=5, max_hp=7, flee_difficulty=2, items=[CLAWS])).created
    pack = {"beast": beast, "count": 2, "position": 4}
    ring.play(StartFight(fighters=[entrant(ring.svalker())], enemies=[pack]))
    one, two = (Figure(ring, fighter.character) for fighter in ring.fight.fighters[1:])
    ring.play(EditBestiary(beast=beast, name="Bat", agility=1))
    ring.play(RemoveFromBestiary(beast=beast))
    assert (two.name, two.agility, two.hp, two.flee_difficulty, ring.at(one, two)) == ("Rat 2", 5, 7, 2, [4, 4])
    assert one.item("Claws") != two.item("Claws")
    assert ring.refusal(JoinFight(enemies=[pack])) == "not_found"


def test_a_fallen_enemys_gear_drops_on_the_square_but_not_its_claws_nor_a_svalkers_gear(ring):
    ring.draw("..")
    zip_, rat = ring.duel(square=(1, 0), weapon=CLUB, rat={"items": [CLAWS, RATIONS]})
    ring.declare(zip_, "attack", rat)
    ring.declare(rat, "attack", zip_)
    ring.round((zip_, STRIKE, 3), (rat, STRIKE, 3))
    assert (ring.pack(ring.square(1, 0)), ring.pack(rat), ring.pack(zip_)) == (
        {"Rations": 9},
        {"Claws": 1},
        {"Club": 1},
    )


def test_a_repeated_bite_stays_a_bite_once_its_target_has_retreated(ring):
    zip_, rat = ring.duel(rat={"weapon": CLAWS})
    ring.declare(rat, "attack", zip_)
    ring.declare(zip_, "retreat")
    assert ("Rat", STRIKE) in ring.round()
    ring.play(RepeatOrders())
    assert ring.fight.fighters[1].summary["reach"] == "melee"
    ring.declare(zip_, "approach", rat, strike=False)
    assert set(ring.throw()) == {("Rat", STRIKE), ("Zip", "defence_melee")}


def test_a_shot_is_not_repeated_as_a_blow_once_its_target_has_closed_in(ring):
    zip_, rat = ring.duel(gap=1)
    ring.declare(rat, "attack", zip_)
    ring.declare(zip_, "approach", rat)
    assert ("Rat", "attack_ranged") in ring.round()
    assert ring.refusal(RepeatOrders()) == "nothing_to_repeat"


@pytest.mark.parametrize("ruling", [{"hp": 0}, {"status": "dying"}, {"status": "dead"}])
def test_an_enemy_felled_by_hand_drops_its_gear_too(ring, ruling):
    ring.draw(".")
    rat = ring.enemy(square=(0, 0), weapon=CLAWS, items=[{"name": "Key"}])
    ring.adjust(rat, hp=1)
    assert ring.pack(ring.square(0, 0)) == {}
    ring.adjust(rat, **ruling)
    assert (ring.pack(ring.square(0, 0)), len(rat.items)) == ({"Key": 1}, 1)
