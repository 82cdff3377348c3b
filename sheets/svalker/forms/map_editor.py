"""The GM's map editor."""

from functools import cached_property
from typing import Any

from django import forms
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaign.games.svalker.wording.terms import TERRAINS
from campaign.models import Entry
from rules.core.refusals import Missing
from rules.core.schema import Json
from rules.svalker.items.item import CatalogueFields
from rules.svalker.map import editing, grid, square_contents
from rules.svalker.map.place import FindFields
from rules.svalker.map.view import GmSquare
from sheets.forms.choices import ForSeveralForm
from sheets.forms.command import CommandForm, PatchForm
from sheets.forms.rows import rows_of
from sheets.forms.schema import field_for
from sheets.svalker.forms.book import add_yield_rows, yields_of
from sheets.svalker.forms.choices import catalogue_field, fogged, listed_item, world_of
from sheets.svalker.forms.coordinates import SquareField, SquaresField
from sheets.svalker.forms.items import MYSTERY, TRAITS, TraitsForm


class NewMapForm(CommandForm):
    model = editing.NewMap
    names = ("width", "height", "random")
    title = _("Start a map")
    timeless = True
    intro = _(
        "The party starts on the middle square, and knows no other. You can repaint and grow the map at any time."
    )
    submit = _("Create")
    tab = "map"

    def destination(self, entry: Entry) -> str:
        return reverse("map", args=[self.reader.address])


class GrowMapForm(CommandForm):
    model = editing.GrowMap
    names = ("towards", "by", "terrain")
    title = _("Grow the map")
    timeless = True
    intro = _("Squares keep their names: west of column A comes ZZ, and north of row 1 comes 99.")
    tab = "map"


class PaintForm(CommandForm):
    """Each brush is a submit button, so that painting the selected squares takes one click."""

    model = editing.SetSquares
    title = _("Paint squares")
    timeless = True
    tab = "map"

    def prepare(self) -> None:
        brushes = [(terrain, capfirst(name)) for terrain, name in TERRAINS.items()]
        brushes += [
            ("open", _("Open")),
            ("hide", _("Fog over")),
            ("temperature", _("Temperature")),
            ("erase", _("Erase")),
        ]
        self.fields = {
            "squares": SquaresField(
                world_of(self.reader).squares,
                label=_("Squares"),
                error_messages={"required": _("Select some on the map first, or type them.")},
            ),
            "brush": forms.ChoiceField(label=_("Brush"), choices=brushes),
            "temperature": field_for(editing.SquareEdit, "temperature", self.wording),
        }
        if self.data.get("brush") == "erase":
            self.model = editing.RemoveSquares  # type: ignore[assignment]

    def clean_squares(self) -> list[grid.Point]:
        """Refuses squares beyond the edge, so that a typo cannot enlarge the map."""
        points: list[grid.Point] = self.cleaned_data["squares"]
        if squares := world_of(self.reader).squares:
            columns, rows = grid.bounds((square.x, square.y) for square in squares)
            for x, y in points:
                if x not in columns or y not in rows:
                    message = _("%(square)s is beyond the map's edge. Grow the map first.")
                    raise forms.ValidationError(message, params={"square": grid.label((x, y))})
        return points

    def payload(self) -> Json:
        points, brush = self.cleaned_data["squares"], self.cleaned_data["brush"]
        if brush == "erase":
            return {"squares": points}
        strokes: dict[str, Json] = {
            "open": {"open": True},
            "hide": {"open": False},
            "temperature": {"temperature": self.cleaned_data["temperature"] or 0},
        }
        squares = [{"x": x, "y": y} | strokes.get(brush, {"terrain": brush}) for x, y in points]
        return {"squares": squares, "add_missing": brush not in strokes}  # only a terrain adds squares


class OnSquareForm(CommandForm):
    """A form about the square that its URL names."""

    tab = "map"
    timeless = True

    @cached_property
    def square(self) -> GmSquare:
        keys = [grid.key(point) for point in grid.labelled(self.query.get("square", ""))]
        for square in self.reader.details("square", keys):
            if isinstance(square, GmSquare):
                return square
        raise Missing("square")

    @property
    def subject(self) -> str:
        return self.square.label

    def payload(self) -> Json:
        return super().payload() | {"square": (self.square.x, self.square.y)}


