"""The GM's book: recipes, custom actions, and what each terrain yields."""

from collections.abc import Sequence
from functools import cached_property

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.games.svalker.wording import terms
from rules.core.limits import LARGEST_STACK
from rules.core.refusals import Missing
from rules.core.schema import Json, fold
from rules.svalker.day import craft, own_actions
from rules.svalker.items.item import CatalogueFields
from rules.svalker.map import square_contents
from rules.svalker.map.place import BuildingFields, Terrain, Yield
from rules.svalker.map.view import RecipeView
from rules.svalker.state import OwnActionFields
from sheets.forms.choices import pick
from sheets.forms.command import CommandForm
from sheets.forms.fields import Number, Words
from sheets.forms.rows import add_rows, rows_of
from sheets.svalker.forms.choices import catalogue_field, game_of, listed_item

# A yield's `kind` and `badness`, combined into one choice.
EDIBILITY = {"resource": _("Resource"), "food": _("Good food"), "bad": _("Bad food")}
KNOWN_NAMES = forms.TextInput({"list": "known-names"})


def add_yield_rows(form: CommandForm, yields: Sequence[Yield]) -> None:
    def parts() -> dict[str, forms.Field]:
        return {
            "resource": Words(label=_("What"), max_length=100),
            "per_success": Number(label=_("per success"), min_value=1, max_value=99),
            "stat": forms.ChoiceField(label=_("Stat"), choices=terms.STATS),
            "kind": forms.ChoiceField(label=_("Food or not"), choices=EDIBILITY),
        }

    rows = [
        offered.dump() | ({"kind": "bad"} if offered.kind == "food" and offered.badness else {}) for offered in yields
    ]
    add_rows(form, "yields", _("What can be gathered"), parts, rows)


def yields_of(rows: list[Json], before: Sequence[Yield]) -> list[Json]:
    """ "Bad food" gets a badness of 1, or keeps a higher one that was set through the API."""
    badness = {offered.resource: offered.badness for offered in before}
    bad = [
        row | {"kind": "food", "badness": badness.get(row["resource"]) or 1} if row.get("kind") == "bad" else row
        for row in rows
    ]
    return [{"per_success": 1, "badness": 0} | row for row in bad]


class YieldsForm(CommandForm):
    model = square_contents.SetYields
    about = ("terrain",)
    title = _("What a terrain yields")
    edits = True

    @cached_property
    def yields(self) -> list[Yield]:
        if self.query.get("terrain") not in list(Terrain):
            raise Missing
        return game_of(self.reader).terrain_yields.get(Terrain(self.query["terrain"]), [])

    @property
    def subject(self) -> str:
        return str(terms.TERRAINS[self.query["terrain"]])

    def prepare(self) -> None:
        add_yield_rows(self, self.yields)

    def payload(self) -> Json:
        return super().payload() | {"yields": yields_of(rows_of(self, "yields"), self.yields)}


