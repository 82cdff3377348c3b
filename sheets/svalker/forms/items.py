"""Describing items, and moving them about."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaign.games.svalker.wording.actions import PURPOSES
from campaign.games.svalker.wording.refusals import REFUSALS
from campaign.wording.lines import counted
from rules.core.limits import LARGEST_STACK
from rules.core.schema import Json
from rules.svalker import handouts
from rules.svalker.items import catalogue, handling
from rules.svalker.items.item import CatalogueItem, Effect, Item, Traits
from rules.svalker.map.view import ItemView
from sheets.forms.choices import ForSeveralForm, named, names_of, pick, with_names
from sheets.forms.command import CommandForm, PatchForm
from sheets.forms.fields import Number
from sheets.forms.rows import add_rows, rows_of
from sheets.forms.schema import properties
from sheets.svalker.forms.choices import game_of, neighbours

TRAITS = ("reach", "stat", "damage", "badness", "warmth", "heals", "cures", "tool_for", "description")
TREATMENTS = ("treat_wounds", "treat_disease")
MYSTERY = ("identify_needs", "unknown_name")


def effect_parts() -> dict[str, forms.Field]:
    limits = {"min_value": properties(Effect)["dice"]["minimum"], "max_value": properties(Effect)["dice"]["maximum"]}
    return {
        "on": forms.ChoiceField(label=_("Roll"), choices=[("", "—"), *PURPOSES.items()]),
        "dice": Number(label=_("± dice"), **limits),
        "pip": Number(label=_("± to each"), **limits),
    }


def is_empty(effect: Json) -> bool:
    return not (effect.get("dice") or effect.get("pip"))


class TraitsForm(CommandForm):
    """An item's fields. The stylesheet shows those that fit the chosen kind."""

    def add_traits(self, effects: Sequence[Effect] = (), uses: Sequence[str] = ()) -> None:
        self.fields["name"].label = _("What it is called")
        self.fields["name"].required = True
        self.fields["tool_for"] = forms.MultipleChoiceField(
            label=self.wording.fields.labels["tool_for"],
            choices=[(purpose, PURPOSES[purpose]) for purpose in dict.fromkeys([*TREATMENTS, *uses])],
            widget=forms.CheckboxSelectMultiple,
            required=False,
        )
        self.fields["stat"].help_text = _("Leave empty to allow either.")
        add_rows(self, "effects", _("Effect on a roll"), effect_parts, [effect.dump() for effect in effects])
        self.add_fields(Traits, MYSTERY)
        self.had_effects = {effect.on for effect in effects}

    def clean(self) -> None:
        data = self.cleaned_data
        for name, row in list(data.items()):
            # Clearing the numbers of an effect that the item has is a way to remove it.
            if name.startswith("effects") and row and is_empty(row) and row["on"] not in self.had_effects:
                self.add_error(name, _("Give this roll some dice or a bonus, or choose no roll."))
        if data.get("equipped") and data.get("identify_needs") and not self.initial.get("equipped"):
            self.add_error("equipped", _("A mystery cannot be equipped until it is identified."))
        super().clean()

    def values_for(self, model: Any) -> Json:
        if not issubclass(model, Traits):
            return super().values_for(model)
        effects = [{"dice": 0, "pip": 0} | row for row in rows_of(self, "effects")]
        return super().values_for(model) | {"effects": [row for row in effects if not is_empty(row)]}


class AddItemForm(TraitsForm, ForSeveralForm):
    model = handouts.AddItem
    names = ("name", "kind", "quantity", "equipped", *TRAITS, "innate")
    title = _("Give an item of your own")
    submit = _("Give")

    def prepare(self) -> None:
        self.add_traits()
        super().prepare()


class AddToCatalogueForm(TraitsForm):
    model = catalogue.AddToCatalogue
    names = ("name", "kind", "quantity", *TRAITS)
    title = _("Add to the catalogue")
    timeless = True

    def prepare(self) -> None:
        self.add_traits()


