"""Leaving standing orders."""

import json
from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.games.svalker.wording.sheet import order_words
from rules.core.schema import Json
from rules.svalker.characters.order import STANDING_ORDERS, StandingOrder
from rules.svalker.day import standing_orders
from rules.svalker.day.action import every_action
from rules.svalker.terms import ACTIONS_A_DAY
from sheets.forms.choices import living, told_apart
from sheets.forms.command import CommandForm
from sheets.svalker.forms.choices import game_of


def value_of(order: StandingOrder) -> str:
    return json.dumps(order.model_dump(exclude={"subject"}, exclude_none=True), ensure_ascii=False)


class OrdersForm(CommandForm):
    model = standing_orders.SetOrders
    about = ("character",)
    title = _("Standing orders")
    edits = True
    intro = _(
        "On a day when you are away, the GM can run these in order. They never spend Luck or eat bad food, "
        "and one that cannot be done is skipped."
    )

    def possible(self) -> Iterator[dict[str, Any]]:
        game = game_of(self.reader)
        for action in every_action():
            has_a_subject = action.model_fields.keys() & {"resource", "target", "recipe", "action"}
            if action.type_name() in STANDING_ORDERS and not has_a_subject:
                yield {"type": action.type_name()}
        for each in getattr(self.character.place, "yields", []):
            yield {"type": "gather", "resource": each.resource, "subject": each.resource}
        for kind in ("treat_wounds", "treat_disease"):
            party = (other for other in living(self.reader) if not other.npc)
            yield from ({"type": kind, "target": other.id, "subject": other.name} for other in party)
        for recipe, name in told_apart(game.recipes):
            yield {"type": "build", "recipe": recipe.id, "subject": name}
        for own, name in told_apart(game.own_actions):
            yield {"type": "perform", "action": own.id, "subject": name}

    def prepare(self) -> None:
        self.require_own_character()
        left = self.character.orders
        orders = [*(StandingOrder(**{"subject": ""} | fields) for fields in self.possible()), *left]
        choices = {"": "—"}
        for order in orders:
            choices.setdefault(value_of(order), order_words(order.dump()))
        for place in range(ACTIONS_A_DAY):
            self.fields[f"order{place}"] = forms.ChoiceField(
                label=_("Action %(number)s") % {"number": place + 1},
                choices=choices,
                initial=value_of(left[place]) if place < len(left) else "",
                required=False,
            )

    def payload(self) -> Json:
        chosen = (self.cleaned_data[f"order{place}"] for place in range(ACTIONS_A_DAY))
        return super().payload() | {"orders": [json.loads(value) for value in chosen if value]}


FORMS: dict[str, type[CommandForm]] = {"set_orders": OrdersForm}
