"""The standing orders that are no action: following, eating, fighting, and keeping rolls."""

import pytest

from rules.common.rooms import AddRoom
from rules.svalker.day.end_of_day import EndTurn
from rules.svalker.day.standing_orders import SetOrders
from rules.svalker.fight.standing_orders import FollowOrders
from rules.svalker.rolls.checks import Check
from tests.support.svalker.ring import SLING, Ring
from tests.support.svalker.table import ANNA, BORIS, RATIONS, RAW_MEAT, TOOTH

ROT = {"name": "Rot", "kind": "food", "badness": 3}


def orders(table, who, **given):
    table.play(SetOrders(character=who.id, **given), by=ANNA)


def codes(outcome):
    return [event.code for event in outcome.events]


def test_a_follower_catches_up_by_the_known_way_after_its_leader_and_then_does_the_rest(table):
    table.draw(".?.", "...")
    ann, bob, cat = (table.svalker(name, items=[RATIONS], agility=4, square=[0, 0]) for name in ("Ann", "Bob", "Cat"))
    table.put(cat, (2, 0))
    orders(table, ann, follow=bob.id)
    orders(table, bob, follow=cat.id, orders=[{"type": "rest"}, {"type": "rest"}])
    night = table.play(EndTurn(orders=[ann.id, bob.id]))
    # Four steps at Speed 2 are two actions, which leaves one for a rest.
    assert [(each.square, each.fatigue) for each in (ann, bob)] == [((2, 0), 2), ((2, 0), 1)]
    skipped = [
        (event.character, event.params["why"]["code"]) for event in night.events if event.code == "order_skipped"
    ]
    assert skipped == [(bob.id, "no_actions_left")]


@pytest.mark.parametrize("why", ["too_far", "other_room"])
def test_one_who_cannot_follow_stays_and_the_log_says_why(table, why):
    table.draw(".?." if why == "too_far" else "...")
    ann, bob = (table.svalker(name, items=[RATIONS], square=[x, 0]) for name, x in (("Ann", 0), ("Bob", 2)))
    orders(table, ann, follow=bob.id)
    if why == "other_room":
        table.play(AddRoom(name="Cellar", private=True, characters=[bob.id]))
        table.adjust(bob, status="dead")  # which must not show
    told = [event.params for event in table.play(EndTurn(orders=[ann.id])).events if event.code == "cannot_follow"]
    assert (ann.square, [each["why"]["code"] for each in told]) == ((0, 0), [why])


def test_the_least_bad_food_is_eaten_rather_than_starve_even_with_no_action_left(table):
    zip_ = table.svalker(items=[ROT, RAW_MEAT], hp=1, actions_left=0, luck=1)
    orders(table, zip_, eat_bad_food=True)
    night = table.play(EndTurn(orders=[zip_.id]), [1, 1, 1])
    assert codes(night)[:3] == ["orders_run", "eat", "infection"]
    assert (zip_.hp, zip_.luck, zip_.stage, table.pack(zip_)) == (1, 1, 1, {"Rot": 1})


@pytest.mark.parametrize("case", ["good food", "waived", "not run"])
def test_bad_food_is_not_eaten_otherwise(table, case):
    zip_ = table.svalker(items=[RAW_MEAT, *[RATIONS] * (case == "good food")])
    orders(table, zip_, eat_bad_food=True)
    waive = [{"character": zip_.id, "step": "food"}] * (case == "waived")
    table.play(EndTurn(orders=[zip_.id] * (case != "not run"), waive=waive))
    assert (table.pack(zip_)["Raw meat"], zip_.hp) == (1, 2 if case == "not run" else 3)


@pytest.mark.parametrize(
    ("hp", "items", "given", "wanted"),
    [
        (1, [RAW_MEAT], {}, ["eating"]),
        (1, [], {"orders": [{"type": "hunt"}]}, ["eating"]),
        (1, [], {}, ["hunting"]),
        (1, [RAW_MEAT], {"eat_bad_food": True}, []),
        (2, [RATIONS, RAW_MEAT], {}, []),
    ],
)
def test_the_preview_warns_of_one_who_will_fall_for_want_of_an_order(table, hp, items, given, wanted):
    orders(table, zip_ := table.svalker(items=items, hp=hp), **given)
    assert [line.for_want_of for line in table.preview(EndTurn(orders=[zip_.id])) if line.for_want_of] == wanted


def test_only_a_roll_that_another_has_called_is_kept_without_luck(table):
    orders(table, zip_ := table.svalker(luck=1), keep_rolls=True)
    check = Check(character=zip_.id, stat="agility", difficulty=1)
    assert (table.play(check, [1, 1, 1]).roll.by_order, table.waiting(zip_)) == (True, None)
    table.play(check, [1, 1, 1], by=ANNA)
    assert table.waiting(zip_).by_order is False


@pytest.mark.parametrize(
    ("weapon", "near", "fight", "declared"),
    [
        (SLING, 1, {"target": "nearest"}, ("attack", "Near")),
        (SLING, 1, {"move": "full_attack", "target": "most_hurt"}, ("full_attack", "Hurt")),
        (SLING, 1, {"target": "farthest"}, ("attack", "Far")),
        (SLING, 0, {"target": "farthest"}, ("attack", "Near")),
        (TOOTH, 1, {"move": "full_attack"}, ("approach", "Near")),
        (TOOTH, 1, {"move": "flee"}, ("flee", None)),
    ],
)
def test_the_gm_can_declare_a_fighters_standing_order(weapon, near, fight, declared):
    zip_ = (ring := Ring()).svalker(weapon=weapon)
    ring.start(zip_, (ring.enemy("Far"), 5), (ring.enemy("Hurt", hp=1), 3), (ring.enemy("Near"), near))
    assert ring.refusal(FollowOrders(character=zip_.id)) == "no_orders"
    orders(ring, zip_, fight=fight)
    assert codes(ring.play(FollowOrders(character=zip_.id))) == ["orders_run", "declare"]
    summary = ring.fight.fighters[0].summary
    assert (summary["move"], summary["target"]) == declared


def test_an_order_to_fight_is_no_other_players_business_and_never_replaces_a_declaration():
    zip_, _rat = (ring := Ring()).duel()
    orders(ring, zip_, fight={"move": "full_attack"})
    assert ("full_attack" in ring.known_to(BORIS), ring.sheet(zip_, ANNA).conduct.fight.move) == (False, "full_attack")
    ring.declare(zip_, "flee")
    assert ring.refusal(FollowOrders(character=zip_.id)) == "stale"