class RecipeForm(CommandForm):
    model: type[craft.AddRecipe | craft.EditRecipe] = craft.AddRecipe
    names = ("name", "actions")
    title = _("Add a recipe")
    timeless = True
    template_name = "svalker/forms/recipe.html"

    recipe: RecipeView | None = None

    def prepare(self) -> None:
        self.fields["name"].label = _("What it is called")
        results: list[tuple[str, object]] = [("building", _("A building"))]
        if self.recipe and self.recipe.item:
            results.append(("same", self.recipe.item.name))
        self.fields["result"] = catalogue_field(self.reader, results, label=_("What it makes"))
        self.fields["result"].help_text = _("To make an item that is not listed, add it to the catalogue first.")
        self.add_fields(CatalogueFields, ["quantity"])
        self.add_fields(BuildingFields, ["warmth"])
        self.fields["building_name"] = Words(
            label=_("Name of the building, if it makes one"),
            help_text=_("Leave empty to call it after the recipe."),
            max_length=100,
            required=False,
        )

        def parts() -> dict[str, forms.Field]:
            return {
                "name": Words(label=_("What"), max_length=100, widget=KNOWN_NAMES),
                "amount": Number(label=_("Quantity"), min_value=1, max_value=LARGEST_STACK),
            }

        resources = self.recipe.resources.items() if self.recipe else ()
        add_rows(self, "resources", _("What it uses up"), parts, [{"name": name, "amount": n} for name, n in resources])
        self.fields["standing"] = Words(
            label=_("Buildings that must stand there"), help_text=_("Their names, with commas between."), required=False
        )

    def known_names(self) -> list[str]:
        world = game_of(self.reader)
        names = {item.name for item in world.catalogue} | {
            name for recipe in world.recipes for name in recipe.resources
        }
        return sorted(names | {offered.resource for yields in world.terrain_yields.values() for offered in yields})

    def clean_building_name(self) -> str:
        name: str = self.cleaned_data["building_name"]
        if self.cleaned_data.get("result") != "building" and name not in ("", self.initial.get("building_name")):
            raise forms.ValidationError(_("This recipe makes an item. Choose a building above, or clear the name."))
        return name

    def payload(self) -> Json:
        data, recipe = self.cleaned_data, self.recipe
        resources: dict[str, int] = {}
        for row in rows_of(self, "resources"):
            resources[row["name"]] = resources.get(row["name"], 0) + row.get("amount", 1)
        standing = [name.strip() for name in data["standing"].split(",") if name.strip()]
        if recipe and data["standing"] == self.initial["standing"]:
            standing = recipe.buildings  # unchanged, so do not split it: a name may contain a comma
        values = super().payload() | {"resources": resources, "buildings": standing}
        if data["result"] == "building":
            return values | {"building": {"name": data["building_name"] or data["name"], "warmth": data["warmth"] or 0}}
        same = data["result"] == "same" and recipe and recipe.item
        item = same.dump() if same else listed_item(self.reader, data["result"])
        return values | {"item": item | {"quantity": data["quantity"] or 1}}


class EditRecipeForm(RecipeForm):
    model = craft.EditRecipe
    about = ("recipe",)
    title = _("Edit the recipe")
    edits = True

    def prepare(self) -> None:
        self.recipe = recipe = pick(game_of(self.reader).recipes, self.query.get("recipe"), "")
        super().prepare()
        self.initial = {"name": recipe.name, "actions": recipe.actions, "standing": ", ".join(recipe.buildings)}
        if recipe.item:
            self.initial |= {"result": "same", "quantity": recipe.item.quantity}
        elif recipe.building:
            self.initial |= {"warmth": recipe.building.warmth}
            self.keep_building_name(recipe, recipe.building.name)

    def keep_building_name(self, recipe: RecipeView, building: str) -> None:
        """Prefills the building's name if other recipes need it, so that renaming this recipe does not rename it."""
        recipes = game_of(self.reader).recipes
        needing = [other.name for other in recipes if fold(building) in map(fold, other.buildings)]
        if needing or building != recipe.name:
            self.initial["building_name"] = building
        if needing:
            hint = _("These recipes need it under this name: %(recipes)s. If you change it, change them too.")
            self.fields["building_name"].help_text = hint % {"recipes": ", ".join(needing)}


class ActionForm(CommandForm):
    model: type[own_actions.AddAction | own_actions.EditAction] = own_actions.AddAction
    names = tuple(OwnActionFields.model_fields)
    title = _("Add an action")
    timeless = True
    intro = _("It appears on every sheet. With no stat nothing is rolled; what comes of it is yours to tell.")

    def prepare(self) -> None:
        self.fields["name"].label = _("What it is called")

    def clean_difficulty(self) -> int | None:
        difficulty: int | None = self.cleaned_data["difficulty"]
        if self.cleaned_data.get("stat") == "" and difficulty not in (None, self.initial.get("difficulty")):
            raise forms.ValidationError(_("Choose a stat to roll, or clear the difficulty."))
        return difficulty


class EditActionForm(ActionForm):
    model = own_actions.EditAction
    about = ("action",)
    title = _("Edit the action")
    edits = True

    def prepare(self) -> None:
        super().prepare()
        self.initial = pick(game_of(self.reader).own_actions, self.query.get("action"), "").dump()


FORMS: dict[str, type[CommandForm]] = {
    "set_yields": YieldsForm,
    "add_recipe": RecipeForm,
    "edit_recipe": EditRecipeForm,
    "add_action": ActionForm,
    "edit_action": EditActionForm,
}
