"""Whatever the rules can say has a sentence, in both languages."""

import ast
import random
import re
from functools import cache
from pathlib import Path

import pytest
from django.utils import translation

import campaign
import rules
from campaign.games.registry import GAMES
from campaign.wording.refusals import refusal_text
from rules.core.commands import Role
from rules.core.dice import Dice
from rules.core.events import Audience
from rules.core.memory import Memory
from rules.core.refusals import Refusal
from rules.core.seats import Seat
from rules.core.state import Context
from rules.svalker.characters import creation
from rules.svalker.day.end_of_day import EndTurn
from rules.svalker.day.standing_orders import SetOrders
from rules.svalker.fight import setup
from rules.svalker.items.barter import AnswerBarter, OfferBarter
from rules.svalker.map import editing, travel
from tests.support.fate import random_play as fate_play
from tests.support.prose import assert_worded, in_russian
from tests.support.random_rooms import ROOM_NAMES, with_rooms
from tests.support.svalker.random_play import (
    ANYTHING,
    OWN_ACTIONS,
    PLAYERS,
    RECIPES,
    random_command,
    random_house_rules,
    random_sender,
)
from tests.support.svalker.random_stock import BEASTS

pytestmark = pytest.mark.one_database

SYSTEM = GAMES["svalker"].system
OF_THE_CAMPAIGN = {"post", "story", "pin_notes", "founded", "member_joins", "member_role", "member_leaves"}
OF_THE_CAMPAIGN |= {
    "free_roll",
    "retracted",
    "withdrawn",
    "done",
    "away",
    "deadline",
    "nudge",
    "published",
    "archived",
    "article",
}
TYPED = [*PLAYERS, *(thing["name"] for thing in (*ANYTHING, *RECIPES, *OWN_ACTIONS))]
TYPED += ["Zip", "Blob", "Gnat", "Newt", "Wet", "Loot", "Odd tube", "Sealed tin", "Berries", "Gold", "Old mill"]
TYPED += [beast["name"] for beast in BEASTS]
TYPED += [
    "Europe/Moscow",
    "Turnkeeper",
    "Discord",
    "The Gully",
    "greta",
    "sam",
    "Fish",
    "Cairn",
    "Pebbles",
    "Ticking box",
]
TYPED += [*fate_play.TYPED, *ROOM_NAMES, "anna", "boris"]
FACTS = {"name": "Zip", "item": "Tooth", "archetype": "strong", "kinds": "…"}
FACTS |= {"square": "B2", "resource": "Loot", "buildings": ["Cairn"], "resources": [("Loot", 2)]}
FACTS |= {"enemy": "Blob", "allowed": ["strength", "agility"], "skill": "Sailing", "severity": "mild"}


def calls(game, *packages):
    """In the game's own source, and in that which all games share."""
    others = GAMES.keys() - {game}
    for root in (Path(package.__file__).parent for package in packages):
        for file in sorted(root.rglob("*.py")):
            if others.isdisjoint(file.relative_to(root).with_suffix("").parts):
                yield from calls_in(file)


@cache
def calls_in(file):
    """A `case` that is passed as a variable stands for all that the file assigns to one of that name."""
    nodes = list(ast.walk(ast.parse(file.read_text())))
    assigned = [node for node in nodes if isinstance(node, ast.Assign)]
    for node in nodes:
        if isinstance(node, ast.keyword) and node.arg == "case" and isinstance(node.value, ast.Name):
            node.value = ast.List([one.value for one in assigned if ast.unparse(one.targets[0]) == node.value.id])
    return [node for node in nodes if isinstance(node, ast.Call)]


def texts(*nodes):
    found = [part.value for node in nodes for part in ast.walk(node) if isinstance(part, ast.Constant)]
    return [value for value in found if isinstance(value, str)]


