"""Two campaigns that differ only in secrets look the same to all but the GM."""

from dataclasses import replace
from functools import partial

import pytest
from django.db.models import Q

from campaign.engine.reader import Reader
from campaign.log import visibility, window
from campaign.log.window import limits_of
from rules.core.commands import Role
from sheets.svalker.views.actions import MORE_ACTIONS
from tests.support.party import HTMX, NOTHING, rolled_back
from tests.support.svalker_scene import COMMANDS, FORMS, GM, pages_for

pytestmark = [pytest.mark.one_database, pytest.mark.slow]

NEED_ANOTHER_SCENE = {"new_map", "join_fight", "place_fighter", "leave_fight", "end_fight"}
NEED_ANOTHER_SCENE |= {"repeat_orders", "resolve_round", "close_round", "retract", "restore_character"}
NEED_ANOTHER_SCENE |= {"amend_roll", "withdraw_check", "follow_orders"}


def plot(world):
    """What only the GM of the second world knows."""
    world.do("adjust", character=world.zip, gm_notes="Is the traitor")
    world.do("adjust", character=world.gnat, dying_days=0)
    world.do("adjust", character=world.wolf, strength=9, agility=7, instinct=8, hp=2, luck=3, flee_difficulty=4)
    world.do("adjust", character=world.wolf, gm_notes="Rabid", history="Was a dog", disease={"stage": 2}, fatigue=3)
    world.do("add_item", character=world.wolf, name="Collar")
    world.do("add_condition", character=world.wolf, name="Limping", dice=-1)
    world.do("award_xp", character=world.wolf, amount=150)
    world.do("adjust", character=world.lurker, name="Dragon", looks="Huge")
    ghost = world.make("add_character", name="Ghost", npc=True, luck=2)
    world.do("hunt", character=ghost)
    world.do("archive_character", character=world.make("add_character", name="Understudy", npc=True))
    world.do("add_to_bestiary", name="Doom toad")
    world.do("add_to_catalogue", name="Doom blade", kind="weapon")
    world.do("edit_catalogue", item=world.lamp, name="Cursed lamp")
    world.do("add_condition", character=world.blob, name="Hexed", secret=True, dice=-2)
    world.do("undo")
    world.do("add_character", name="Mistake", npc=True)
    world.do("undo")


def talk(world, *, secrets):
    """Both worlds have a gap in the log, but not the same thing was retracted."""
    slip = {"text": "Zip is the traitor", "character": world.blob} if secrets else {"text": "Oops"}
    world.do("retract", event=world.says(by=world.boris, **slip))
    if secrets:
        whisper = world.says("I know the traitor", by=world.boris, character=world.blob, to=["greta"])
        world.do("edit_post", by=world.boris, event=whisper, text="I am the traitor")
        world.do("free_roll", dice="d6", secret=True)


def retellings(world, person):
    """All that is made of the log, with the secrets where the person may ask for them."""
    for name in ("log", "api:log"):
        ask = partial(person.api, "GET") if name.startswith("api") else person.get
        for query in ({"q": "traitor"}, {"q": "zip"}, {"character": world.blob}):
            yield f"{name} {query.get('q')}", ask(world.url(name, **query))
    yield "copy", person.get(world.url("copy", turn=1))
    yield "copy of a sheet", person.api("GET", world.url("api:copy", character=world.zip))
    yield "chronicle", person.get(world.url("chronicle", secrets=1))
    yield "dice", person.api("GET", world.url("api:dice"))
    yield "health", person.api("GET", world.url("api:health", world.zip))


def build(world, *, secrets, dice="server", posts=0):
    world.do("configure", settings={"dice": dice})
    if secrets:
        plot(world)
        world.do("add_condition", character=world.zip, name="Chill", secret=True, temperature=-1, turns=1)
    talk(world, secrets=secrets)
    for number in range(posts):
        world.do("post", by=world.boris, text=f"Post {number}")
        if secrets and number % 10 == 0:
            world.do("adjust", character=world.blob, gm_notes=f"Note {number}")
    world.do("adjust", character=world.zip, fatigue=1, **({"gm_notes": "Knows"} if secrets else {}))
    world.do("undo")
    if dice == "table" and secrets:
        for roll in world.state()["open_rolls"]:
            world.do("enter_dice", roll=roll["id"], faces=[2] * roll["pool"])
    world.night = world.do("end_turn").key
    world.waiting = world.roll(
        [5, 2, 2] if dice == "table" else None, difficulty=6 if secrets else 1, secret_difficulty=True
    )
    if secrets:
        world.do("check", character=world.zip, stat="instinct", difficulty=2, secret=True, label="Notices the trap")
        for character in (world.zip, world.blob):
            world.do("add_condition", character=character, name="Cursed", secret=True, dice=-1, pip=-1, temperature=-2)
    return world


