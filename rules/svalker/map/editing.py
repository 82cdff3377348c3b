"""The GM draws the map, and puts characters on it."""

from collections.abc import Iterable
from itertools import product
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from rules.core.commands import ForSeveral, drop_defaults
from rules.core.dice import Dice
from rules.core.events import Audience
from rules.core.play import GmCommand
from rules.core.refusals import Refusal
from rules.core.rooms import NO_ROOM
from rules.core.schema import Line, Model, Text
from rules.svalker.map import grid, ground, knowledge
from rules.svalker.map.place import Building, BuildingFields, Find, FindFields, Square, Terrain, Yields, listed
from rules.svalker.map.square_contents import ForViewpoint, lay_out_finds
from rules.svalker.map.view import SquareView, square_view
from rules.svalker.play import Play
from rules.svalker.state import Game
from rules.svalker.terms import Count, Shift

Side = Annotated[int, Field(ge=1, le=grid.MAX_SIDE)]
WHOLE_MAP = Field(min_length=1, max_length=grid.MAX_SIDE**2)

# The terrains of a random map. One that is repeated is more likely.
WILDERNESS = (
    *[Terrain.PLAIN, Terrain.JUNGLE, Terrain.JUNKYARD] * 3,
    *(Terrain.SWAMP, Terrain.HILLS, Terrain.RUINS, Terrain.WATER),
)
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


def write(play: Play, square: Square, edit: SquareEdit) -> None:
    values = edit.given(SquareFields)
    values.pop("open", None)
    if "finds" in values:
        for find in edit.finds:
            find.item.require_valid_disguise()
        values["finds"] = [Find(id=play.dice.new_id(), **dict(find)) for find in edit.finds]
    if "buildings" in values:
        values["buildings"] = [Building(id=play.dice.new_id(), **dict(built)) for built in edit.buildings]
    for field, value in values.items():
        setattr(square, field, value)


def views_of(game: Game, squares: Iterable[Square], room: str) -> dict[tuple[str, grid.Point], SquareView]:
    """By room and square: what the players who know each of these squares see there."""
    return {
        (viewer, square.point): square_view(game, square, viewer, gm=False)
        for square in squares
        for viewer in dict.fromkeys([*knowledge.viewpoints(square), room])
        if square.is_known_in(viewer)
    }


def tell_each(play: Play, code: str, news: list[tuple[str, Square]]) -> None:
    """Tells each room of its squares, leaving out for a private room those that everybody is told of."""
    public = {square.point for room, square in news if room == NO_ROOM}
    for room in sorted({room for room, _square in news}):
        own = [square for each, square in news if each == room and (room == NO_ROOM or square.point not in public)]
        if own:
            play.tell_in(room, Audience.EVERYONE, code, **listed(own))


def fog(play: Play, squares: list[Square], room: str) -> None:
    """Hides squares from one private room, or from everybody."""
    if room != NO_ROOM and (public := next((square for square in squares if square.open), None)):
        raise Refusal("known_to_all", field="squares", square=public.label)
    lost = []
    for square in squares:
        rooms = knowledge.viewpoints(square) if room == NO_ROOM else [room]
        lost += [(each, square) for each in rooms if square.is_known_in(each)]
        square.open, square.known_to = False, [each for each in square.known_to if each not in rooms]
    tell_each(play, "squares_hidden", lost)


class SetSquares(ForViewpoint, GmCommand):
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
        room = play.viewpoint(self.room)
        seen = views_of(game, squares.values(), room)
        for edit in edits:
            with knowledge.changing(game, square := squares[edit.x, edit.y], room):
                write(play, square, edit)

        given = {field for edit in edits for field in edit.model_fields_set}
        wanted_open = {(edit.x, edit.y): edit.open for edit in edits if "open" in edit.model_fields_set}
        fields, ways = [field for field in SquareFields.model_fields if field in given], set(wanted_open.values())
        opened = ways.pop() if len(ways) == 1 else None
        play.tell_in(room, Audience.GM, "set_squares", fields=fields, open=opened, **listed(list(squares.values())))
        ground.reveal(play, [squares[point] for point, wanted in wanted_open.items() if wanted], room)
        fog(play, [squares[point] for point, wanted in wanted_open.items() if not wanted], room)
        now = views_of(game, squares.values(), room)
        changed = [
            (viewer, squares[point]) for (viewer, point), view in seen.items() if now.get((viewer, point), view) != view
        ]
        tell_each(play, "squares_change", changed)
        for square in squares.values():
            lay_out_finds(play, square, room)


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
        play.tell(Audience.EVERYONE, "remove_squares", **listed(squares))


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
    """Starts a map, random or plain. Its middle square is open, and the party stands there.

    Those in private rooms stay in their camps, as sharing a square would show the others what they have there.
    """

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
        rooms = [room.id for room in game.rooms if not room.private]
        for character in game.characters:
            if character.room in rooms and character.in_sight and not (character.dead or character.got_away):
                character.square = middle.point
        # The party stood in the camp until now, so move the camp's contents to the party's square.
        for camp in map(game.camp_of, rooms):
            middle.items += camp.items
            middle.buildings += camp.buildings
            middle.works += camp.works
            camp.items, camp.buildings, camp.works = [], [], []


class PlaceCharacters(ForSeveral, GmCommand):
    """Puts characters on a square or, with null, takes them off the map."""

    type: Literal["place"] = "place"
    square: grid.Point | None

    def apply(self, play: Play) -> None:
        for character in map(play.character, self.everyone):
            play.tell(character.readers, "place", character, square=self.square and grid.label(self.square))
            ground.place_by_hand(play, character, self.square)