class EditSquareForm(OnSquareForm, PatchForm):
    model = editing.SetSquares
    title = _("Edit the square")
    shown_fields = ("name", "terrain", "temperature", "searched", "open", "description", "gm_notes")

    def prepare(self) -> None:
        self.add_fields(editing.SquareEdit, self.shown_fields)
        self.fields["name"].label = _("What it is called")
        self.fields["own_yields"] = forms.BooleanField(
            label=_("It yields other things than its terrain"), required=False
        )
        add_yield_rows(self, self.square.yields)
        super().prepare()

    def current(self) -> Json:
        values = self.square.model_dump(mode="json", include={*self.shown_fields, "own_yields", "yields"})
        return values if self.square.own_yields else values | {"yields": None}

    def clean(self) -> None:
        typed = any(name.startswith("yields") for name in self.touched()) and rows_of(self, "yields")
        if typed and not self.cleaned_data["own_yields"]:
            self.add_error("own_yields", _("Tick this to keep your changes to what can be gathered."))
        super().clean()

    def edited(self) -> Json:
        yields = yields_of(rows_of(self, "yields"), self.square.yields) if self.cleaned_data["own_yields"] else None
        return self.values_for(editing.SquareFields) | {"yields": yields}

    def payload(self) -> Json:
        changes = super().payload()
        x, y = changes.pop("square")
        return {"squares": [changes | {"x": x, "y": y}], "add_missing": False}


class FindForm(OnSquareForm):
    model = square_contents.AddFind
    title = _("Hide a find")

    def add_needs(self) -> None:
        self.fields = {"needs": field_for(FindFields, "needs", self.wording)} | self.fields
        self.initial = {"needs": 2}


class ListedFindForm(FindForm):
    def prepare(self) -> None:
        self.fields["listed"] = catalogue_field(self.reader)
        self.add_fields(CatalogueFields, ("quantity", *MYSTERY))
        self.add_needs()

    def payload(self) -> Json:
        given = {name: value for name, value in self.values_for(CatalogueFields).items() if value}
        return super().payload() | {"item": listed_item(self.reader, self.cleaned_data["listed"]) | given}


class OwnFindForm(TraitsForm, FindForm):
    def prepare(self) -> None:
        self.add_fields(CatalogueFields, ("name", "kind", "quantity", *TRAITS))
        self.add_traits()
        self.add_needs()

    def payload(self) -> Json:
        return super().payload() | {"item": self.values_for(CatalogueFields)}


class BuildingForm(OnSquareForm):
    model = square_contents.AddBuilding
    names = ("name", "warmth")
    title = _("Put up a building")

    def prepare(self) -> None:
        self.fields["name"].label = _("What it is called")


class PlaceForm(ForSeveralForm):
    model = editing.PlaceCharacters
    title = _("Put on the map")
    intro: StrOrPromise = _(
        "It takes no action. Putting a svalker on a fogged square opens it. Placing an enemy never does."
    )
    tab = "map"

    def prepare(self) -> None:
        if (label := self.query.get("square")) in fogged(self.reader):
            self.intro = _(
                "%(square)s is fogged. Putting a svalker there opens it to the players. Placing an enemy never does."
            ) % {"square": label}
        self.fields["square"] = SquareField(
            world_of(self.reader).squares,
            label=self.wording.fields.labels["square"],
            help_text=_("Leave empty to take them off the map."),
            initial=self.query.get("square"),
            required=False,
        )
        super().prepare()

    def payload(self) -> Json:
        values: dict[str, Any] = self.cleaned_data
        return values


FORMS: dict[str, type[CommandForm]] = {
    "new_map": NewMapForm,
    "grow_map": GrowMapForm,
    "paint": PaintForm,
    "edit_square": EditSquareForm,
    "add_find": ListedFindForm,
    "add_own_find": OwnFindForm,
    "add_building": BuildingForm,
    "place": PlaceForm,
}