def api_replies(world, person):
    for name in ("state", "campaign"):
        yield name, person.api("GET", world.url(f"api:{name}"))
    for name in ("zip", "blob", "wolf", "lurker"):
        yield f"offers of {name}", person.api("GET", world.url("api:offers", getattr(world, name)))
    filters = [{"kind": kind} for kind in ("posts", "rolls", "items", "health", "gm")] + [{"turn": 1}, {"turn": 2}]
    filters += [{"character": getattr(world, name)} for name in ("zip", "gnat", "wolf", "lurker")]
    for number, query in enumerate([{}, *filters]):
        url, page = world.url("api:log", **query), 0
        while url:
            yield f"log {number}, page {page}", (response := person.api("GET", url))
            url, page = response.json()["next"], page + 1


def refusals(world, person):
    kinds = [kind for kind, example in COMMANDS.items() if example.level == GM and kind not in NEED_ANOTHER_SCENE]
    bodies = [world.example(kind) for kind in kinds]
    bodies += [{"type": "sleep", "character": key} for key in (world.blob, world.wolf, world.lurker, NOTHING)]
    bodies += [
        {"type": "eat", "character": world.zip, "item": world.lamp},
        {"type": "eat", "character": world.zip, "item": world.tooth},
        {"type": "enter_dice", "roll": world.waiting, "faces": [1]},
        {"type": "sleep", "character": world.zip, "turn": 1},
    ]
    for number, body in enumerate(bodies):
        yield f"refusal {number}", (response := world.send(person, body))
        assert response.status_code >= 400, body


def pages(world, person):
    urls = [*pages_for(world, person), world.url("report", world.night), world.url("sheet", world.lurker)]
    urls += [world.url("log", kind="gm"), world.url("log", character=world.lurker), world.url("log", turn=2)]
    urls += person.open(world.url("log")).links("Earlier")
    urls += [world.url("actions", world.zip, kind) for kind in MORE_ACTIONS]
    for name, example in FORMS.items():
        if example.level != GM:
            query = {"roll": world.waiting} if name == "enter_dice" else example.query(world)
            urls.append(world.url("fill_in", name, **query))
    for number, url in enumerate(urls):
        yield f"page {number}", person.get(url)


def moves(world, person):
    """Those that roll nothing, and so touch no secret."""
    for kind in ("sleep", "eat", "equip", "use", "hand_over", "describe"):
        with rolled_back():
            yield kind, world.send(person, world.example(kind))
    with rolled_back():
        from_the_sheet = HTMX | {"X-Page": world.url("sheet", world.zip)}
        yield "a sheet that comes with the reply", world.press(person, world.example("sleep"), from_the_sheet)
    with rolled_back():
        yield "luck", world.send(person, {"type": "spend_luck", "roll": world.waiting, "effect": "success"})


def test_players_and_spectators_cannot_tell_the_worlds_apart(differences):
    looks = {"anna": [api_replies, refusals, pages, moves, retellings], "spectator": [api_replies, pages, retellings]}
    assert differences(partial(build, posts=50), **looks) == {}


def test_nor_can_a_player_with_real_dice(differences):
    assert differences(partial(build, dice="table"), anna=[api_replies, pages, moves]) == {}


def test_the_gm_can(differences):
    found = differences(build, gm=[api_replies])
    assert {("gm", "state"), ("gm", "offers of zip"), ("gm", "log 0, page 0")} <= found.keys()
    assert ("gm", "campaign") not in found


def test_the_comparison_notices_a_leak_in_the_log(differences, monkeypatch):
    monkeypatch.setattr(visibility, "may_read", lambda seat, audience="": Q())
    monkeypatch.setattr(window, "limits_of", lambda *values, is_gm, **shape: limits_of(*values, is_gm=True, **shape))
    assert {("anna", "log 0, page 0"), ("anna", "log 1, page 0")} <= differences(build, anna=[api_replies]).keys()


def test_the_comparison_notices_a_leak_on_a_page(differences, monkeypatch):
    def as_gm(reader):
        return reader.campaign.system.view(reader.state, replace(reader.seat.as_seat(), role=Role.GM))

    def sheet(world, person):
        yield "sheet", person.get(world.url("sheet", world.zip))

    monkeypatch.setattr(Reader, "game", property(as_gm))
    assert ("anna", "sheet") in differences(build, anna=[sheet])
