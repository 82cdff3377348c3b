"""Two campaigns that differ only under the fog, in their finds and in their mysteries, look the same to players."""

import pytest

from campaign.engine.reader import Reader
from tests.support.party import HTMX, NOTHING, rolled_back
from tests.support.svalker_scene import A1, A2, A3, B1, B2, B3, C1, C2, C3, at

pytestmark = [pytest.mark.one_database, pytest.mark.slow]

PANEL = HTMX | {"HX-Target": "square"}
LABELS = [column + row for row in "123" for column in "ABC"]
TRUTHS = [
    {"name": "Ration", "kind": "food", "heals": 1, "description": "Tasty"},
    {"name": "Ray gun", "kind": "weapon", "damage": 5, "effects": [{"on": "hunt", "dice": 2}]},
    {"name": "Parka", "kind": "clothing", "warmth": 2, "effects": [{"on": "search", "pip": 1}]},
    {"name": "Wood", "kind": "resource", "tool_for": ["treat_wounds"], "cures": 1},
]


def mystery(number, secrets):
    truth = TRUTHS[number] | {"identify_needs": 9} if secrets else {"name": "Junk", "identify_needs": 3}
    return truth | {"unknown_name": f"Oddity {number}", "quantity": 2}


def settle(world, kind, **fields):
    """An action of Zip's that comes to one success."""
    roll = world.do(kind, character=world.zip, **fields).reply["roll"]
    world.do("enter_dice", roll=roll["id"], faces=[6] + [2] * (roll["pool"] - 1))


def scatter_mysteries(world, secrets):
    world.do("adjust", character=world.zip, strength=12)  # to carry it all
    world.oddities = []
    for number in range(len(TRUTHS)):
        thing = mystery(number, secrets)
        world.oddities.append(world.make("add_item", character=world.zip, equipped=secrets, **thing))
        world.do("add_item", character=world.gnat, **thing)
        world.do("add_find", square=B1, needs=0, item=thing)
    world.do("add_item", character=world.blob, **mystery(0, secrets))
    world.do("drop", character=world.zip, item=world.oddities[0], quantity=1)
    world.do("confirm_death", character=world.gnat)
    listed = world.make("add_to_catalogue", **mystery(1, secrets))
    world.do("give_items", character=world.blob, items=[{"item": listed}], equip=True)
    for number, actions in enumerate((1, 3)):
        recipe = world.make("add_recipe", name=f"Gadget {number}", actions=actions, item=mystery(number, secrets))
        world.do("build", character=world.blob, recipe=recipe)
    world.do("remove_item", character=world.zip, item=world.oddities[3], quantity=1)
    world.do("undo")
    world.fire = world.make("add_recipe", name="Fire", resources={"Wood": 2}, building={"name": "Fire"})
    world.night = world.do("end_turn").key


def fill_the_fog(world):
    """What only the GM of the second world knows."""
    details = {"temperature": -2, "name": "The lair", "description": "Bones", "gm_notes": "Dragon", "searched": 2}
    details |= {"yields": [{"resource": "Gold"}], "buildings": [{"name": "Tower", "warmth": -1}]}
    terrains = ("jungle", "water", "swamp", "hills", "ruins", "junkyard", "jungle")
    unknown = zip((A2, C1, B2, C2, A3, B3, C3), terrains, strict=True)
    world.do("set_squares", squares=[at(point, terrain=terrain, **details) for point, terrain in unknown])
    world.do("set_yields", terrain="swamp", yields=[{"resource": "Leeches"}])
    for point in (A2, B2):
        world.do("add_find", square=point, needs=0, item={"name": "Hoard"})
        world.do("add_building", square=point, name="Altar", warmth=-1)
    squares = {square["label"]: square for square in world.state()["squares"]}
    world.hoard = squares["A2"]["items"][0]["id"]
    world.do("clear_away", square=B2, thing=squares["B2"]["items"][0]["id"])
    world.do("undo")

    world.do("set_squares", squares=[at(B1, gm_notes="Mined")])
    for point in (A1, B1, B2):
        find = world.make("add_find", square=point, needs=2, item={"name": "Crown"})
        world.do("add_find", square=point, needs=7, item={"name": "Sceptre"})
    world.do("clear_away", square=B2, thing=find)
    world.do("place", character=world.lurker, square=A1)
    world.do("place", character=world.wolf, square=A2)
    ghoul = world.make("add_character", name="Ghoul", npc=True, hp=0, square=C1, items=[{"name": "Shroud"}])
    if world.sheet(ghoul)["status"] != "dead":
        world.do("confirm_death", character=ghoul)
    world.do("edit_item", character=world.zip, item=world.oddities[1], name="Death ray", identify_needs=12)


