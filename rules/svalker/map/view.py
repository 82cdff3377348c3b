"""Items and places as one seat may see them. Players get no mystery's true name or hidden square (S25, S28)."""

from typing import Literal

from pydantic import Field

from rules.core.schema import Json, Model
from rules.svalker.items.item import CatalogueFields, Item
from rules.svalker.map import knowledge
from rules.svalker.map.place import Building, BuildingFields, Find, Place, Recipe, Square, Terrain, Yield
from rules.svalker.state import Game


class ItemView(Item):
    unidentified: bool = False


def item_view(item: Item, *, gm: bool) -> ItemView:
    if gm or not item.mystery:
        return ItemView(**vars(item), unidentified=item.mystery)
    return ItemView(id=item.id, name=item.known_name, quantity=item.quantity, studied=item.studied, unidentified=True)


class RecipeView(Model):
    id: str
    name: str
    actions: int
    resources: dict[str, int]
    buildings: list[str]
    item: CatalogueFields | None
    building: BuildingFields | None


def recipe_view(recipe: Recipe, *, gm: bool) -> RecipeView:
    seen = RecipeView(**recipe.pick(RecipeView))
    # Sort, because PostgreSQL does not keep the order of a JSON object's keys.
    seen.resources = dict(sorted(recipe.resources.items()))
    if recipe.item and recipe.item.mystery and not gm:
        seen.item = CatalogueFields(name=recipe.item.known_name, quantity=recipe.item.quantity)
    return seen


class WorkView(Model):
    id: str
    recipe: RecipeView
    done: int


class PlaceView(Model):
    items: list[ItemView]
    buildings: list[Building]
    works: list[WorkView]


class Position(Model):
    x: int
    y: int
    label: str


class UnknownSquare(Position):
    open: Literal[False] = False
    terrain: None = None


class Scenery(Position):
    open: bool
    terrain: Terrain
    name: str
    description: str
    temperature: int
    searched: int = Field(description="The party's successes so far.")


class KnownSquare(Scenery, PlaceView):
    yields: list[Yield]


class GmSquare(KnownSquare):
    gm_notes: str
    finds: list[Find]
    own_yields: bool = Field(description="It has a list of its own, rather than its terrain's.")


SquareView = GmSquare | KnownSquare | UnknownSquare


def contents(place: Place, *, gm: bool) -> PlaceView:
    return PlaceView(
        items=[item_view(item, gm=gm) for item in place.items],
        buildings=place.buildings,
        works=[WorkView(id=work.id, recipe=recipe_view(work.recipe, gm=gm), done=work.done) for work in place.works],
    )


def square_view(game: Game, square: Square, room: str, *, gm: bool) -> SquareView:
    """As a room knows it. The GM sees how it really is, and whether that room knows it."""
    is_known = square.is_known_in(room)
    if not (gm or is_known):
        return UnknownSquare(**square.pick(Position))
    seen = square if gm else knowledge.as_seen(square, room)
    known: Json = (
        seen.pick(Scenery) | vars(contents(seen, gm=gm)) | {"open": is_known, "yields": game.yields_of(square)}
    )
    if not gm:
        return KnownSquare(**known)
    return GmSquare(**known, gm_notes=square.gm_notes, finds=square.finds, own_yields=square.yields is not None)


def place_view(game: Game, place: Place, room: str, *, gm: bool) -> SquareView | PlaceView:
    return square_view(game, place, room, gm=gm) if isinstance(place, Square) else contents(place, gm=gm)
