"""Others' orders and enemies' sheets cannot be told from anything that a player is shown."""

from functools import partial

import pytest

from tests.support.party import NOTHING, rolled_back
from tests.support.svalker_scene import A1, B1, at

pytestmark = [pytest.mark.one_database, pytest.mark.slow]


@pytest.fixture
def scene(brawl):
    return brawl


def declared(world, *, secrets):
    """In both worlds the Wolf looks scratched, and all but Zip have declared."""
    wolf, rats = world.wolf, world.rats
    if secrets:
        world.do("adjust", character=wolf, strength=9, hp=8, agility=8, instinct=1, luck=3, flee_difficulty=4)
        world.do("add_item", character=wolf, name="Gun", kind="weapon", reach="ranged", damage=3, equipped=True)
        shell = {"kind": "clothing", "equipped": True, "effects": [{"on": "defence_ranged", "dice": 2}]}
        world.do("add_item", character=rats[0], name="Shell", **shell)
        world.do("adjust", character=rats[1], agility=9, disease={"stage": 2}, fatigue=5)
        world.do("edit_bestiary", beast=world.rat, name="Dire rat", strength=9)
        world.do("add_to_bestiary", name="Dragon")
        world.do("declare", character=wolf, move="flee")
        world.do("declare", character=wolf, move="approach", target=world.zip)
        world.do("declare", characters=rats, move="full_attack", target=world.zip)
        world.do("declare", by=world.boris, character=world.blob, move="attack", target=wolf, reach="melee")
    else:
        world.do("adjust", character=wolf, hp=3)
        world.do("declare", character=wolf, move="full_defence")
        world.do("declare", characters=rats, move="full_defence")
        world.do("declare", by=world.boris, character=world.blob, move="retreat")


def views(world, person):
    for name in ("state", "log"):
        yield name, person.api("GET", world.url(f"api:{name}"))
    yield "fight log", person.api("GET", world.url("api:log", kind="fight", character=world.wolf))
    for name in ("zip", "blob", "wolf"):
        yield f"offers of {name}", person.api("GET", world.url("api:offers", getattr(world, name)))
        yield f"sheet of {name}", person.get(world.url("sheet", getattr(world, name)))
    for name in ("table", "story", "log", "fight", "bestiary"):
        yield f"{name} page", person.get(world.url(name))
    yield "as another", person.get(world.url("fight", character=world.blob, target=world.rats[0]))


def attempts(world, person):
    orders = [{"move": "attack", "target": key} for key in (world.wolf, world.blob, world.lurker, NOTHING)]
    orders += [{"move": "flee"}, {"move": "approach", "target": world.rats[0], "stat": "instinct"}]
    orders += [{"move": "flee", "character": key} for key in (world.wolf, world.blob)]
    bodies = [{"type": "declare", "character": world.zip} | order for order in orders]
    bodies += [{"type": kind} for kind in ("repeat_orders", "resolve_round", "close_round")]
    for number, body in enumerate(bodies):
        with rolled_back():
            yield f"attempt {number}", world.send(person, body)


def state(world, person):
    yield "state", person.api("GET", world.url("api:state"))


def test_until_the_dice_are_thrown_only_the_gm_can_tell_the_worlds_apart(differences):
    found = differences(declared, anna=[views, attempts], spectator=[views], gm=[state])
    assert found.pop(("gm", "state"))
    assert found == {}


def test_a_player_can_tell_their_own_order(differences):
    assert differences(declared, boris=[state])


def fled(world, *, secrets, settled):
    world.do("adjust", character=world.wolf, flee_difficulty=5 if secrets else 2)
    world.do("declare", by=world.anna, character=world.zip, move="flee")
    world.do("resolve_round")
    (roll,) = world.state()["open_rolls"]
    # One success fails in both worlds, and one more would pass in the first.
    world.do("enter_dice", roll=roll["id"], faces=[6, 2, 2])
    if settled:
        world.do("keep", by=world.anna, roll=roll["id"])


@pytest.mark.parametrize("settled", [False, True])
def test_the_difficulty_of_fleeing_stays_secret_after_the_throw(differences, settled):
    found = differences(partial(fled, settled=settled), anna=[views], gm=[state])
    assert found.pop(("gm", "state"))
    assert found == {}


def test_in_the_fog_a_player_cannot_feel_for_an_enemy(differences):
    def fogged(world, *, secrets):
        world.do("end_fight")
        world.do("set_squares", squares=[at(A1, open=False), at(B1, open=False)])
        world.do("place", character=world.wolf, square=B1 if secrets else A1)

    def gropes(world, person):
        for kind in ("hand_over", "treat_wounds", "treat_disease", "use"):
            body = world.example(kind) | {"to" if kind == "hand_over" else "target": world.wolf}
            yield kind, (response := world.send(person, body))
            assert response.status_code == 422
        yield "form", person.get(world.url("fill_in", "hand_over", character=world.zip, item=world.rations))
        yield "offers", person.api("GET", world.url("api:offers", world.zip))

    assert differences(fogged, anna=[gropes]) == {}
