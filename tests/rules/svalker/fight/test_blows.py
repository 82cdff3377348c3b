"""S38 to S42 and S47: attacks, defences, and the damage between them."""

import pytest

from rules.svalker.fight.rounds import ResolveRound
from rules.svalker.handouts import AddCondition, SetWeather
from rules.svalker.items.handling import Equip, Unequip
from tests.support.svalker.ring import CLUB, DODGE, PARRY, SHOT, SLING, STRIKE, entrant, order
from tests.support.svalker.table import ANNA, BORIS, TOOTH

TYRE = {"name": "Mouldy tyre", "kind": "clothing", "effects": [{"on": PARRY, "pip": 1}], "equipped": True}
IRON = CLUB | {"name": "Bit of iron", "effects": [{"on": STRIKE, "dice": 1}]}
UNEVEN = {"strength": 5, "agility": 4, "instinct": 2}


def test_the_authors_fight_of_blobplop_and_zip(ring):
    ring.house(dice="server")
    # The author throws three dice for the shot, so here the gun gives only its +1.
    gun = SLING | {"name": "Gun", "effects": [{"on": SHOT, "pip": 1}], "equipped": True}
    blobplop = ring.svalker("Blobplop", player="boris", strength=5, instinct=2, weapon=IRON, items=[TYRE])
    zip_ = ring.svalker(weapon=TOOTH, items=[gun])
    ring.start((blobplop, 0, "one"), (zip_, 1, "other"))

    def rolled(faces):
        rolls = [event.params["roll"] for event in ring.play(ResolveRound(), faces).events if "roll" in event.params]
        return [(roll["name"], roll["purpose"], roll["stat"], roll["faces"], roll["successes"]) for roll in rolls]

    ring.play(order(blobplop, "approach", zip_, strike=False), by=BORIS)
    ring.play(order(zip_, "attack", blobplop), by=ANNA)
    assert rolled([6, 3, 2, 2, 4, 4]) == [
        ("Blobplop", DODGE, "agility", [6, 3, 2], 1),
        ("Zip", SHOT, "instinct", [2, 4, 4], 2),
    ]
    assert (blobplop.hp, zip_.hp, ring.at(blobplop, zip_)) == (4, 3, [1, 1])
    assert ring.refusal(order(zip_, "attack", blobplop, reach="ranged"), by=ANNA) == "engaged"

    ring.play(order(blobplop, "attack", zip_), by=BORIS)
    ring.play(order(zip_, "attack", blobplop, melee_defence="agility"), by=ANNA)
    assert rolled([4, 3, 6, 3, 5, 4, 1, 4, 2, 3, 4, 3, 3, 1, 5, 4, 1]) == [
        ("Blobplop", STRIKE, "strength", [4, 3, 6, 3, 5, 4], 2),
        ("Blobplop", PARRY, "strength", [1, 4, 2, 3, 4], 2),
        ("Zip", STRIKE, "agility", [3, 3, 1], 0),
        ("Zip", PARRY, "agility", [5, 4, 1], 1),
    ]
    assert (blobplop.hp, zip_.hp, ring.fight.round) == (4, 2, 3)


@pytest.mark.parametrize(
    ("attack", "defence", "per_success", "damage"),
    [(3, 1, 1, 2), (2, 2, 1, 0), (0, 3, 1, 0), (3, 1, 3, 6), (3, 0, 0, 0), (3, 0, 4, 9)],
)
def test_damage_is_the_margin_times_the_weapons_damage(ring, attack, defence, per_success, damage):
    zip_, rat = ring.duel(weapon=CLUB | {"damage": per_success}, rat={"max_hp": 9})
    ring.declare(zip_, "attack", rat)
    ring.round((zip_, STRIKE, attack), (rat, PARRY, defence))
    assert (rat.hp, zip_.hp) == (9 - damage, 3)


@pytest.mark.parametrize(("gap", "purpose", "damage"), [(0, STRIKE, 2), (4, SHOT, 3)])
def test_each_reach_uses_its_own_weapon(ring, gap, purpose, damage):
    sling = SLING | {"damage": 3, "equipped": True}
    zip_, rat = ring.duel(gap, weapon=CLUB | {"damage": 2}, items=[sling], rat={"max_hp": 9})
    ring.declare(zip_, "attack", rat)
    ring.round((zip_, purpose, 1))
    assert rat.hp == 9 - damage


