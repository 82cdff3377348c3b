"""The day's end, with its preview."""

from collections.abc import Sequence
from typing import cast

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaign.models import Entry
from rules.core.schema import Json
from rules.core.views import RoomView
from rules.svalker.day import end_of_day
from rules.svalker.preview import PreviewLine
from rules.svalker.terms import ACTIONS_A_DAY, Status, Step
from rules.svalker.view import OpenRoll, Sheet
from sheets.forms.choices import named
from sheets.forms.command import CommandForm
from sheets.svalker.forms.choices import game_of


class EndTurnForm(CommandForm):
    model = end_of_day.EndTurn
    names = ("story",)
    title = _("End the day")
    previews = True
    announces = False
    page_template = "svalker/forms/end_turn.html"
    moved_on = _("The game has moved on: the day or somebody's orders have changed. Nothing was done.")

    turn = forms.IntegerField(widget=forms.HiddenInput)

    def prepare(self) -> None:
        game = game_of(self.reader)
        self.party = [sheet for sheet in game.characters if isinstance(sheet, Sheet) and not sheet.npc]
        self.is_split = len({sheet.room for sheet in self.party if sheet.status is not Status.DEAD}) > 1
        self.fields["story"].label = _("Narration")
        self.fields["story"].help_text = _("It is read wherever the day ends.")
        self.fields["despite_fights"] = forms.BooleanField(
            label=_("Go on without those who are fighting"), required=False
        )
        lines = [(f"{character.id}:{step}", "") for character in self.party for step in Step]
        self.fields["waive"] = forms.MultipleChoiceField(choices=lines, required=False)
        self.fields["orders"] = forms.MultipleChoiceField(choices=named(self.party), required=False)
        # Orders come ticked for those who have neither acted nor said "done", and where only a meal is left.
        done = self.reader.done()
        idle = [sheet for sheet in self.party if sheet.actions_left == ACTIONS_A_DAY and sheet.player not in done]
        spent = [sheet for sheet in self.party if not (sheet.actions_left or sheet.meals)]
        self.initial = {"turn": game.turn, "orders": [sheet.id for sheet in idle + spent if sheet.has_orders]}

    def depends_on(self) -> object:
        orders = [sheet.model_dump(mode="json", include={"orders", "conduct"}) for sheet in self.party]
        return [super().depends_on(), [own for own in orders if own["orders"] or any(own["conduct"].values())]]

    def owing_checks(self) -> list[str]:
        owing = {check.character for check in self.reader.game.asked_checks}
        return [sheet.listed_as for sheet in self.party if sheet.id in owing]

    def is_for_another_day(self) -> bool:
        return self.query.get("day") not in (None, str(self.reader.game.turn))

    def obstacle_rolls(self) -> list[OpenRoll]:
        game = game_of(self.reader)
        fighting = {sheet.id for sheet in game.characters if isinstance(sheet, Sheet) and sheet.fighting}
        return [
            roll for roll in game.open_rolls if roll.faces is None and not (roll.in_round or roll.character in fighting)
        ]

    def fights(self) -> list[RoomView]:
        return [room for room in self.reader.game.rooms if room.round]

    def nights(self) -> list[Json]:
        lines = cast(Sequence[PreviewLine], self.foreseen)
        return [
            {
                "character": character,
                "room": room,
                "runs_orders": character.id in (self["orders"].value() or ()),
                "hunts_for_supper": character.conduct.eat_bad_food
                and any(line.character == character.id and line.order and line.order.type == "hunt" for line in lines),
                "orders": [line for line in lines if line.character == character.id and line.by_order],
                "lines": [line for line in lines if line.character == character.id and not line.by_order],
            }
            for room in self.reader.game.rooms
            for character in self.party
            if character.room == room.id and character.status is not Status.DEAD and not character.fighting
        ]

    def starving(self) -> list[PreviewLine]:
        """Those who will fall for want of an order."""
        return [
            line
            for line in cast(Sequence[PreviewLine], self.foreseen)
            if line.for_want_of and line.grave and not line.waived
        ]

    def payload(self) -> Json:
        waive = [dict(zip(("character", "step"), line.split(":"), strict=True)) for line in self.cleaned_data["waive"]]
        return super().payload() | {"waive": waive}

    def destination(self, entry: Entry) -> str:
        return reverse("report", args=[self.reader.address, entry.key])


FORMS: dict[str, type[CommandForm]] = {"end_turn": EndTurnForm}