def refusals_in_the_source(game):
    """Read from the source, so that the rarest is not missed."""
    fixed = {"Missing": "not_found", "Forbidden": "forbidden"}
    for call in calls(game, rules, campaign):
        kind, named = getattr(call.func, "id", ""), {keyword.arg: keyword.value for keyword in call.keywords}
        if kind in fixed:
            yield from ((fixed[kind], case, FACTS) for case in texts(*call.args) or [""])
        elif kind == "GmList":
            yield "not_found", named["missing"].value, FACTS
        elif kind in ("Refusal", "Invalid", "Stale"):
            params = {name: FACTS.get(name, 2) for name in named.keys() - {"case", "field"}}
            for case in texts(named["case"]) if "case" in named else [""]:
                yield call.args[0].value, case, params


def opening(view):
    """The first game opens with what chance seldom brings: a meeting, a night's fight, barter, a lost follower."""
    yield editing.SetSquares(squares=[{"x": x, "y": y, "open": True} for x in range(3) for y in range(2)])
    yield creation.AddCharacter(name="Zip", player="anna", square=(0, 0))
    yield creation.AddCharacter(name="Gnat", npc=True, square=(1, 0))
    zip_, gnat = (character.id for character in view().characters)
    yield travel.Travel(character=zip_, square=(1, 0))
    yield setup.StartFight(fighters=[{"character": zip_}, {"character": gnat}])
    yield EndTurn(despite_fights=True)
    yield setup.EndFight()
    yield creation.AddCharacter(name="Blob", player="boris", square=(1, 0), items=[{"name": "Pebbles", "quantity": 9}])
    blob = view().characters[-1]
    for accept in [False] * 6 + [True]:  # either side may be the one to answer
        yield OfferBarter(character=blob.id, to=zip_, gives=[{"item": blob.items[0].id, "quantity": 1}])
        yield AnswerBarter(barter=view().barters[0].id, accept=accept)
    yield editing.PlaceCharacters(character=blob.id, square=None)
    yield SetOrders(character=blob.id, follow=zip_)
    yield EndTurn(orders=[blob.id])


def svalker_events(seed):
    rng, memory = random.Random(seed), Memory()
    seats = [Seat("gm", "greta", Role.GM), *(Seat(name, name, Role.PLAYER) for name in PLAYERS)]
    context = Context(memory, random_house_rules(rng), lambda: seats, lambda word: "Loot")
    (state := SYSTEM.state(context)).begin()
    memory.save(change.row for change in state.changes())
    view, script = None, opening(lambda: view) if seed == 0 else iter(())
    for _ in range(300):
        state = SYSTEM.state(context)
        view = view or SYSTEM.whole_view(state, seats[0])
        command = next(script, None) or random_command(rng, view)
        command = with_rooms(rng, view, command) if seed % 2 else command
        try:
            # Only a player can withdraw an offer: the GM, who runs both sides, would decline it.
            sender = command.type == "answer_barter" and random_sender(rng, view, command)
            seat = next((seat for seat in seats if seat.name == sender), seats[0])
            outcome = SYSTEM.resolve(state, seat, command, Dice(rng))
        except Refusal:
            continue
        memory.save(change.row for change in state.changes())
        view = None
        yield from outcome.events


def fate_events(seed):
    run = fate_play.Run(seed, rooms=seed % 4 > 1)
    list(run.moves(250))
    return run.table.log


@pytest.fixture(scope="module", params=GAMES)
def game(request):
    return request.param


@pytest.fixture(scope="module")
def events(game):
    """Of as many games as it takes to tell of everything."""
    found = []
    for seed in range(200):
        found += {"svalker": svalker_events, "fate": fate_events}[game](seed)
        if {event.code for event in found} >= set(GAMES[game].wording.events.phrases) - OF_THE_CAMPAIGN:
            break
    return found


def assert_sentence(text, language):
    assert_worded(text)
    assert in_russian(text) == (language == "ru"), text
    if language == "ru":
        assert not re.search("[a-z]{3}", re.sub("|".join(TYPED), "", text)), text


