"""A square of the map, and its items, buildings and unfinished work (S24 to S28)."""

from enum import StrEnum
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator
from pydantic_core import PydanticCustomError

from rules.core.schema import Json, Line, Model, Name, Stored, Text
from rules.svalker.items.item import CatalogueFields, Item
from rules.svalker.map import grid
from rules.svalker.terms import MAX_POOL, Count, Quantity, Shift, Stat


class Terrain(StrEnum):
    PLAIN = "plain"
    JUNGLE = "jungle"
    SWAMP = "swamp"
    HILLS = "hills"
    RUINS = "ruins"
    JUNKYARD = "junkyard"
    WATER = "water"


class Yield(Model):
    resource: Name
    stat: Stat = Stat.INSTINCT
    per_success: Annotated[int, Field(ge=1, le=99)] = 1
    kind: Literal["resource", "food"] = "resource"
    badness: Annotated[int, Field(ge=0, le=MAX_POOL)] = 0


Yields = Annotated[list[Yield], Field(max_length=20)]


class TerrainYields(Stored):
    """Its id is the terrain."""

    yields: Yields = []


class FindFields(Model):
    needs: Count = Field(description="The successes of searching, by the whole party, that bring it to light.")
    item: CatalogueFields


class Find(FindFields, Stored):
    pass


class BuildingFields(Model):
    name: Name
    warmth: Shift = 0


class Building(BuildingFields, Stored):
    pass


class RecipeFields(Model):
    name: Name
    actions: Annotated[int, Field(ge=1, le=999)] = 1
    resources: Annotated[dict[Name, Quantity], Field(max_length=20)] = {}
    buildings: Annotated[list[Name], Field(max_length=20)] = Field(default=[], description="That must stand there.")
    item: CatalogueFields | None = None
    building: BuildingFields | None = None

    @model_validator(mode="after")
    def _makes_one_thing(self) -> Self:
        if (self.item is None) == (self.building is None):
            raise PydanticCustomError("one_of_two", "Give one of two", {"field": "item", "other": "building"})
        return self


class Recipe(RecipeFields, Stored):
    pass


class Work(Stored):
    """Something half built. It keeps its own copy of the recipe, which the GM may meanwhile change."""

    recipe: Recipe
    done: int = 0


class Place(Stored):
    """Somewhere to stand. Those who are on no square share one, the camp (S14)."""

    open: bool = True
    temperature: int = 0
    items: list[Item] = []
    buildings: list[Building] = []
    works: list[Work] = []

    @property
    def warmth(self) -> int:
        return self.temperature + sum(building.warmth for building in self.buildings)

    def is_known_in(self, room: str) -> bool:
        return self.open


class Contents(Model):
    """The part of a square that characters can change."""

    items: list[Item]
    buildings: list[Building]
    works: list[Work]
    searched: int


class Square(Place):
    x: int
    y: int
    open: bool = False  # known to everybody
    known_to: list[str] = []  # the private rooms that know it
    terrain: Terrain = Terrain.PLAIN
    name: Line = ""
    description: Text = ""
    gm_notes: Text = ""
    finds: list[Find] = []
    searched: int = 0
    yields: Yields | None = None  # None means the terrain's default yields
    # What the open rooms, and each private room, last saw here; None if that is how it still is. See `knowledge.py`.
    last_seen: Contents | None = None
    last_seen_by: dict[str, Contents | None] = {}

    def is_known_in(self, room: str) -> bool:
        return self.open or room in self.known_to

    @property
    def point(self) -> grid.Point:
        return self.x, self.y

    @property
    def label(self) -> str:
        return grid.label(self.point)


def listed(squares: list[Square]) -> Json:
    """Event parameters for a list of squares: the first few labels, and the count."""
    return {"squares": [square.label for square in squares[:12]], "count": len(squares)}
