"""Leaving standing orders."""

import json
from collections.abc import Iterator
from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.games.svalker.wording.sheet import order_words
from rules.core.schema import Json
from rules.svalker.characters.order import STANDING_ORDERS, FightOrder, StandingOrder
from rules.svalker.day import standing_orders
from rules.svalker.day.action import every_action
from rules.svalker.terms import ACTIONS_A_DAY
from sheets.forms.choices import living, whole_party, with_names
from sheets.forms.command import CommandForm
from sheets.forms.schema import properties
from sheets.svalker.forms.choices import game_of


def value_of(order: StandingOrder) -> str:
    return json.dumps(order.model_dump(exclude={"subject"}, exclude_none=True), ensure_ascii=False)


class OrdersForm(CommandForm):
    model = standing_orders.SetOrders
    about = ("character",)
    title = _("Standing orders")
    edits = True
    intro = _("The GM can run these when you are away. They never spend Luck, and one that cannot be done is skipped.")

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
        for recipe, name in with_names(game.recipes):
            yield {"type": "build", "recipe": recipe.id, "subject": name}
        for own, name in with_names(game.own_actions):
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
        self.ask_for_conduct()

    def ask_for_conduct(self) -> None:
        conduct, words = self.character.conduct, self.wording.fields
        party = {each.id: each.listed_as for each in whole_party(self.reader) if each.id != self.character.id}
        companions = {"": "—"} | ({conduct.follow: conduct.companion} if conduct.follow else {}) | party
        self.fields["follow"] = forms.ChoiceField(
            label=words.labels["follow"], help_text=words.hints["follow"], choices=companions, required=False
        )
        self.add_fields(self.model, ["eat_bad_food", "keep_rolls"])
        self.add_fields(FightOrder, ["move", "target"])
        self.fields["target"].label = _("Target")
        moves = cast(forms.ChoiceField, self.fields["move"])
        moves.label, moves.initial = _("In a fight"), ""
        moves.choices = {"": "—"} | {move: words.value("move", move) for move in properties(FightOrder)["move"]["enum"]}
        self.initial = conduct.dump() | (conduct.fight.dump() if conduct.fight else {})

    def payload(self) -> Json:
        chosen = (self.cleaned_data[f"order{place}"] for place in range(ACTIONS_A_DAY))
        fight = self.values_for(FightOrder) if self.cleaned_data["move"] else None
        return super().payload() | {"orders": [json.loads(value) for value in chosen if value], "fight": fight}


FORMS: dict[str, type[CommandForm]] = {"set_orders": OrdersForm}
