"""The GM draws the map, and puts characters on it."""

from itertools import product
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from rules.core.commands import ForSeveral, drop_defaults
from rules.core.dice import Dice
from rules.core.events import Audience
from rules.core.play import GmCommand
from rules.core.refusals import Refusal
from rules.core.schema import Line, Model, Text
from rules.svalker.day.explore import reveal_finds
from rules.svalker.map import grid, ground
from rules.svalker.map.place import Building, BuildingFields, Find, FindFields, Square, Terrain, Yields
from rules.svalker.map.view import square_view
from rules.svalker.play import Play
from rules.svalker.state import Game
from rules.svalker.terms import Count, Shift

Side = Annotated[int, Field(ge=1, le=grid.MAX_SIDE)]
WHOLE_MAP = Field(min_length=1, max_length=grid.MAX_SIDE**2)

# The terrains of a random map. One that is repeated is more likely.
WILDERNESS = (*[Terrain.PLAIN] * 3, *[Terrain.JUNGLE] * 3, *[Terrain.JUNKYARD] * 2, *list(Terrain)[2:])
SQUARES_A_REGION = 7


class SquareFields(Model):
    terrain: Terrain = Terrain.PLAIN
    open: bool = False
    temperature: Shift = 0
    name: Line = ""
    description: Text = ""
    gm_notes: Text = ""
    searched: Count = 0
    yields: Yields | None = Field(default=None, description="Null for those of its terrain.")
    finds: Annotated[list[FindFields], Field(max_length=50)] = []
    buildings: Annotated[list[BuildingFields], Field(max_length=50)] = []


class SquareEdit(SquareFields):
    """What is left out stays as it is. A new square is an unknown plain unless said."""

    model_config = ConfigDict(json_schema_extra=drop_defaults)

    x: grid.Coordinate
    y: grid.Coordinate


def extend(game: Game, points: list[grid.Point], terrain: Terrain = Terrain.PLAIN) -> list[Square]:
    """Adds unknown squares where there are none."""
    columns, rows = grid.bounds([*points, *(square.point for square in game.squares)])
    if max(len(columns), len(rows)) > grid.MAX_SIDE:
        raise Refusal("map_too_large", width=len(columns), height=len(rows), most=grid.MAX_SIDE)
    for point in points:
        if max(map(abs, point)) > grid.EDGE:
            raise Refusal("off_map", square=list(point))
    game.outline.changes += 1
    game.outline.erased = False
    return [
        game.squares.put(Square(id=grid.key(point), x=point[0], y=point[1], terrain=terrain))
        for point in points
        if game.square(point) is None
    ]


def existing(game: Game, points: list[grid.Point]) -> list[Square]:
    """The squares that exist at these points. Refuses if there are none."""
    return list(filter(None, map(game.square, points))) or [ground.on_the_map(game, points[0], "squares")]


class SetSquares(GmCommand):
    """Sets the given fields of each square, and adds those squares that the map lacks."""

    type: Literal["set_squares"] = "set_squares"
    squares: Annotated[list[SquareEdit], WHOLE_MAP]
    add_missing: bool = Field(default=True, description="With false, the squares that the map lacks are passed over.")

    def apply(self, play: Play) -> None:
        game, points = play.game, list(dict.fromkeys((edit.x, edit.y) for edit in self.squares))
        game.squares.prefetch(map(grid.key, points))
        if self.add_missing and not all(map(game.square, points)):
            extend(game, points)
        squares = {square.point: square for square in existing(game, points)}
        edits = [edit for edit in self.squares if (edit.x, edit.y) in squares]
        seen = {point: square_view(game, square, gm=False) for point, square in squares.items() if square.open}
        wanted_open = {}
        for edit in edits:
            values = edit.given(SquareFields)
            if "open" in values:
                wanted_open[edit.x, edit.y] = values.pop("open")
            if "finds" in values:
                for find in edit.finds:
                    find.item.require_valid_disguise()
                values["finds"] = [Find(id=play.dice.new_id(), **dict(find)) for find in edit.finds]
            if "buildings" in values:
                values["buildings"] = [Building(id=play.dice.new_id(), **dict(built)) for built in edit.buildings]
            for field, value in values.items():
                setattr(squares[edit.x, edit.y], field, value)

        given = {field for edit in edits for field in edit.model_fields_set}
        fields, ways = [field for field in SquareFields.model_fields if field in given], set(wanted_open.values())
        opened = ways.pop() if len(ways) == 1 else None
        play.tell(Audience.GM, "set_squares", fields=fields, open=opened, **ground.listed(list(squares.values())))
        ground.reveal(play, [squares[point] for point, wanted in wanted_open.items() if wanted])
        if hidden := [squares[point] for point, wanted in wanted_open.items() if squares[point].open and not wanted]:
            for square in hidden:
                square.open = False
            play.tell(Audience.EVERYONE, "squares_hidden", **ground.listed(hidden))
        known = [squares[point] for point in seen if squares[point].open]
        if changed := [square for square in known if square_view(game, square, gm=False) != seen[square.point]]:
            play.tell(Audience.EVERYONE, "squares_change", **ground.listed(changed))
        for square in squares.values():
            reveal_finds(play, square, up_to=0)