def build(world, *, secrets):
    """Anna plays Zip at B1, and Blob at A2, which the fog has taken back. The Wolf has gone into the fog."""
    world.do("pass_character", character=world.blob, player="anna")
    scatter_mysteries(world, secrets)
    world.do("place", character=world.blob, square=A2)
    world.do("set_squares", squares=[at(A2, open=False)])
    world.do("place", character=world.wolf, square=C2)
    world.hoard = NOTHING
    if secrets:
        fill_the_fog(world)
    settle(world, "search")
    settle(world, "identify", item=world.oddities[1])


def maps(world, person):
    for label in LABELS:
        yield f"map at {label}", person.get(world.url("map", square=label))
        yield f"panel of {label}", person.get(world.url("map", square=label), PANEL)
    for mode in ("paint", "players"):
        yield f"map to {mode}", person.get(world.url("map", square="B2", mode=mode))
    for name in ("blob", "wolf", "lurker"):
        yield f"map of {name}", person.get(world.url("map", character=getattr(world, name)))
    yield "picture", person.get(world.url("map_picture"))
    yield "picture with secrets", person.get(world.url("map_picture", secrets=""))


def the_rest(world, person):
    for name in ("table", "log", "book", "api:state", "api:log"):
        yield name, person.get(world.url(name)) if ":" not in name else person.api("GET", world.url(name))
    yield "older log", person.api("GET", world.url("api:log", turn=1))
    yield "report", person.get(world.url("report", world.night))
    for kind in ("map", "items"):
        yield f"log of {kind}", person.api("GET", world.url("api:log", kind=kind))
    for name in ("zip", "blob", "gnat", "wolf"):
        yield f"sheet of {name}", person.get(world.url("sheet", getattr(world, name)))
        yield f"offers of {name}", person.api("GET", world.url("api:offers", getattr(world, name)))


def attempts(world, person):
    """Some work and some are refused; none rolls on a secret."""
    zip_, blob = {"character": world.zip}, {"character": world.blob}
    bodies = [zip_ | {"type": "travel", "square": point} for point in (A1, A2, B2, C3, [3, 0])]
    bodies += [zip_ | {"type": "scout", "square": point} for point in (A1, C3)]
    for item, kind in zip(world.oddities, ("eat", "unequip", "equip", "use"), strict=True):
        bodies.append(zip_ | {"type": kind, "item": item})
    bodies += [zip_ | {"type": "drop", "item": world.oddities[1], "quantity": number} for number in (1, 3)]
    for who in (zip_, blob):
        bodies += [who | {"type": kind, "item": world.hoard} for kind in ("pick_up", "identify")]
        bodies += [who | {"type": "gather", "resource": "Gold"}, who | {"type": "build", "recipe": world.fire}]
        bodies += [who | {"type": "search"}]
    for number, body in enumerate(bodies):
        with rolled_back():
            yield f"{body['type']} {number}", world.send(person, body)
    for name, query in [("drop", zip_ | {"item": world.oddities[1]}), ("pick_up", blob | {"item": world.hoard})]:
        yield f"form to {name}", person.get(world.url("fill_in", name, **query))
    held = blob | {"item": world.sheet(world.blob)["items"][0]["id"]}
    yield "form to hand over", person.get(world.url("fill_in", "hand_over", **held))


def as_players_see_it(world, gm):
    yield "map", gm.get(world.url("map", mode="players"))
    for label in LABELS:
        yield f"panel of {label}", gm.get(world.url("map", mode="players", square=label), PANEL)
    yield "picture", gm.get(world.url("map_picture"))


def as_it_is(world, gm):
    yield "own map", gm.get(world.url("map"))
    yield "picture with secrets", gm.get(world.url("map_picture", secrets=""))


def test_only_the_gms_own_map_tells_the_worlds_apart(differences):
    looks = {"anna": [maps, the_rest, attempts], "spectator": [maps, the_rest], "gm": [as_players_see_it, as_it_is]}
    found = differences(build, **looks)
    assert found.pop(("gm", "own map"))
    assert found.pop(("gm", "picture with secrets"))
    assert not found, "\n".join(map(str, found.items()))


def test_the_comparison_notices_a_leak_in_the_players_map(differences, monkeypatch):
    def repaint(world, *, secrets):
        world.do("set_squares", squares=[at(C3, terrain="water" if secrets else "hills")])

    for method in ("as_spectator", "as_the_scene_sees"):
        monkeypatch.setattr(Reader, method, lambda reader: reader)
    assert {("gm", "map"), ("gm", "panel of C3"), ("gm", "picture")} <= differences(
        repaint, gm=[as_players_see_it]
    ).keys()
