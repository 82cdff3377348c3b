"""Making things, and the GM's recipe book (S27)."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from rules.core.events import Audience
from rules.core.play import GmCommand
from rules.core.refusals import Missing, Refusal
from rules.core.schema import Id, fold
from rules.svalker.characters.character import Svalker
from rules.svalker.characters.fatigue import collapse
from rules.svalker.day.actions import Action, exert
from rules.svalker.items import pack
from rules.svalker.items.item import Item
from rules.svalker.map import ground
from rules.svalker.map.place import Building, Place, Recipe, RecipeFields, Work
from rules.svalker.map.view import RecipeView
from rules.svalker.play import Play


def look_up(play: Play, key: str) -> Recipe:
    if (recipe := play.game.recipes.get(key)) is None:
        raise Missing("recipe", field="recipe")
    return recipe


def stock(builder: Svalker, name: str) -> list[Item]:
    """What is in use goes last, and of food the worst first."""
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


class Build(Action):
    """S27: adds an action to this recipe's work here, or begins it with resources from the pack."""

    type: Literal["build"] = "build"
    recipe: Id

    def perform(self, play: Play, character: Svalker) -> None:
        place = ground.known_place(play.game, character)
        work = next((work for work in place.works if work.recipe.id == self.recipe), None)
        work = work or begin(play, character, place, look_up(play, self.recipe))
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
        collapse(play, character)


def unmade(recipes: Iterable[RecipeFields | RecipeView]) -> set[str]:
    """The buildings that recipes need and none makes."""
    book = list(recipes)
    made = {fold(recipe.building.name) for recipe in book if recipe.building}
    return {name for recipe in book for name in recipe.buildings if fold(name) not in made}


def write_down(play: Play, key: str, fields: RecipeFields) -> Recipe:
    if fields.item:
        fields.item.require_number()
    return play.game.recipes.put(Recipe(id=key, **fields.pick(RecipeFields)))


class AddRecipe(RecipeFields, GmCommand):
    """Adds a recipe for an `item` or a `building`. Players can read the book."""

    type: Literal["add_recipe"] = "add_recipe"

    def apply(self, play: Play) -> None:
        play.created = write_down(play, play.dice.new_id(), self).id
        play.tell(Audience.EVERYONE, "add_recipe", recipe=self.name)


class EditRecipe(RecipeFields, GmCommand):
    """Replaces a recipe. Work already begun goes on by the old one."""

    type: Literal["edit_recipe"] = "edit_recipe"
    recipe: Id

    def apply(self, play: Play) -> None:
        before = unmade(play.game.recipes)
        write_down(play, look_up(play, self.recipe).id, self)
        play.tell(Audience.EVERYONE, "edit_recipe", recipe=self.name, unmade=sorted(unmade(play.game.recipes) - before))


class RemoveRecipe(GmCommand):
    """Strikes a recipe from the book. Work already begun can be finished."""

    type: Literal["remove_recipe"] = "remove_recipe"
    recipe: Id

    def apply(self, play: Play) -> None:
        recipe, before = look_up(play, self.recipe), unmade(play.game.recipes)
        play.game.recipes.remove(recipe)
        lost = sorted(unmade(play.game.recipes) - before)
        play.tell(Audience.EVERYONE, "remove_recipe", recipe=recipe.name, unmade=lost)