def test_the_random_games_reach_every_event_that_the_rules_can_tell(game, events):
    places = {"tell": 1, "tell_in": 2}  # of the code among the arguments
    tellings = [(call, places.get(getattr(call.func, "attr", ""))) for call in calls(game, rules)]
    told = {code for call, place in tellings if place for code in texts(call.args[place])}
    assert {"dies", "condition_ends"} <= told
    assert {event.code for event in events} == (told | set(GAMES[game].wording.events.phrases)) - OF_THE_CAMPAIGN


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_event_of_the_rules_is_a_sentence(game, events, language):
    with translation.override(language):
        for event in events:
            public = [event.params] if event.audience is not Audience.GM and event.gm_params else []
            for params in [event.params | event.gm_params, *public]:
                assert_sentence(str(GAMES[game].wording.events.line(event.code, params)), language)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_event_of_a_campaign_is_a_sentence(scene, language):
    rules_ = {"dice": "server", "natural_six": False, "min_pool": 0, "cold_illness": 2, "extra_characters": 1}
    scene.do("configure", name="Zip", settings=rules_ | {"disease_worsens": "on_failure", "foul_world": "off"})
    scene.do("pin_notes", text="Wet")
    scene.do("nudge")
    scene.do("write_article", title="Wet", secret=False)
    scene.do("free_roll", by=scene.anna, dice="5d6>=5", secret=True)
    scene.do("post", text="Привет" if language == "ru" else "Hello")
    scene.do("sleep", character=scene.zip, story="Привет" if language == "ru" else "Hello")
    scene.do("undo")
    scene.do("retract", event=scene.says("Oops"))
    scene.do("withdraw_post", event=scene.says("Oops"))
    scene.do("free_roll", dice="2d6 + 4dF")
    for switch in (True, False):
        scene.do("done", by=scene.anna, done=switch)
        scene.do("away", by=scene.boris, until="2999-01-01" if switch else None)
        scene.do("set_deadline", deadline="2999-01-01T00:00Z" if switch else None)
        scene.gm.api("PATCH", scene.url("api:campaign"), {"public": switch})
    for switch in (True, False):
        scene.gm.api("PATCH", scene.url("api:campaign"), {"archived": switch})
    seat = scene.url("api:member", scene.seat(scene.boris).key)
    scene.gm.api("PATCH", seat, {"role": "spectator"})
    scene.gm.api("DELETE", seat)
    scene.anna.speaks(language)
    log = [event for event in scene.log(scene.anna) if event["code"] != "appears"]
    assert {event["code"] for event in log} >= OF_THE_CAMPAIGN | {"undo", "configure"}
    for event in log:
        assert_sentence(event["text"], language)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_refusal_is_a_sentence_of_its_own_game(game, language):
    found = list(refusals_in_the_source(game))
    keys = {f"{code}.{case}" if case else code for code, case, _params in found}
    assert keys >= {"roll_open", "wrong_dice", *GAMES[game].wording.refusals}
    with translation.override(language):
        for code, case, params in found:
            assert_sentence(refusal_text(code, case, params, GAMES[game].wording), language)


def test_a_roll_reads_as_the_dice_their_result_and_their_causes(scene):
    scene.do("adjust", character=scene.blob, fatigue=4, instinct=4)
    roll = scene.do("hunt", character=scene.blob, stat="instinct").reply["roll"]["id"]
    scene.do("enter_dice", roll=roll, faces=[6, 5, 2])
    text = scene.log(kind="rolls")[0]["text"]
    for part in ("Blob hunts", "[6] [5] [2]", "1 success → 1 raw meat", "Instinct 4", "tired −1 die", "unarmed −1"):
        assert part in text


def test_what_the_rules_make_is_named_in_the_campaigns_language_whoever_rolls(scene):
    scene.boris.speaks("ru")
    roll = scene.send(scene.boris, {"type": "hunt", "character": scene.blob}).json()["roll"]["id"]
    reply = scene.send(scene.boris, {"type": "enter_dice", "roll": roll, "faces": [6, 6, 6]}).json()
    assert in_russian(reply["events"][0]["text"])
    assert set(scene.pack(scene.blob)) == {"Raw meat", "Hide"}
