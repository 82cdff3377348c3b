"""Making things, and the GM's recipe book (S27)."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal, Self

from rules.common.lists import GmList
from rules.core.events import Audience
from rules.core.play import GmCommand
from rules.core.records import by_name
from rules.core.refusals import Refusal
from rules.core.schema import Id, Json, fold
from rules.svalker.characters.character import Svalker
from rules.svalker.characters.fatigue import collapse
from rules.svalker.characters.order import standing_order
from rules.svalker.day.action import Action, exert
from rules.svalker.day.surroundings import Surroundings
from rules.svalker.items import pack
from rules.svalker.items.item import Item
from rules.svalker.map import ground, knowledge
from rules.svalker.map.place import Building, Place, Recipe, RecipeFields, Work
from rules.svalker.map.view import RecipeView
from rules.svalker.play import Play

RECIPES: GmList[Recipe] = GmList(lambda game: game.recipes, field="recipe", missing="recipe", readers=Audience.EVERYONE)


def stock(builder: Svalker, name: str) -> list[Item]:
    """The builder's items of this name, in the order to use them up: unequipped first, then the worst food first."""
    items = [item for item in builder.items if not item.mystery and fold(item.name) == fold(name)]
    return sorted(items, key=lambda item: (item.equipped, -item.badness))


def begin(play: Play, builder: Svalker, place: Place, recipe: Recipe) -> Work:
    standing = {fold(building.name) for building in place.buildings}
    if absent := [name for name in recipe.buildings if fold(name) not in standing]:
        raise Refusal("missing_building", buildings=absent)
    short: Counter[str] = Counter()
    for name, wanted in recipe.resources.items():
        for item in stock(builder, name):
            taken = min(item.quantity, wanted)
            pack.take(builder, item, taken)
            wanted -= taken
        short[name] = wanted
    if lacking := +short:
        raise Refusal("missing_resources", name=builder.name, resources=list(lacking.items()))
    place.works.append(work := Work(id=play.dice.new_id(), recipe=recipe))
    return work


@standing_order
class Build(Action):
    """S27: adds an action to this recipe's work here, or begins it with resources from the pack."""

    rank = 110
    on_the_map = True

    type: Literal["build"] = "build"
    recipe: Id

    @classmethod
    def candidates(cls, around: Surroundings) -> Iterator[Self]:
        if around.knows_the_place:
            recipes = [work.recipe for work in around.place.works] + by_name(around.game.recipes)
            yield from (cls(character=around.who, recipe=key) for key in dict.fromkeys(each.id for each in recipes))

    def perform(self, play: Play, character: Svalker) -> None:
        place = ground.known_place(play.game, character)
        with knowledge.changing(play.game, place, character.room):
            self.work_at(play, character, place)
        collapse(play, character)

    def work_at(self, play: Play, character: Svalker, place: Place) -> None:
        work = next((work for work in place.works if work.recipe.id == self.recipe), None)
        work = work or begin(play, character, place, RECIPES.find(play, self.recipe))
        exert(play, character)
        work.done += 1
        recipe = work.recipe
        spent = list(recipe.resources.items()) if work.done == 1 else []
        play.tell(
            character.witnesses, "build", character, recipe=recipe.name, done=work.done, of=recipe.actions, spent=spent
        )
        if work.done >= recipe.actions:
            place.works.remove(work)
            if recipe.item:
                play.created = pack.receive(play, character, recipe.item).id
                pack.require_room(character)
            elif recipe.building:
                place.buildings.append(building := Building(id=play.dice.new_id(), **dict(recipe.building)))
                play.created = building.id


def unmade(recipes: Iterable[RecipeFields | RecipeView]) -> set[str]:
    """The buildings that recipes need and none makes."""
    book = list(recipes)
    made = {fold(recipe.building.name) for recipe in book if recipe.building}
    return {name for recipe in book for name in recipe.buildings if fold(name) not in made}


def newly_unmade(play: Play, without: str, *instead: RecipeFields) -> list[str]:
    book = list(play.game.recipes)
    return sorted(unmade([*(recipe for recipe in book if recipe.id != without), *instead]) - unmade(book))


def checked(fields: RecipeFields) -> Json:
    if fields.item:
        fields.item.require_valid_disguise()
    return fields.pick(RecipeFields)


class AddRecipe(RecipeFields, GmCommand):
    """Adds a recipe for an `item` or a `building`. Players can read the book."""

    type: Literal["add_recipe"] = "add_recipe"

    def apply(self, play: Play) -> None:
        RECIPES.add(play, self, checked(self))


class EditRecipe(RecipeFields, GmCommand):
    """Replaces a recipe. Work already begun goes on by the old one."""

    type: Literal["edit_recipe"] = "edit_recipe"
    recipe: Id

    def apply(self, play: Play) -> None:
        RECIPES.replace(play, self, checked(self), unmade=newly_unmade(play, self.recipe, self))


class RemoveRecipe(GmCommand):
    """Strikes a recipe from the book. Work already begun can be finished."""

    type: Literal["remove_recipe"] = "remove_recipe"
    recipe: Id

    def apply(self, play: Play) -> None:
        RECIPES.remove(play, self, unmade=newly_unmade(play, self.recipe))
