"""Two campaigns of Fate that differ only in secrets look the same to all but the GM."""

from functools import partial

import pytest

from tests.campaign.log.visibility.test_two_worlds import retellings, talk
from tests.support.fate_scene import BLANKS
from tests.support.party import DIALOG, NOTHING, rolled_back
from tests.support.svalker_scene import pages_for

pytestmark = [pytest.mark.one_database, pytest.mark.slow]


@pytest.fixture
def scene(fate):
    return fate


def plot(world):
    """What only the GM of the second world knows."""
    world.do("adjust", character=world.zip, gm_notes="Is the traitor", story="Sold them out")
    wounded = {"max_stress": 6, "stress": 5, "consequences": {"severe": "Lame"}}
    world.do("adjust", character=world.wolf, skills={"will": 5}, physical=wounded, aspects=["Rabid"], stunts=["Howl"])
    world.do("adjust", character=world.wolf, gm_notes="Tame", history="Was a dog", refresh=3)
    world.do("add_item", character=world.wolf, name="Collar")
    world.do("add_condition", character=world.wolf, name="Mangy")
    world.do("compel", character=world.wolf, aspect="Rabid")
    world.do("adjust", character=world.lurker, name="Dragon", looks="Huge")
    ghost = world.make("add_character", name="Ghost", npc=True)
    world.do("add_advantage", character=world.lurker, name="Ambush", story="It waits")
    world.do("oppose", character=ghost, skill="stealth", target=world.lurker)
    world.do("add_mob", name="Doom toad")
    world.do("edit_mob", mob=world.rat, name="Plague rat", skills={"melee": 4})
    world.rolls("check", BLANKS, character=world.blob, skill="will", difficulty=2, secret=True, story="A whisper")
    world.do("add_character", name="Mistake", npc=True)
    world.do("undo")


def build(world, *, secrets, fighting=False):
    if secrets:
        plot(world)
    talk(world, secrets=secrets)
    if fighting:
        world.conflict()
    world.waiting = world.roll([1, 0, 0, 0], difficulty=6 if secrets else 1, secret_difficulty=True)
    if secrets:
        world.roll(secret=True, label="Notices the trap")
        for character in (world.zip, world.blob):
            world.do("add_condition", character=character, name="Cursed", secret=True, bonus=-2)


def api_replies(world, person):
    for name in ("state", "campaign", "log"):
        yield name, person.api("GET", world.url(f"api:{name}"))
    for name in ("zip", "wolf", "lurker"):
        yield f"offers of {name}", person.api("GET", world.url("api:offers", getattr(world, name)))
        yield f"log of {name}", person.api("GET", world.url("api:log", character=getattr(world, name)))
    for kind in ("posts", "rolls", "gm"):
        yield f"log of {kind}", person.api("GET", world.url("api:log", kind=kind))


def pages(world, person):
    for number, url in enumerate([*pages_for(world, person), world.url("sheet", world.lurker)]):
        yield f"page {number}", person.get(url)


def forms(world, person):
    """Each as it opens, and with the odds of what is typed."""
    typed = {
        "roll": [{}, {"against": world.wolf}, {"against": world.lurker}],
        "create_advantage": [{"against": ""}, {"against": world.wolf}],
        "buy": [{}],
    }
    if world.reader().game.conflict:
        typed |= {"attack": [{}, {"harm": "mental"}], "move": [{}]}
    for name, attempts in typed.items():
        page = person.open(world.url("fill_in", name, character=world.zip, zone="Roof"))
        yield name, page.response
        for number, fields in enumerate(attempts):
            form = page.command_form()
            yield f"{name} {number}", person.post(form.action, form.filled(**fields) | {"preview": 1}, DIALOG)
    for name in ("treat", "give_advantage", "hand_over"):
        yield name, person.get(world.url("fill_in", name, **world.forms[name].query(world)))


def refusals(world, person):
    bodies = [{"type": "pass", "character": key} for key in (world.blob, world.wolf, world.lurker, NOTHING)]
    bodies += [world.example(kind) for kind in ("adjust", "edit_mob", "remove_mob")]
    bodies += [
        world.example("oppose") | {"target": world.lurker},
        world.example("give_advantage") | {"to": world.lurker},
        {"type": "give_verdict", "character": world.zip, "target": world.lurker},
    ]
    # The plain world has no such things, so there they are asked for by an id that names nothing.
    game = world.reader().game
    ambush = next((each.id for each in game.advantages if each.name == "Ambush"), NOTHING)
    trap = next((roll.id for roll in game.open_rolls if roll.label == "Notices the trap"), NOTHING)
    bodies += [
        world.example("give_advantage") | {"advantage": ambush},
        {"type": "use_advantage", "roll": world.waiting, "advantage": ambush, "effect": "bonus"},
        {"type": "enter_dice", "roll": trap, "faces": BLANKS},
    ]
    for number, body in enumerate(bodies):
        yield f"refusal {number}", (response := world.send(person, body))
        assert response.status_code >= 400, body


def moves(world, person):
    bodies = [world.example(kind) for kind in ("use_stunt", "hand_over", "give_advantage", "revise")]
    for body in [*bodies, {"type": "spend_token", "roll": world.waiting, "effect": "bonus"}]:
        with rolled_back():
            yield body["type"], world.send(person, body)


def test_players_and_spectators_cannot_tell_the_worlds_apart(differences):
    assert (
        differences(
            build, anna=[api_replies, pages, forms, refusals, moves, retellings], spectator=[api_replies, pages]
        )
        == {}
    )


def test_nor_can_they_in_a_conflict(differences):
    assert differences(partial(build, fighting=True), anna=[api_replies, pages, forms, refusals]) == {}


def test_the_gm_can(differences):
    found = {what for _who, what in differences(build, gm=[api_replies, forms])}
    assert {"state", "log", "offers of zip", "log of posts", "roll 0"} <= found
    assert "campaign" not in found


def test_a_player_cannot_learn_what_an_enemy_has_left_to_absorb_with(differences):
    def struck(world, *, secrets):
        world.conflict()
        world.do("adjust", character=world.wolf, physical={"max_stress": 6 if secrets else 1})
        world.do("keep", roll=world.rolls("attack", BLANKS, character=world.zip, skill="melee", targets=[world.wolf]))
        world.rolls("defend", BLANKS, character=world.wolf, skill="will")
        assert world.state()["threats"][0]["damage"] == 2

    assert differences(struck, anna=[api_replies, pages]) == {}