class EditTraitsForm(TraitsForm, PatchForm):
    title = _("Edit the item")

    def item(self) -> Item | CatalogueItem:
        raise NotImplementedError

    def prepare(self) -> None:
        self.add_traits(self.item().effects, self.item().tool_for)
        super().prepare()

    def current(self) -> Json:
        return self.item().dump()

    def clean_unknown_name(self) -> str:
        """Refuses an emptied `identify_needs` while the disguise remains, as it would reveal the item by accident."""
        disguise: str = self.cleaned_data["unknown_name"]
        if disguise and self.item().mystery and self.cleaned_data.get("identify_needs", True) is None:
            self.add_error("identify_needs", str(REFUSALS["disguise_without_number"]))
        return disguise


class EditItemForm(EditTraitsForm):
    model = handouts.EditItem
    about = ("character", "item")
    names = AddItemForm.names

    def item(self) -> Item:
        item: Item = pick(self.character.items, self.query.get("item"), "item")
        return item


class EditCatalogueForm(EditTraitsForm):
    model = catalogue.EditCatalogue
    about = ("item",)
    names = AddToCatalogueForm.names

    def item(self) -> CatalogueItem:
        return pick(game_of(self.reader).catalogue, self.query.get("item"), "item")


class GiveItemsForm(ForSeveralForm):
    model = catalogue.GiveItems
    names = ("equip",)
    title = _("Give items")
    submit = _("Give")
    template_name = "svalker/forms/give_items.html"

    def prepare(self) -> None:
        super().prepare()
        self.catalogue = game_of(self.reader).catalogue
        self.fields["items"] = forms.MultipleChoiceField(
            label=self.wording.fields.labels["items"],
            choices=names_of(self.catalogue),
            error_messages={"required": _("Tick at least one item.")},
        )
        for item, name in with_names(self.catalogue):
            self.fields[item.id] = Number(
                label=name, min_value=1, max_value=LARGEST_STACK, initial=item.quantity, required=False
            )

    def own_item_url(self) -> str:
        return f"{reverse('fill_in', args=[self.reader.address, 'add_item'])}?{urlencode(dict(self.query.items()))}"

    def rows(self) -> list[Json]:
        ticked = self["items"].value() or []
        return [{"item": item, "ticked": item.id in ticked, "quantity": self[item.id]} for item in self.catalogue]

    def payload(self) -> Json:
        portions = [{"item": key, "quantity": self.cleaned_data[key]} for key in self.cleaned_data["items"]]
        return super().payload() | {"items": portions}


class PartOfStackForm(CommandForm):
    about = ("character", "item")
    names = ("quantity",)

    def prepare(self) -> None:
        self.require_own_character()
        self.item: Item = pick(self.items_at_hand(), self.query.get("item"), "item")
        self.initial = {"quantity": self.item.quantity}
        if self.item.quantity == 1:
            self.fields["quantity"].widget = forms.HiddenInput()

    def items_at_hand(self) -> list[ItemView]:
        return list(self.character.items)

    @property
    def subject(self) -> str:
        return counted(self.item.name, self.item.quantity)


class HandOverForm(PartOfStackForm):
    model = handling.HandOver
    title = submit = _("Hand over")

    def prepare(self) -> None:
        super().prepare()
        takers = named(neighbours(self.reader, self.character))
        self.fields["to"] = forms.ChoiceField(
            label=self.wording.fields.labels["to"],
            choices=takers,
            initial=takers and takers[0][0],
            widget=forms.RadioSelect,
        )
        self.order_fields(["to"])
        self.initial = {"quantity": 1}


class DropForm(PartOfStackForm):
    model = handling.Drop
    title = submit = _("Drop")


class PickUpForm(PartOfStackForm):
    model = handling.PickUp
    title = submit = _("Pick up")

    def items_at_hand(self) -> list[ItemView]:
        return list(getattr(self.character.place, "items", []))


class RemoveItemForm(PartOfStackForm):
    model = handouts.RemoveItem
    title = submit = _("Take away")


FORMS: dict[str, type[CommandForm]] = {
    "add_item": AddItemForm,
    "edit_item": EditItemForm,
    "remove_item": RemoveItemForm,
    "hand_over": HandOverForm,
    "drop": DropForm,
    "pick_up": PickUpForm,
    "give_items": GiveItemsForm,
    "add_to_catalogue": AddToCatalogueForm,
    "edit_catalogue": EditCatalogueForm,
}
