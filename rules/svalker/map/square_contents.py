"""What the GM puts on a square or takes off it, one thing at a time."""

from typing import Literal

from pydantic import Field

from rules.core.events import Audience
from rules.core.limits import MOST_ITEMS
from rules.core.play import GmCommand
from rules.core.records import R
from rules.core.refusals import Missing, Refusal
from rules.core.rooms import FIRST_ROOM, NO_ROOM
from rules.core.schema import Id, Model
from rules.svalker.day.explore import take_finds
from rules.svalker.map import grid, ground, knowledge
from rules.svalker.map.place import (
    Building,
    BuildingFields,
    Find,
    FindFields,
    Place,
    Square,
    Terrain,
    TerrainYields,
    Yields,
)
from rules.svalker.play import Play


class ForViewpoint(Model):
    room: Id | None = Field(
        default=None,
        description="A private room for which alone squares open and close, and things come and go. "
        "Terrain, names and descriptions are the same for all who know a square.",
    )


def onlookers_of(square: Square, thing: str, room: str = NO_ROOM) -> list[str]:
    """The rooms that see a thing on a square. With a private `room`, that one or none."""
    if room == NO_ROOM:
        return knowledge.onlookers(square, lambda seen: thing in names_of(seen))
    return [room] if square.is_known_in(room) and thing in names_of(knowledge.as_seen(square, room)) else []


def names_of(place: Place) -> dict[str, str]:
    """Of what lies or stands there, by id, as the players call it."""
    names = {item.id: item.known_name for item in place.items} | {each.id: each.name for each in place.buildings}
    return names | {work.id: work.recipe.name for work in place.works}


def lay_out_finds(play: Play, square: Square, room: str) -> None:
    """Puts the finds that need no searching on the ground."""
    for item, quantity in take_finds(play, square, 0, room):
        rooms = onlookers_of(square, item.id, room)
        true_name = {"item": item.name} if item.mystery else None
        ground.tell_rooms(play, rooms, "found", true_name, item=item.known_name, quantity=quantity, square=square.label)


class AddFind(FindFields, ForViewpoint, GmCommand):
    """S24: hides an item on a square. One that `needs` 0 lies on the ground at once."""

    type: Literal["add_find"] = "add_find"
    square: grid.Point

    def apply(self, play: Play) -> None:
        square = ground.on_the_map(play.game, self.square)
        self.item.require_valid_disguise()
        find = Find(id=play.dice.new_id(), **self.pick(FindFields))
        if max(len(square.finds), len(square.items)) >= MOST_ITEMS:
            raise Refusal("too_many", case="items", most=MOST_ITEMS)
        square.finds.append(find)
        if not self.needs:
            lay_out_finds(play, square, play.viewpoint(self.room))
            return
        play.created = find.id
        play.tell(Audience.GM, "add_find", square=square.label, item=self.item.name, needs=self.needs)


class AddBuilding(BuildingFields, ForViewpoint, GmCommand):
    """Puts a building on a square."""

    type: Literal["add_building"] = "add_building"
    square: grid.Point

    def apply(self, play: Play) -> None:
        square = ground.on_the_map(play.game, self.square)
        if len(square.buildings) >= MOST_ITEMS:
            raise Refusal("too_many", case="items", most=MOST_ITEMS)
        with knowledge.changing(play.game, square, play.viewpoint(self.room)):
            square.buildings.append(building := Building(id=play.dice.new_id(), **self.pick(BuildingFields)))
        play.created = building.id
        ground.tell_rooms(
            play, onlookers_of(square, building.id), "add_building", square=square.label, building=self.name
        )


class ClearAway(ForViewpoint, GmCommand):
    """Takes away a find, a building, unfinished work, or an item on the ground."""

    type: Literal["clear_away"] = "clear_away"
    square: grid.Point | None = Field(description="Null for the camp of the `room`, where those on no square are.")
    thing: Id

    def apply(self, play: Play) -> None:
        if self.square is None:
            room = self.room and play.scene(self.room).id
            room = room or next((each.id for each in play.game.rooms if self.is_in_camp(play, each.id)), FIRST_ROOM)
            self.clear(play, play.game.camp_of(room), [room], None)
            return
        square, room = ground.on_the_map(play.game, self.square), play.viewpoint(self.room)
        if find := next((find for find in square.finds if find.id == self.thing), None):
            square.finds.remove(find)
            play.tell(Audience.GM, "clear_away", square=square.label, thing=find.item.name)
            return
        rooms = onlookers_of(square, self.thing, room)
        with knowledge.changing(play.game, square, room):
            self.clear(play, square, rooms, square.label)

    def is_in_camp(self, play: Play, room: str) -> bool:
        return self.thing in names_of(play.game.camp_of(room))

    def clear(self, play: Play, place: Place, rooms: list[str], where: str | None) -> None:
        if (name := names_of(place).get(self.thing)) is None:
            raise Missing("thing", field="thing")
        ground.tell_rooms(play, rooms, "clear_away", square=where, thing=name)
        place.items, place.works = self.rest_of(place.items), self.rest_of(place.works)
        place.buildings = self.rest_of(place.buildings)

    def rest_of(self, things: list[R]) -> list[R]:
        return [thing for thing in things if thing.id != self.thing]


class SetYields(GmCommand):
    """S26: what a terrain yields, on every square that has no list of its own."""

    type: Literal["set_yields"] = "set_yields"
    terrain: Terrain
    yields: Yields

    def apply(self, play: Play) -> None:
        play.game.terrains.put(TerrainYields(id=self.terrain, yields=self.yields))
        play.tell(Audience.GM, "set_yields", terrain=self.terrain)
