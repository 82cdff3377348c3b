"""What must hold after any run of commands."""

import json
import random
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.dice import Dice
from rules.core.refusals import Refusal
from rules.svalker.day.end_of_day import EndTurn
from tests.support.random_rooms import ROOM_COMMANDS, with_rooms
from tests.support.svalker.random_play import SECRET, random_command, random_house_rules, random_sender
from tests.support.svalker.table import ANNA, GM, ONLOOKER, SEATS, Table

pytestmark = pytest.mark.slow

SEEDS = st.integers(0, 2**32)


def seeded(examples):
    return settings(derandomize=True, database=None, deadline=None, max_examples=examples)


class CountedDice(Dice):
    def __init__(self, rng, ids):
        super().__init__(rng)
        self.drawn, self._ids = 0, ids

    def roll(self, sides=6):
        self.drawn += 1
        return super().roll(sides)

    def new_id(self):
        return next(self._ids)


class Run:
    def __init__(self, seed, *, rooms=False):
        self.rng, self.rooms = random.Random(seed), rooms
        self.table = Table(**random_house_rules(self.rng))

    def choose(self, view=None):
        if self.rng.random() < 0.01:
            self.table.house(**random_house_rules(self.rng))
        view = view or self.table.view()
        command = random_command(self.rng, view)
        command = with_rooms(self.rng, view, command) if self.rooms else command
        name = random_sender(self.rng, view, command)
        return command, next((seat for seat in SEATS if seat.name == name), GM)

    def send(self, command, seat):
        """The outcome, or the refusal."""
        dice = CountedDice(self.rng, self.table.ids)
        try:
            return self.table.play(command, dice, by=seat)
        except Refusal as refusal:
            answer = refusal
        assert not dice.drawn, f"{answer!r} came after a die"
        return answer

    def step(self):
        return self.send(*self.choose())

    def take_back(self):
        for change in self.table.changes:
            self.table.memory.write(change.kind, change.key, change.before)


MOVES = {"hand_over", "drop", "pick_up", "confirm_death", "travel", "scout", "place", "new_map", "equip", "unequip"}


def goods(view):
    """Everything in a pack or on the ground."""
    total = Counter()
    for holder in (*view.characters, *view.squares, view.camp):
        for item in holder.items:
            total[item.name.casefold(), item.kind, item.badness, item.unidentified] += item.quantity
    return total


def assert_in_range(view):
    ids = [item.id for holder in (*view.characters, *view.squares, view.camp) for item in holder.items]
    assert len(ids) == len(set(ids))
    for place in (*view.squares, view.camp):
        assert all(item.quantity > 0 and not item.equipped for item in place.items)
        assert all(0 < work.done < work.recipe.actions for work in place.works)
    points = {None, *((square.x, square.y) for square in view.squares)}
    for one in view.characters:
        assert one.square in points
        assert 0 <= one.wasted <= one.max_hp - one.hp <= one.max_hp
        assert not one.wasted or one.disease.stage == 4
        assert (one.status == "active") == (one.hp > 0)
        assert (one.dying_days is not None) == (one.status == "dying" and not one.npc)
        assert one.fatigue >= 0
        assert one.luck >= 0
        assert 0 <= one.actions_left <= 3
        assert 0 <= one.xp < 100
        assert -2 <= one.cold <= 0
        assert one.disease is None or 1 <= one.disease.stage <= 4
        assert all(1 <= item.quantity <= 9999 for item in one.items)
        reaches = [item.reach for item in one.items if item.kind == "weapon" and item.equipped]
        assert len(reaches) == len(set(reaches))
    archetypes = [one.archetype for one in view.characters if one.archetype and not one.npc and one.status != "dead"]
    assert len(archetypes) == len(set(archetypes))
    owners = {one.id: one for one in view.characters}
    for roll in view.open_rolls:
        assert owners[roll.character].status != "dead"
        assert roll.faces is None or (len(roll.faces) == roll.pool and owners[roll.character].luck)


