"""The GM's map: its names, its limits, and what it costs to read."""

import random

import pytest

from rules.core.dice import Dice
from rules.svalker.day.actions import Hunt
from rules.svalker.day.explore import Search
from rules.svalker.items.handling import Drop
from rules.svalker.map import grid
from rules.svalker.map.editing import GrowMap, NewMap, RemoveSquares, SetSquares
from rules.svalker.map.square_contents import AddBuilding, AddFind, ClearAway
from rules.svalker.map.travel import Scout, Travel
from tests.support.svalker.table import ANNA, PILL, RATIONS, JsonMemory, Table


def labels(table):
    return {(square.x, square.y): square.label for square in table.view(ANNA).squares}


@pytest.mark.parametrize(("point", "label"), [((0, 0), "A1"), ((2, 3), "C4"), ((25, 9), "Z10"), ((26, 63), "AA64")])
def test_a_square_has_a_name_that_can_be_said(point, label):
    assert grid.label(point) == label


@pytest.mark.parametrize("start", [-1000, -63, -30, 0, 90, 690])
def test_no_two_rows_or_columns_of_a_map_share_a_name(start):
    span = range(start, start + 64)
    assert len({grid.label((x, 0)) for x in span}) == len({grid.label((0, y)) for y in span}) == 64


@pytest.mark.parametrize(
    ("side", "added"),
    [("north", {(0, -1), (1, -1)}), ("south", {(0, 1), (1, 1)}), ("west", {(-1, 0)}), ("east", {(2, 0)})],
)
def test_a_map_grows_by_unknown_squares_and_renames_none(table, side, added):
    table.draw("..")
    table.play(GrowMap(towards=side))
    assert labels(table).items() >= {((0, 0), "A1"), ((1, 0), "B1")}
    assert labels(table).keys() == {(0, 0), (1, 0)} | added
    assert table.opened() == {"A1", "B1"}


@pytest.mark.parametrize(
    ("side", "beyond"), [("east", (64, 0)), ("west", (1, 0)), ("south", (0, 64)), ("north", (0, 1))]
)
def test_a_map_is_at_most_64_squares_a_side(table, side, beyond):
    table.draw(".")
    table.play(GrowMap(towards=side, by=63))
    assert table.refusal(GrowMap(towards=side)) == "map_too_large"
    assert table.refusal(SetSquares(squares=[{"x": beyond[0], "y": beyond[1]}])) == "map_too_large"
    assert len(labels(table)) == 64


def test_a_new_map_opens_its_middle_and_the_party_brings_its_camp_there(table):
    assert table.refusal(GrowMap(towards="east")) == "no_map"
    zip_, rat = table.svalker(items=[RATIONS]), table.enemy()
    table.play(Drop(character=zip_.id, item=zip_.item("Rations")))
    table.play(NewMap(width=7, height=5), Dice(random.Random(1)))
    assert (len(labels(table)), table.opened(), zip_.square, rat.square) == (35, {"D3"}, (3, 2), None)
    assert (table.pack(table.square(3, 2)), table.view().camp.items) == ({"Rations": 9}, [])
    assert len({square.terrain for square in table.view().squares}) > 1
    assert table.refusal(NewMap()) == "map_exists"


def test_a_new_square_is_an_unknown_plain_and_an_edit_leaves_the_rest_alone(table):
    table.paint(0, 0, name="Mill", temperature=-1)
    assert (table.square(0, 0).terrain, table.square(0, 0).open) == ("plain", False)
    table.paint(0, 0, terrain="ruins")
    square = table.square(0, 0)
    assert (square.terrain, square.name, square.temperature, square.open) == ("ruins", "Mill", -1, False)


def test_putting_a_party_member_on_a_square_opens_it_but_an_enemy_does_not(table):
    table.draw("???")
    zip_, rat = table.svalker(), table.enemy()
    table.put(zip_, (0, 0))
    table.put(rat, (2, 0))
    assert (table.opened(), zip_.square, rat.square) == ({"A1"}, (0, 0), (2, 0))
    table.put(zip_, None)
    assert zip_.square is None


def test_no_square_is_removed_from_under_the_living(table):
    table.draw("..")
    rat = table.enemy(square=(0, 0))
    assert table.refusal(RemoveSquares(squares=[(1, 0), (0, 0)])) == "occupied"
    assert table.refusal(RemoveSquares(squares=[(5, 5)])) == "off_map"
    table.adjust(rat, status="dead")
    table.play(RemoveSquares(squares=[(0, 0)]))
    assert (rat.square, labels(table)) == (None, {(1, 0): "B1"})


def test_the_gm_clears_away_one_thing_at_a_time(table):
    table.draw(".")
    fire = table.play(AddBuilding(square=(0, 0), name="Fire")).created
    find = table.play(AddFind(square=(0, 0), needs=2, item=PILL)).created
    table.play(AddFind(square=(0, 0), needs=0, item=RATIONS))
    things, left = [fire, find, table.square(0, 0).items[0].id], []
    for thing in things:
        table.play(ClearAway(square=(0, 0), thing=thing))
        square = table.square(0, 0)
        left.append((len(square.buildings), len(square.finds), len(square.items)))
    assert left == [(0, 1, 1), (0, 0, 1), (0, 0, 0)]
    assert table.refusal(ClearAway(square=(0, 0), thing=fire)) == "not_found"
    assert "Pill" not in table.known_to(ANNA)


class Counting(JsonMemory):
    """Notes which squares are asked for."""

    def __init__(self, rows):
        super().__init__(rows)
        self.asked = set()

    def one(self, kind, key):
        self.prefetch(kind, [key])
        return super().one(kind, key)

    def every(self, kind):
        self.prefetch(kind, super().every(kind))
        return super().every(kind)

    def prefetch(self, kind, keys):
        if kind == "square":
            self.asked.update(keys)


def test_play_on_the_largest_map_reads_only_the_squares_nearby():
    table = Table()
    table.draw(*["." * 33 + "?" * 31] * 64)
    zip_ = table.svalker(agility=4, square=(31, 32), items=[RATIONS])
    table.memory = Counting(table.memory.rows())

    def reads(work, *arguments):
        table.memory.asked.clear()
        work(*arguments)
        return len(table.memory.asked)

    within_two_steps = 13
    assert reads(table.sheet, zip_, ANNA) == 1
    assert reads(table.offers, zip_, ANNA) == within_two_steps
    assert reads(table.play, Hunt(character=zip_.id), [1] * 4) == 1
    assert reads(table.play, Search(character=zip_.id), [1] * 3) == 1
    assert reads(table.end_day) == 1
    assert reads(table.play, Travel(character=zip_.id, square=(32, 32))) == within_two_steps
    assert reads(table.play, Scout(character=zip_.id, square=(33, 32))) == 5