@pytest.mark.parametrize(
    ("weapon", "gap", "move", "stat", "pool"),
    [
        (CLUB, 0, "attack", None, (5, 0)),
        (TOOTH, 0, "attack", None, (4, 0)),
        (IRON, 0, "attack", None, (6, 0)),
        (None, 0, "attack", None, (5, -1)),
        (None, 0, "attack", "agility", (4, -1)),
        (SLING, 0, "attack", None, (5, -1)),
        (SLING, 3, "attack", None, (2, 0)),
        (IRON, 3, "attack", None, (2, -1)),
        (CLUB, 0, "full_attack", None, (5, 1)),
        (SLING, 3, "full_attack", None, (2, 1)),
        (None, 0, "full_attack", None, (5, 0)),
    ],
)
def test_the_pool_of_an_attack(ring, weapon, gap, move, stat, pool):
    zip_, rat = ring.duel(gap, weapon=weapon, **UNEVEN)
    ring.declare(zip_, move, rat, stat=stat)
    assert ring.throw()["Zip", SHOT if gap else STRIKE] == pool


@pytest.mark.parametrize(
    ("gap", "move", "choice", "pool"),
    [
        (0, "attack", {}, (5, 1)),
        (0, "attack", {"stat": "agility"}, (5, 1)),
        (0, "attack", {"melee_defence": "agility"}, (4, 1)),
        (0, "full_defence", {}, (5, 2)),
        (0, "retreat", {"stat": "agility"}, (4, 1)),
        (3, "attack", {}, (4, 0)),
        (3, "attack", {"ranged_defence": "instinct"}, (2, 0)),
        (3, "full_defence", {"stat": "instinct"}, (2, 1)),
        (3, "full_defence", {"stat": "strength"}, (4, 1)),
        (3, "flee", {}, (4, 0)),
    ],
)
def test_the_pool_of_a_defence_in_armour_that_helps_in_melee(ring, gap, move, choice, pool):
    zip_, rat = ring.duel(gap, items=[TYRE], **UNEVEN)
    ring.declare(zip_, move, rat, **choice)
    ring.declare(rat, "attack", zip_)
    assert ring.throw()["Zip", DODGE if gap else PARRY] == pool


def test_gear_in_the_pack_does_nothing(ring):
    zip_, rat = ring.duel(items=[IRON, TYRE | {"equipped": False}])
    ring.declare(zip_, "attack", rat)
    ring.declare(rat, "attack", zip_)
    called = ring.throw()
    assert (called["Zip", STRIKE], called["Zip", PARRY]) == ((3, -1), (3, 0))


def test_a_weapon_can_be_switched_until_the_dice_are_thrown(ring):
    zip_, rat = ring.duel(weapon=CLUB, items=[TOOTH], **UNEVEN)
    ring.declare(zip_, "attack", rat, stat="strength")
    ring.play(Equip(character=zip_.id, item=zip_.item("Sharp tooth")), by=ANNA)
    assert ring.throw()["Zip", STRIKE] == (4, 0)
    assert ring.refusal(Unequip(character=zip_.id, item=zip_.item("Sharp tooth")), by=ANNA) == "roll_open"


def test_fatigue_cold_disease_and_conditions_weigh_on_every_roll(ring):
    zip_, rat = ring.duel(weapon=CLUB, strength=7, agility=6, fatigue=7, disease={"stage": 3})
    ring.play(SetWeather(temperature=-2))
    ring.play(AddCondition(character=zip_.id, name="Furious", dice=1, on=[STRIKE]))
    ring.declare(zip_, "attack", rat)
    ring.declare(rat, "attack", zip_)
    called = ring.round()
    assert (called["Zip", STRIKE], called["Zip", PARRY]) == ((5, -2), (4, -2))
    ring.declare(zip_, "flee")
    assert ring.throw()["Zip", "flee"] == (3, -2)


def test_full_attack_leaves_no_defence(ring):
    zip_, rat = ring.duel()
    ring.declare(zip_, "full_attack", rat)
    ring.declare(rat, "attack", zip_)
    assert set(ring.round((rat, STRIKE, 2))) == {("Zip", STRIKE), ("Rat", STRIKE), ("Rat", PARRY)}
    assert zip_.hp == 1


def test_who_has_not_declared_takes_full_defence_and_an_order_lasts_one_round(ring):
    zip_, rat = ring.duel(weapon=CLUB)
    ring.declare(zip_, "attack", rat)
    assert ring.round() == {("Zip", STRIKE): (3, 0), ("Rat", PARRY): (3, 1)}
    assert (ring.round(), ring.fight.round) == ({}, 3)


def test_an_order_can_be_changed_until_the_dice_are_thrown(ring):
    zip_, rat = ring.duel()
    ring.declare(zip_, "flee")
    ring.declare(zip_, "attack", rat)
    assert set(ring.throw()) == {("Zip", STRIKE), ("Rat", PARRY)}
    assert ring.refusal(order(zip_, "flee")) == ring.refusal(ResolveRound()) == "roll_open"