@seeded(10)
@given(SEEDS)
def test_values_stay_in_range_and_moving_things_neither_makes_nor_loses_any(seed):
    run = Run(seed)
    view = run.table.view()
    for _ in range(100):
        command, seat = run.choose(view)
        run.send(command, seat)
        before, view = view, run.table.view()
        assert_in_range(view)
        # A roll that is kept in passing may bring something in.
        if command.type in MOVES and not before.open_rolls:
            assert goods(view) == goods(before)


@seeded(6)
@given(SEEDS)
def test_putting_back_what_was_there_restores_the_game(seed):
    run = Run(seed)
    history = []
    for _ in range(80):
        before = run.table.memory.snapshot()
        if not isinstance(run.step(), Refusal):
            history.append((before, run.table.changes))
    for before, run.table.changes in reversed(history):
        run.take_back()
        assert run.table.memory.snapshot() == before


@seeded(6)
@given(SEEDS)
def test_looking_changes_nothing_and_shows_players_no_secret(seed):
    run = Run(seed)
    table = run.table
    for step in range(60):
        command, seat = run.choose()
        with suppress(Refusal):
            table.preview(command)  # which checks that the game is as it was
        if step % 6 == 5:
            assert SECRET not in table.known_to(ANNA) + json.dumps(table.view(ONLOOKER).dump())
        answer = run.send(command, seat)
        if not seat.is_gm:
            assert SECRET not in repr(answer.params if isinstance(answer, Refusal) else answer.roll)


@seeded(6)
@given(SEEDS)
def test_an_offer_is_what_its_command_then_does(seed):
    run = Run(seed)
    for _ in range(6):
        for _ in range(10):
            run.step()
        for offer in run.table.offers(run.rng.choice(run.table.view().characters)):
            answer = run.send(run.table.command(offer.command), GM)
            if isinstance(answer, Refusal):
                assert offer.obstacle.code == answer.code
                continue
            run.take_back()
            assert offer.obstacle is None
            if offer.command["type"] == "declare":
                continue  # its dice come with the round
            if offer.command["type"] == "identify" and answer.roll is None:
                continue  # the roll that waited was enough, which an offer must not tell
            assert (offer.roll and offer.roll.modifiers) == (answer.roll and answer.roll.modifiers)
            assert (offer.roll and offer.roll.pool) == (answer.roll and answer.roll.pool)


@seeded(6)
@given(SEEDS)
def test_the_preview_is_what_the_days_end_then_does(seed):
    run = Run(seed)
    table, certain = run.table, {"eat", "has_eaten", "starves", "cold_day"}
    for _ in range(12):
        for _ in range(6):
            run.step()
        settled = not table.view().open_rolls
        try:
            lines = table.preview(EndTurn())
        except Refusal:
            lines = None
        answer = run.send(EndTurn(), GM)
        assert (lines is None) == isinstance(answer, Refusal)
        if settled and lines is not None:
            foreseen = [event for line in lines for event in line.events if event.code in certain]
            assert foreseen == [event for event in answer.events if event.code in certain]


RARE_EVENTS = {
    *("infection", "resistance", "wastes", "falls", "gets_up", "clock_ticks", "dies", "collapse"),
    *("comes_upon", "found", "leaves_behind", "squares_open", "squares_hidden", "perform_unrolled"),
    *("fight_starts", "round", "round_settles", "order", "idle", "stride", "blow", "hp_left", "flight"),
    *("attack_melee", "attack_ranged", "defence_melee", "defence_ranged", "flee", "chase", "fight_ends"),
}


def test_random_runs_reach_deep_into_the_game():
    sent, accepted, codes, duels = Counter(), Counter(), set(), 0
    for seed in range(100):  # as many as it takes, so that a new command needs no new choice of seeds
        run = Run(seed)
        for _ in range(120):
            command, seat = run.choose()
            sent[type(command)] += 1
            if not isinstance(run.send(command, seat), Refusal):
                accepted[type(command)] += 1
                duels += bool(getattr(command, "watcher", None))
        codes |= {event.code for event in run.table.log}
        if duels > 10 and set(accepted) == set(Table.system.commands) - ROOM_COMMANDS and codes >= RARE_EVENTS:
            break
    assert accepted.total() > 0.75 * sent.total()
    assert set(accepted) == set(Table.system.commands) - ROOM_COMMANDS
    assert duels > 10
    assert codes >= RARE_EVENTS