class RemoveSquares(GmCommand):
    """Takes squares off the map, with all that is on them. Nobody can pass where there is no square."""

    type: Literal["remove_squares"] = "remove_squares"
    squares: Annotated[list[grid.Point], WHOLE_MAP]

    def apply(self, play: Play) -> None:
        game, points = play.game, dict.fromkeys(self.squares)
        game.squares.prefetch(map(grid.key, points))
        squares = existing(game, list(points))
        for character in game.characters:
            if character.square is not None and character.square in points:
                if not character.dead:
                    raise Refusal("occupied", field="squares", name=character.name, square=grid.label(character.square))
                character.square = None
        game.consult_archive()
        for square in squares:
            game.squares.remove(square)
        game.outline.changes += 1
        game.outline.erased = not any(game.squares)
        play.tell(Audience.EVERYONE, "remove_squares", **ground.listed(squares))


class GrowMap(GmCommand):
    """Adds rows or columns of unknown squares along one edge. No square changes its name."""

    type: Literal["grow_map"] = "grow_map"
    towards: Literal["north", "east", "south", "west"]
    by: Side = 1
    terrain: Terrain = Terrain.PLAIN

    def apply(self, play: Play) -> None:
        if not (points := [square.point for square in play.game.squares]):
            raise Refusal("no_map")
        columns, rows = grid.bounds(points)
        strip = {
            "north": (columns, range(rows.start - self.by, rows.start)),
            "south": (columns, range(rows.stop, rows.stop + self.by)),
            "west": (range(columns.start - self.by, columns.start), rows),
            "east": (range(columns.stop, columns.stop + self.by), rows),
        }[self.towards]
        extend(play.game, [(x, y) for x, y in product(*strip)], self.terrain)
        play.tell(Audience.GM, "grow_map", towards=self.towards, by=self.by)


def randomise_terrain(dice: Dice, squares: list[Square]) -> None:
    """Gives each square the terrain of the nearest random seed, which makes patches rather than noise."""
    seeds = [(dice.choose(squares).point, dice.choose(WILDERNESS)) for _ in range(len(squares) // SQUARES_A_REGION + 1)]
    for square in squares:
        _distance, square.terrain = min(((x - square.x) ** 2 + (y - square.y) ** 2, kind) for (x, y), kind in seeds)


class NewMap(GmCommand):
    """Starts a map, random or plain. Its middle square is open, and the party stands there."""

    type: Literal["new_map"] = "new_map"
    width: Side = 9
    height: Side = 9
    random: bool = True

    def apply(self, play: Play) -> None:
        game = play.game
        if any(game.squares):
            raise Refusal("map_exists")
        squares = extend(game, [(x, y) for y, x in product(range(self.height), range(self.width))])
        if self.random:
            randomise_terrain(play.dice, squares)
        middle = ground.on_the_map(game, (self.width // 2, self.height // 2))
        middle.open = True
        play.tell(Audience.EVERYONE, "new_map", square=middle.label)
        for character in game.characters:
            if character.in_sight and not (character.dead or character.got_away):
                character.square = middle.point
        # The party stood in the camp until now, so move the camp's contents to the party's square.
        camp = game.camp
        middle.items, middle.buildings, middle.works = camp.items, camp.buildings, camp.works
        camp.items, camp.buildings, camp.works = [], [], []


class PlaceCharacters(ForSeveral, GmCommand):
    """Puts characters on a square or, with null, takes them off the map."""

    type: Literal["place"] = "place"
    square: grid.Point | None

    def apply(self, play: Play) -> None:
        for character in map(play.character, self.everyone):
            play.tell(character.readers, "place", character, square=self.square and grid.label(self.square))
            ground.place_by_hand(play, character, self.square)
