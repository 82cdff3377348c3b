"""What the GM and the players are shown of a fight: the odds, against icepool, and no secret."""

import pytest

from rules.svalker.fight.setup import StartFight
from tests.rules.svalker.rolls.test_odds import oracle
from tests.support.svalker.ring import CLUB, SLING, STRIKE, Ring, entrant, order
from tests.support.svalker.table import ANNA, BORIS, ONLOOKER


def chance(die):
    return pytest.approx(float(die.probability(True)))


@pytest.mark.parametrize(("move", "pip"), [("attack", 0), ("full_attack", 1)])
@pytest.mark.parametrize(("answer", "defence"), [("attack", (3, 0)), (None, (3, 1)), ("full_attack", (0, 0))])
@pytest.mark.parametrize("damage", [0, 1, 2])
def test_the_gms_chances_to_hurt_and_to_fell(ring, move, pip, answer, defence, damage):
    zip_, rat = ring.duel(strength=5, weapon=CLUB | {"damage": damage}, rat={"max_hp": 6, "hp": 3})
    if answer:
        ring.declare(rat, answer, zip_)
    ring.declare(zip_, move, rat)
    dealt, odds = (oracle(5, pip) - oracle(*defence)) * damage, ring.fight.fighters[0].odds
    assert (odds.hurts, odds.fells) == (chance(dealt >= 1), chance(dealt >= 3))


@pytest.mark.parametrize(
    ("rat", "escapes"),
    [
        ({"flee_difficulty": 2}, oracle(4) >= 2),
        ({"agility": 5}, oracle(4) > oracle(5)),
        ({"asleep": True}, oracle(4) > 0),
    ],
    ids=["number", "duel", "sleeper"],
)
def test_only_the_gm_sees_the_chance_to_get_away(ring, rat, escapes):
    zip_, _rat = ring.duel(agility=4, rat=rat)
    assert ring.offer(zip_, move="flee").roll.chance == chance(escapes)
    assert ring.offer(zip_, ANNA, move="flee").roll.chance is None


def test_a_player_sees_the_chances_of_its_own_dice(ring):
    zip_, _rat = ring.duel(3, weapon=SLING)
    roll = ring.offer(zip_, ANNA, move="full_attack").roll
    assert roll.at_least == [chance(oracle(3, 1) >= count) for count in (1, 2, 3)]
    assert (roll.hurts, roll.fells) == (None, None)


def test_an_order_is_its_owners_secret_until_the_dice_are_thrown(ring):
    zip_, rat = ring.duel()
    ring.declare(zip_, "attack", rat)

    def shown():
        return [bool(ring.view(seat).fight.fighters[0].summary) for seat in (ANNA, BORIS, ONLOOKER)]

    assert shown() == [True, False, False]
    ring.throw()
    assert shown() == [True, True, True]
    assert ring.view(BORIS).fight.fighters[0].order is None


def test_players_see_how_hurt_an_enemy_looks(ring):
    rats = [ring.enemy(max_hp=9, hp=hp) for hp in (9, 8, 5, 1, 0)]
    ring.start(ring.svalker(), *rats)
    looks = [fighter.hurt for fighter in ring.view(ANNA).fight.fighters[1:]]
    assert looks == ["unhurt", "scratched", "wounded", "failing", "down"]


def annas_world(move="full_defence", **sheet):
    """All that Anna can learn before the dice, while Boris and the GM have declared `move`."""
    ring = Ring()
    zip_, pal, bat, rat = (
        ring.svalker(agility=4),
        ring.svalker("Pal", player="boris"),
        ring.enemy("Bat"),
        ring.enemy(**sheet),
    )
    ring.play(StartFight(fighters=[entrant(zip_), entrant(pal, -1), entrant(bat, 4), entrant(rat, 3)]))
    ring.play(order(pal, move, rat), by=BORIS)
    ring.declare(rat, move, zip_)
    ring.declare(bat, move, pal)
    wrong = order(zip_, "attack", rat, stat="strength"), order(rat, "flee"), order(pal, "attack", bat)
    refusals = [(refusal.code, refusal.case, refusal.params) for refusal in (ring.refused(one, ANNA) for one in wrong)]
    ring.play(order(zip_, "approach", rat), by=ANNA)
    return ring.known_to(ANNA), refusals, ring.view(ONLOOKER).dump()


@pytest.mark.parametrize("move", ["attack", "full_attack", "approach", "retreat", "flee"])
def test_a_player_learns_nothing_of_what_the_others_have_declared(move):
    assert annas_world(move) == annas_world()


@pytest.mark.parametrize(
    "sheet",
    [
        {"strength": 9, "agility": 1, "instinct": 7, "max_hp": 40},
        {"agility": 12, "luck": 3, "flee_difficulty": 4},
        {"weapon": SLING | {"damage": 5}, "fatigue": 5, "disease": {"stage": 3}},
    ],
)
def test_a_player_learns_nothing_of_an_enemys_sheet(sheet):
    assert annas_world("approach", **sheet) == annas_world("approach")


@pytest.mark.parametrize(("successes", "told"), [(0, None), (1, 2)])
def test_an_enemys_weapon_shows_only_in_the_damage_that_it_does(ring, successes, told):
    zip_, rat = ring.duel(rat={"weapon": CLUB | {"damage": 2}})
    ring.declare(rat, "attack", zip_)
    ring.round((rat, STRIKE, successes))
    assert [params["per_success"] for code, _, _, params in ring.public_log() if code == "blow"] == [told]