def test_one_defence_of_a_kind_counts_in_full_against_each_attack_of_it(ring):
    zip_, rats = ring.svalker(strength=9), [ring.enemy(name) for name in "ABC"]
    ring.start(zip_, rats[0], rats[1], (rats[2], 5))
    for rat in rats:
        ring.declare(rat, "attack", zip_)
    attacks = (rats[0], STRIKE, 3), (rats[1], STRIKE, 1), (rats[2], SHOT, 3)
    assert len(ring.round(*attacks, (zip_, PARRY, 2), (zip_, DODGE, 1))) == 5
    assert zip_.hp == 9 - 1 - 0 - 2


def test_two_can_fell_each_other(ring):
    zip_, rat = ring.duel()
    ring.declare(zip_, "full_attack", rat)
    ring.declare(rat, "full_attack", zip_)
    ring.round((zip_, STRIKE, 3), (rat, STRIKE, 3))
    assert (zip_.status, zip_.dying_days, rat.status, rat.dying_days) == ("dying", 2, "dying", None)
    assert (ring.fight, ring.told("fight_ends")) == (None, [{"standing": []}])


def test_an_illegal_order_is_refused_and_leaves_the_old_one(ring):
    zip_, pal, idler = ring.svalker(weapon=CLUB), ring.svalker("Pal", player="boris"), ring.svalker("Idler")
    near, far = ring.enemy(), ring.enemy("Far")
    ring.start(zip_, pal, near, (far, 4))
    ring.declare(zip_, "retreat")
    for wrong, code in [
        (order(zip_, "attack"), "no_target"),
        (order(zip_, "attack", idler), "no_target"),
        (order(zip_, "attack", pal), "not_an_enemy"),
        (order(zip_, "approach", zip_), "not_an_enemy"),
        (order(zip_, "attack", far), "engaged"),
        (order(zip_, "full_attack", near, reach="ranged"), "engaged"),
        (order(zip_, "approach", far, reach="ranged"), "wrong_reach"),
        (order(zip_, "attack", near, stat="agility"), "wrong_stat"),
        (order(idler, "flee"), "not_in_fight"),
        (order(pal, "flee"), "forbidden"),
        (order(near, "flee"), "forbidden"),
    ]:
        assert ring.refusal(wrong, by=ANNA) == code
    assert ring.fight.fighters[0].order.move == "retreat"


def test_neither_a_friend_nor_a_fallen_enemy_at_distance_0_stops_a_shot(ring):
    zip_, far = ring.svalker(), ring.enemy("Far")
    ring.start(zip_, ring.svalker("Pal"), ring.enemy(hp=0), (far, 4))
    ring.declare(zip_, "attack", far)
    assert set(ring.throw()) == {("Zip", SHOT), ("Far", DODGE)}


def test_a_sleeper_neither_acts_nor_defends_and_then_is_awake(ring):
    zip_, rat = ring.duel(asleep=True, items=[CLUB])
    assert ring.refusal(Equip(character=zip_.id, item=zip_.item("Club"))) == "cannot_act"
    assert ring.refusal(order(zip_, "full_defence")) == "cannot_act"
    ring.declare(rat, "attack", zip_)
    assert set(ring.round((rat, STRIKE, 1))) == {("Rat", STRIKE)}
    assert (zip_.hp, zip_.asleep) == (2, False)
    ring.declare(zip_, "attack", rat)
    ring.declare(rat, "attack", zip_)
    assert {("Zip", STRIKE), ("Zip", PARRY)} <= set(ring.throw())


def test_the_surprised_defend_normally_and_do_nothing_else_for_one_round(ring):
    zip_, rat = ring.svalker(), ring.enemy()
    ring.start(entrant(zip_, surprised=True), rat)
    assert ring.refusal(order(zip_, "attack", rat)) == "cannot_act"
    ring.declare(rat, "attack", zip_)
    assert ring.round() == {("Zip", PARRY): (3, 0), ("Rat", STRIKE): (3, -1)}
    ring.declare(zip_, "attack", rat)
    assert ("Zip", STRIKE) in ring.throw()


@pytest.mark.parametrize("state", [{"disease": {"stage": 4}}, {"hp": 0, "dying_days": 2}])
def test_at_stage_4_or_0_hp_a_fighter_never_acts_or_defends(ring, state):
    zip_, rat = ring.svalker(**state), ring.enemy()
    ring.start(zip_, ring.svalker("Pal"), rat)
    for _ in range(2):
        assert ring.refusal(order(zip_, "flee")) == "cannot_act"
        ring.declare(rat, "attack", zip_)
        assert set(ring.round()) == {("Rat", STRIKE)}
