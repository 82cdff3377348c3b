"""Offering a barter, and laying out a trader's wares."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.wording.lines import counted
from rules.common.barter import BaseOffer, ShowWares
from rules.core.schema import Json
from sheets.forms.choices import pick, with_names
from sheets.forms.command import CommandForm, PatchForm
from sheets.forms.fields import Number


class OfferBarterForm(CommandForm):
    """A single thing has a tick, and a stack a number."""

    model = BaseOffer
    about = ("character", "to")
    names = ("story",)
    submit = _("Make the offer")
    template_name = "campaign/barter.html#form"
    timeless = True
    no_longer_open = _("What is marked is no longer there to barter, so no offer was made. Leave it out, or cancel.")

    def prepare(self) -> None:
        self.require_own_character()
        self.model = next(each for each in self.reader.campaign.system.commands if issubclass(each, BaseOffer))
        self.title = f"{self.character.listed_as} ↔ {self.partner.listed_as}"
        self.lots: dict[str, dict[str, Any]] = {"gives": {}, "wants": {}}  # by side: the items, by their fields' names
        for side, holder in ("gives", self.character), ("wants", self.partner):
            for item, name in with_names(holder.items):
                key = f"{side}-{item.id}" if item.quantity == 1 else f"{side}-some-{item.id}"
                self.lots[side][key] = item
                if item.quantity == 1:
                    self.fields[key] = forms.BooleanField(label=name, required=False)
                else:
                    label = counted(name, item.quantity)
                    self.fields[key] = Number(label=label, min_value=0, max_value=item.quantity, required=False)
                    self.fields[key].widget.attrs["placeholder"] = "0"

    @cached_property
    def partner(self) -> Any:
        return pick(self.reader.game.characters, self.query.get("to"), "character")

    @property
    def subject(self) -> str:
        return str(_("Barter"))

    def sides(self) -> Iterator[tuple[str, list[forms.BoundField]]]:
        for side, holder in ("gives", self.character), ("wants", self.partner):
            yield holder.listed_as, [self[key] for key in self.lots[side]]

    def payload(self) -> Json:
        data = self.cleaned_data
        return super().payload() | {
            side: [{"item": item.id, "quantity": int(data[key])} for key, item in items.items() if data[key]]
            for side, items in self.lots.items()
        }


class WaresForm(PatchForm):
    model = ShowWares
    about = ("character",)
    title = _("Wares")
    intro = _("The players see what you tick, with its description, and can offer things for it.")

    def prepare(self) -> None:
        choices = [(item.id, counted(name, item.quantity)) for item, name in with_names(self.character.items)]
        self.fields["items"] = forms.MultipleChoiceField(
            label=_("Items"), choices=choices, widget=forms.CheckboxSelectMultiple, required=False
        )
        super().prepare()

    def current(self) -> Json:
        return {"items": [item.id for item in self.character.items if item.id in self.character.wares]}


FORMS: dict[str, type[CommandForm]] = {"offer_barter": OfferBarterForm, "show_wares": WaresForm}
