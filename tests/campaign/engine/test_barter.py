"""Barter, and GM characters who are not enemies, in both games."""

import pytest

from tests.support.party import problem, stored, undone_after

pytestmark = pytest.mark.parametrize("system", ["svalker", "fate"])


@pytest.fixture
def market(watched):
    """Zip has five shells. The Wolf shows its three bones, and not its fang."""
    scene = watched
    scene.shells = scene.make("add_item", character=scene.zip, name="Shells", quantity=5)
    scene.bones = scene.make("add_item", character=scene.wolf, name="Bones", quantity=3)
    scene.fang = scene.make("add_item", character=scene.wolf, name="Fang")
    scene.do("show_wares", character=scene.wolf, items=[scene.bones])
    return scene


def offer(scene, **fields):
    lots = {"gives": [{"item": scene.shells, "quantity": 4}], "wants": [{"item": scene.bones, "quantity": 1}]}
    return {"type": "offer_barter", "character": scene.zip, "to": scene.wolf} | lots | fields


def offered(scene, **fields):
    return {"type": "answer_barter", "barter": scene.send(scene.anna, offer(scene, **fields)).json()["created"]}


def goods(scene, character):
    return [scene.pack(character).get(name, {}).get("quantity") for name in ("Shells", "Bones")]


def test_a_swap_waits_for_the_other_side_and_is_one_entry(market):
    answer = offered(market)
    assert (goods(market, market.zip), market.state()["your_move"]) == ([5, None], "barter")
    assert {"character": market.wolf, "for": "barter"}.items() <= market.state(market.anna)["waiting"][-1].items()
    problem(market.send(market.anna, answer | {"accept": True}), 403)
    with undone_after(market):
        events = market.send(market.gm, answer | {"accept": True}).json()["events"]
        assert [each["text"] for each in events] == ["Zip barters with Wolf → gives: Shells ×4; gets: Bones"]
        assert (goods(market, market.zip), goods(market, market.wolf)) == ([1, 1], [4, 2])
        problem(market.send(market.gm, answer | {"accept": True}), 404)


@pytest.mark.parametrize(("who", "code"), [("gm", "decline_barter"), ("anna", "withdraw_barter")])
def test_either_side_can_call_it_off(market, who, code):
    answer = offered(market) | {"accept": False}
    problem(market.send(market.boris, answer), 403)
    assert market.send(getattr(market, who), answer).json()["events"][0]["code"] == code
    assert (market.state()["barters"], goods(market, market.zip)) == ([], [5, None])


def test_a_player_sees_and_can_ask_for_only_the_wares(market):
    assert [item["name"] for item in market.sheet(market.wolf, by=market.anna)["items"]] == ["Bones"]
    before = stored()
    hidden, missing = (market.send(market.anna, offer(market, wants=[{"item": key}])) for key in (market.fang, "x"))
    assert problem(hidden, 404) == problem(missing, 404)
    problem(
        market.send(market.anna, offer(market, gives=[{"item": market.shells, "quantity": 3}] * 2)), 422, "not_enough"
    )
    problem(market.send(market.anna, offer(market, gives=[], wants=[])), 400)
    assert stored() == before


def test_a_new_offer_replaces_the_old_one(market):
    old, new = offered(market), offered(market, wants=[{"item": market.bones}])
    assert [each["id"] for each in market.state()["barters"]] == [new["barter"]]
    problem(market.send(market.gm, old | {"accept": True}), 404)


@pytest.mark.parametrize("cause", ["parting", "goods", "archive"])
def test_an_offer_lapses_when_it_could_no_longer_be_kept(market, cause):
    offered(market)
    if cause == "parting" and market.system == "svalker":
        market.do("place", character=market.zip, square=[0, 0])
    elif cause == "parting":
        market.do("add_room", name="Cellar", private=True, characters=[market.wolf])
    elif cause == "goods":
        market.do("hand_over", character=market.zip, item=market.shells, quantity=2, to=market.blob)
    else:
        market.do("archive_character", character=market.wolf)
    assert (market.state()["barters"], market.log(market.anna)[0]["code"]) == ([], "barter_lapses")


def test_nobody_barters_in_a_fight(market):
    answer = offered(market)
    market.fight() if market.system == "svalker" else market.conflict()
    problem(market.send(market.gm, answer | {"accept": True}), 422, "no_barter")


def test_only_enemies_who_are_met_are_offered_for_a_fight_until_the_gm_asks_for_all(market):
    name, tick = ("start_fight", "in-{}") if market.system == "svalker" else ("start_conflict", "{}-in")

    def offered_ones(**query):
        html = market.gm.get(market.url("fill_in", name, **query)).content.decode()
        return [f'name="{tick.format(key)}"' in html for key in (market.wolf, market.lurker)]

    assert offered_ones() == [True, False]
    market.do("adjust", character=market.wolf, attitude="friend")
    assert (offered_ones(), offered_ones(all=1)) == ([False, False], [True, True])
    assert market.sheet(market.wolf, by=market.anna)["attitude"] == "friend"


@pytest.mark.parametrize("name", ["check", "add_condition", "post", "arrange", "archive_character"])
def test_one_not_yet_met_stays_out_of_the_pickers_until_asked_for(market, name):
    pages = [market.gm.get(market.url("fill_in", name, **query)).content.decode() for query in ({}, {"all": 1})]
    assert [(market.lurker in html, "all=1" in html) for html in pages] == [(False, True), (True, True)]
