"""What must hold in any fight."""

import random

import pytest

from rules.core.rooms import FIRST_ROOM
from rules.svalker.fight.rounds import CloseRound, ResolveRound
from rules.svalker.fight.setup import EndFight, LeaveFight, PlaceFighter
from rules.svalker.rolls.waiting import EnterDice, Keep, SpendLuck
from rules.svalker.terms import Stat
from tests.rules.svalker.test_properties import CountedDice
from tests.support.svalker.ring import CLUB, SLING, Clock, Ring, entrant
from tests.support.svalker.table import ANNA, GM, Figure


def random_fight(rng, **house_rules):
    ring, entrants = Ring(**house_rules), []
    for number in range(rng.randint(3, 5)):
        sheet = {stat.value: rng.randint(2, 6) for stat in Stat}
        sheet |= {
            "luck": rng.choice([0, 0, 2]),
            "weapon": rng.choice([None, CLUB, SLING]),
            "asleep": rng.random() < 0.1,
        }
        if number % 2:
            who = ring.enemy(f"Rat {number}", flee_difficulty=rng.choice([None, 2]), **sheet)
        else:
            who = ring.svalker(f"Zip {number}", **sheet)
        side = "strays" if number == 4 else None
        entrants.append(entrant(who, rng.randint(0, 3), side, surprised=rng.random() < 0.1))
    ring.start(*entrants)
    return ring


def offered_orders(rng, ring):
    """One for everybody who acts, with the seat that it was offered to."""
    chosen, state = [], ring.state()
    for fighter in ring.fight.fighters:
        seat = ANNA if fighter.name.startswith("Zip") else GM
        offers = [offer for offer in ring.system.offers(state, seat, fighter.character) if "move" in offer.command]
        assert bool(offers) == fighter.acts
        if offers:
            offer = rng.choices(offers, [1 + 3 * offer.breaks_through for offer in offers])[0]
            chosen.append((ring.command(offer.command), seat))
    return chosen


def assert_consistent(ring):
    game = ring.state()
    fight = game.fight_in(FIRST_ROOM)
    listed = [fighter.character for fighter in fight.fighters] if fight else []
    assert sorted(listed) == sorted(one.id for one in game.characters if one.fighting)
    rolling = fight and fight.rolling
    assert {roll.id for roll in game.rolls if roll.in_round} == set(rolling.rolls if rolling else [])
    assert bool(rolling) == bool(game.open_rolls())


def faces(rng, roll):
    return [rng.randint(1, 6) for _ in range(roll.pool)]


def meddle(rng, ring, dice):
    """The GM changes something, as it may at any moment."""
    who = Figure(ring, rng.choice(ring.fight.fighters).character)
    match rng.randrange(6):
        case 0:
            ring.play(PlaceFighter(character=who.id, position=rng.randint(0, 3)), dice)
        case 1 | 2:
            ring.play(LeaveFight(character=who.id), dice)
            if ring.fight and rng.random() < 0.5:
                ring.join(who, rng.randint(0, 3))
        case 3 | 4:
            ring.adjust(
                who, dice, **rng.choice([{"status": "dead"}, {"hp": 0}, {"luck": 0}, {"disease": {"stage": 4}}])
            )
        case _:
            ring.play(EndFight(), dice)


def answer(rng, roll):
    if roll.faces is None:
        return EnterDice(roll=roll.id, faces=faces(rng, roll))
    return rng.choice([Keep(roll=roll.id), SpendLuck(roll=roll.id, effect=rng.choice(["reroll", "success"]))])


@pytest.mark.parametrize("seed", range(10))
def test_offered_moves_are_accepted_and_every_round_settles_whatever_the_gm_does(seed):
    rng = random.Random(seed)
    ring = random_fight(rng, dice=["server", "table"][seed % 2], min_pool=rng.choice([0, 1]))
    dice = CountedDice(rng, ring.ids)
    for number in range(1, 4):
        if not (fight := ring.fight):
            break
        assert (fight.round, fight.rolling) == (number, False)
        for command, seat in offered_orders(rng, ring):
            ring.play(command, by=seat)
        ring.play(ResolveRound(), dice)
        assert_consistent(ring)
        while waiting := list(ring.open().values()):
            if rng.random() < 0.12:
                meddle(rng, ring, dice)
            else:
                ring.play(answer(rng, rng.choice(waiting)), dice)
            assert_consistent(ring)


def shuffled(rng, things):
    return rng.sample(list(things), len(things))


@pytest.mark.parametrize("seed", range(10))
def test_a_round_comes_to_the_same_in_any_order_of_declaring_rolling_and_closing(seed):
    def played(ring, orders, rng):
        for command, seat in shuffled(rng, orders):
            ring.play(command, by=seat)
        ring.play(ResolveRound())
        for roll in shuffled(rng, ring.open().values()):
            thrown = faces(random.Random(f"{seed} {roll.name} {roll.purpose}"), roll)
            ring.play(EnterDice(roll=roll.id, faces=thrown), Clock(ring.ids))
        while waiting := list(ring.open().values()):
            ring.play(rng.choice([CloseRound(), *(Keep(roll=roll.id) for roll in waiting)]), Clock(ring.ids))
        view = ring.view()
        line = view.fight and [(fighter.name, fighter.position) for fighter in view.fight.fighters]
        return [(one.hp, one.luck, one.fighting) for one in view.characters], line, ring.told("blow")

    rings = [random_fight(random.Random(seed), dice="table") for _ in range(3)]
    orders = offered_orders(random.Random(seed), rings[0])
    first, *others = (played(ring, orders, random.Random(number)) for number, ring in enumerate(rings))
    assert others == [first, first]
