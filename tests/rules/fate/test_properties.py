"""What must hold after any run of commands."""

import json

import pytest

from rules.core.events import Audience
from rules.core.refusals import Refusal
from tests.support.fate.random_play import SECRET, Run
from tests.support.fate.table import COMMANDS
from tests.support.random_rooms import ROOM_COMMANDS
from tests.support.svalker.table import ANNA, BORIS, GM, ONLOOKER, SEATS, JsonMemory, through_json

pytestmark = pytest.mark.slow


def assert_in_range(view):
    for one in view.characters:
        assert one.tokens >= 0
        assert one.tracks.keys() == {track.name for track in view.own_tracks}
        for track in (one.physical, one.mental, *one.tracks.values()):
            assert 0 <= track.stress <= track.max_stress
            assert not (one.mob and track.consequences)
    assert all(view.character(wait.character) for wait in view.waiting)
    assert all(threat.ways for threat in view.threats if threat.damage)
    fighters = view.conflict.fighters if view.conflict else []
    assert sorted(each.character for each in fighters) == sorted(one.id for one in view.characters if one.fighting)
    if view.conflict:
        assert view.conflict.round >= 1
        assert {fighter.zone for fighter in fighters} <= set(view.conflict.zones)


def assert_rolls_wait_for_a_reason(view, house_rules):
    for roll in view.open_rolls:
        if roll.faces is None:
            assert house_rules["dice"] == "table"
            continue
        to_share = roll.purpose == "attack" and len(roll.target_names) > 1 and roll.total > 0
        holds = any(advantage.holder == roll.character for advantage in view.advantages)
        assert view.character(roll.character).tokens or holds or (to_share and house_rules["multi_target"] == "split")


def test_random_play_keeps_the_game_sound_and_uses_every_command():
    accepted, wanted = set(), {kind for kind, model in COMMANDS.items() if model not in ROOM_COMMANDS}
    for seed in range(30):
        run = Run(seed)
        for command in run.moves(250):
            accepted.add(command.type)
            assert_in_range(run.view)
            assert_rolls_wait_for_a_reason(run.view, run.table.house_rules)
        if seed >= 7 and accepted == wanted:
            break
    assert accepted == wanted


def plain_answer(view):
    """To the first thing that the conflict waits for."""
    wait = next(wait for wait in view.waiting if wait.owed not in ("verdict", "compel"))
    return {
        "dice": {"type": "enter_dice", "roll": wait.roll, "faces": [0, 0, 0, 0]},
        "spend": {"type": "keep", "roll": wait.roll},
        "defence": {"type": "defend", "character": wait.character, "skill": "will", "threat": wait.threat},
        "absorb": {"type": "give_up", "character": wait.character},
        "turn": {"type": "pass", "character": wait.character},
    }[wait.owed]


def assert_moves_on(run):
    for _ in range(60):
        outcome = run.send(run.table.command(plain_answer(run.view)))
        assert outcome
        if {"turn_passes", "conflict_ends"} & {event.code for event in outcome.events}:
            return
    pytest.fail("the turn never passed")


@pytest.mark.parametrize("seed", range(10, 14))
def test_a_conflict_can_always_be_moved_on_by_answering_what_it_waits_for(seed):
    run, tried = Run(seed), 0
    for _ in run.moves(130):
        if run.view.conflict:
            saved, view = run.table.memory.snapshot(), run.view
            assert_moves_on(run)
            run.table.memory, run.view, tried = JsonMemory.of(saved), view, tried + 1
    assert tried


@pytest.mark.parametrize("seed", [20, 21])
def test_putting_back_the_old_fields_restores_the_game(seed):
    run = Run(seed)
    memory = run.table.memory
    before, history = memory.snapshot(), []
    for _ in run.moves(200):
        history.append((before, [(change.kind, change.key, change.old_fields) for change in run.table.changes]))
        before = memory.snapshot()
    for before, changes in reversed(history):
        for kind, key, old in changes:
            memory.write(kind, key, None if old is None else (memory.one(kind, key) or {}) | old)
        assert memory.snapshot() == before


@pytest.mark.parametrize("seed", [30, 31])
def test_every_seat_has_a_view_without_secrets(seed):
    run = Run(seed)
    for _ in run.moves(150):
        unmet = [one.id for one in run.view.characters if one.npc and not (one.met or one.fighting)]
        for seat in (ANNA, BORIS, ONLOOKER):
            known = run.table.view(seat).model_dump_json()
            assert not [secret for secret in (SECRET, *unmet) if secret in known]
    assert SECRET not in json.dumps([event.params for event in run.table.log if event.audience is Audience.EVERYONE])


def assert_offer_is_true(run, offer, seat):
    state = run.table.state()
    try:
        outcome = run.table.system.resolve(state, seat, run.table.command(through_json(offer.command)), run.dice())
    except Refusal as refusal:
        outcome, answer = None, (refusal.code, refusal.case)
    if outcome is None:
        assert offer.obstacle
        assert (offer.obstacle.code, offer.obstacle.case) == answer
        return
    assert not offer.obstacle
    if offer.roll:
        terms = {"purpose", "skill", "base", "difficulty"}
        assert offer.roll.model_dump(include=terms) == outcome.roll.model_dump(include=terms)


@pytest.mark.parametrize("seed", [40, 41])
def test_offers_agree_with_what_happens(seed):
    run = Run(seed)
    for move, _ in enumerate(run.moves(150)):
        if move % 5 or not run.view.characters:
            continue
        owing = [run.view.character(wait.character) for wait in run.view.waiting]
        one = run.rng.choice(owing or run.view.characters)
        for seat in SEATS:
            if seat is GM or seat.name == one.player:
                offers = run.table.offers(one, seat)
                assert seat is GM or SECRET not in json.dumps([offer.dump() for offer in offers])
                for offer in offers:
                    assert_offer_is_true(run, offer, seat)
