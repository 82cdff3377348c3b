"""What the GM puts on a square or takes off it, one thing at a time."""

from typing import Literal

from pydantic import Field

from rules.core.events import Audience
from rules.core.limits import MOST_ITEMS
from rules.core.play import GmCommand
from rules.core.records import R
from rules.core.refusals import Missing, Refusal
from rules.core.schema import Id
from rules.svalker.day.explore import reveal_finds
from rules.svalker.map import grid, ground
from rules.svalker.map.place import Building, BuildingFields, Find, FindFields, Terrain, TerrainYields, Yields
from rules.svalker.play import Play


class AddFind(FindFields, GmCommand):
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
            reveal_finds(play, square, up_to=0)
            return
        play.created = find.id
        play.tell(Audience.GM, "add_find", square=square.label, item=self.item.name, needs=self.needs)


class AddBuilding(BuildingFields, GmCommand):
    """Puts a building on a square."""

    type: Literal["add_building"] = "add_building"
    square: grid.Point

    def apply(self, play: Play) -> None:
        square = ground.on_the_map(play.game, self.square)
        if len(square.buildings) >= MOST_ITEMS:
            raise Refusal("too_many", case="items", most=MOST_ITEMS)
        square.buildings.append(building := Building(id=play.dice.new_id(), **self.pick(BuildingFields)))
        play.created = building.id
        play.tell(ground.onlookers(square), "add_building", square=square.label, building=self.name)


class ClearAway(GmCommand):
    """Takes away a find, a building, unfinished work, or an item on the ground."""

    type: Literal["clear_away"] = "clear_away"
    square: grid.Point | None = Field(description="Null for the camp, where those on no square are.")
    thing: Id

    def apply(self, play: Play) -> None:
        square = ground.on_the_map(play.game, self.square) if self.square else None
        place, where = square or play.game.camp, square.label if square else None
        seen = {item.id: item.known_name for item in place.items}
        seen |= {building.id: building.name for building in place.buildings}
        seen |= {work.id: work.recipe.name for work in place.works}
        unseen = {find.id: find.item.name for find in square.finds} if square else {}
        if self.thing not in seen | unseen:
            raise Missing("thing", field="thing")
        audience = ground.onlookers(place) if self.thing in seen else Audience.GM
        play.tell(audience, "clear_away", square=where, thing=(seen | unseen)[self.thing])
        place.items, place.works = self.rest_of(place.items), self.rest_of(place.works)
        place.buildings = self.rest_of(place.buildings)
        if square:
            square.finds = self.rest_of(square.finds)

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
