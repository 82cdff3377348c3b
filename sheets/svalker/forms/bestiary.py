"""Describing a kind of enemy, and what it fights with."""

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.wording.lines import counted
from rules.core.schema import Json
from rules.svalker.fight import bestiary
from rules.svalker.fight.beast import Beast, BeastFields
from rules.svalker.items.item import Kind, Reach, Traits
from sheets.forms.choices import names_of, pick
from sheets.forms.command import CommandForm
from sheets.forms.fields import Words
from sheets.forms.schema import field_for
from sheets.svalker.forms.choices import game_of, listed_item

WEAPON_TRAITS = ("name", "reach", "stat", "damage")
ADDITIONS = ("claws", "reach", "damage", "gear")


class BeastForm(CommandForm):
    model: type[bestiary.AddToBestiary | bestiary.EditBestiary] = bestiary.AddToBestiary
    names = ("name", "strength", "agility", "instinct", "max_hp", "flee_difficulty", "looks", "gm_notes")
    title = _("Add to the bestiary")
    timeless = True
    template_name = "svalker/forms/beast.html"

    def prepare(self) -> None:
        self.fields["claws"] = Words(
            label=_("Add a weapon of its own body"),
            help_text=_("Teeth, say. Without any weapon it is at −1."),
            max_length=100,
            required=False,
        )
        self.add_fields(Traits, ["reach", "damage"])
        self.fields["damage"].initial = None
        self.fields["damage"].widget.attrs["placeholder"] = "1"
        self.fields["gear"] = forms.MultipleChoiceField(
            label=_("Add from the catalogue"),
            help_text=_("A new weapon is taken in hand unless one of the same reach already is."),
            choices=names_of(game_of(self.reader).catalogue),
            widget=forms.CheckboxSelectMultiple,
            required=False,
        )

    def description(self) -> list[forms.BoundField]:
        return [self[name] for name in self.names]

    def additions(self) -> list[forms.BoundField]:
        return [self[name] for name in ADDITIONS]

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("claws") == "" and (data.get("damage") is not None or data.get("reach") == Reach.RANGED):
            self.add_error("claws", _("Name the new weapon that the reach and damage below are for."))
        super().clean()

    def kept_items(self) -> list[Json]:
        return []

    def new_items(self) -> list[Json]:
        data = self.cleaned_data
        damage = 1 if data["damage"] is None else data["damage"]
        claws = {"kind": Kind.WEAPON, "innate": True, "reach": data["reach"] or Reach.MELEE, "damage": damage}
        own = [claws | {"name": data["claws"]}] if data["claws"] else []
        return own + [listed_item(self.reader, key) for key in data["gear"]]

    def payload(self) -> Json:
        items = self.kept_items()
        for item in self.new_items():
            busy = item["kind"] == Kind.WEAPON and item["reach"] in reaches_in_hand(items)
            items.append(item | {"equipped": not busy})
        return super().payload() | {"items": items}


class EditBeastForm(BeastForm):
    model = bestiary.EditBestiary
    edits = True
    about = ("beast",)
    title = _("Edit the enemy")

    def prepare(self) -> None:
        self.beast: Beast = pick(game_of(self.reader).bestiary, self.query.get("beast"), "")
        self.initial = self.beast.pick(BeastFields)
        self.weapons = {place: item for place, item in enumerate(self.beast.items) if item.kind is Kind.WEAPON}
        if own := {str(place): counted(item.name, item.quantity) for place, item in enumerate(self.beast.items)}:
            self.fields["kept"] = forms.MultipleChoiceField(
                label=_("It has"), choices=own, initial=list(own), widget=forms.CheckboxSelectMultiple, required=False
            )
        for place, weapon in self.weapons.items():
            fields = {name: field_for(Traits, name, self.wording) for name in WEAPON_TRAITS}
            fields["name"].label = _("What it is called")
            fields["damage"].required = fields["reach"].required = True
            if not weapon.mystery:
                fields["equipped"] = forms.BooleanField(label=_("In hand"), required=False)
            drawn = weapon.dump() | {"equipped": self.beast.wields(weapon)}
            for name, field in fields.items():
                self.fields[f"weapon{place}-{name}"], field.initial = field, drawn[name]
        super().prepare()

    def weapon_rows(self) -> list[Json]:
        return [
            {"name": weapon.name, "fields": [field for field in self if field.name.startswith(f"weapon{place}-")]}
            for place, weapon in self.weapons.items()
        ]

    def kept_items(self) -> list[Json]:
        data, items = self.cleaned_data, []
        for place in data.get("kept", []):
            prefix = f"weapon{place}-"
            edits = {name.removeprefix(prefix): value for name, value in data.items() if name.startswith(prefix)}
            items.append(
                self.beast.items[int(place)].dump()
                | {name: None if value == "" else value for name, value in edits.items()}
            )
        return items

    def clean(self) -> None:
        if not self.errors and len(held := reaches_in_hand(self.kept_items())) > len(set(held)):
            self.add_error(None, _("Only one melee and one ranged weapon can be in hand. Untick the others."))
        super().clean()

    def payload(self) -> Json:
        return super().payload() | {"luck": self.beast.luck}


def reaches_in_hand(items: list[Json]) -> list[str]:
    weapons = [item for item in items if item["kind"] == Kind.WEAPON and not item.get("identify_needs")]
    return [weapon["reach"] for weapon in weapons if weapon["equipped"]]


FORMS: dict[str, type[CommandForm]] = {"add_to_bestiary": BeastForm, "edit_bestiary": EditBeastForm}
