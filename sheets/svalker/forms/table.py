"""Rolls that are called for, what the GM hands out, and the day's end."""

import re
from collections.abc import Sequence
from typing import Any, cast

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaign.models import Entry
from rules.core.schema import Json
from rules.core.views import RoomView
from rules.svalker import rulings
from rules.svalker.day import end_of_day
from rules.svalker.preview import Forecast
from rules.svalker.rolls import checks, luck
from rules.svalker.terms import ACTIONS_A_DAY, Status, Step
from rules.svalker.view import OpenRoll, Sheet
from sheets.forms.choices import ForSeveralForm, living, named
from sheets.forms.command import CommandForm
from sheets.forms.fields import MINUSES, tidy
from sheets.svalker.forms.choices import game_of


class Faces(forms.Field):
    """The faces of six-sided dice: `6+3+2`, `6 3 2`, `6,3,2` or `632`."""

    default_error_messages = {"invalid": _("“%(text)s” is not a face. Type the faces, 1 to 6, such as 6 3 2.")}

    def to_python(self, value: Any) -> list[int]:
        digits = re.sub(r"[\s+,;./|()\[\]-]", "", tidy(value or "").translate(MINUSES))
        if stray := re.search(r"[^1-6]", digits):
            raise forms.ValidationError(self.error_messages["invalid"], "invalid", {"text": stray[0]})
        return [int(digit) for digit in digits]


class EnterDiceForm(CommandForm):
    model = luck.EnterDice
    about = ("roll",)
    title = submit = _("Enter the dice")

    faces = Faces(label=_("Faces"))


class CheckForm(ForSeveralForm):
    model = checks.Check
    names = ("stat", "difficulty", "label", "secret_difficulty", "secret", "story")
    title = _("Call for a check")
    submit = _("Roll it")
    previews = True
    gm_only = True

    def prepare(self) -> None:
        super().prepare()
        self.initial = {"stat": "strength", "difficulty": 1}
        self.fields["story"].label = _("Narration")
        self.fields["secret"].help_text = _("The players do not learn of the roll, and cannot spend Luck on it.")


class ExposeForm(ForSeveralForm):
    model = checks.Expose
    names = ("strength",)
    title = _("Expose to a disease")
    submit = _("Roll it")
    previews = True

    def prepare(self) -> None:
        super().prepare()
        self.initial = {"strength": 1}
        self.fields["strength"].label = _("Strength of the disease")


class SpotForm(CommandForm):
    model = checks.Spot
    about = ("target",)
    title = _("Spot check")
    submit = _("Roll it")
    previews = True

    def prepare(self) -> None:
        watchers = named(other for other in living(self.reader)[::-1] if other.id != self.query.get("target"))
        self.fields["character"] = forms.ChoiceField(
            label=_("Who looks"), choices=watchers, initial=watchers and watchers[0][0], widget=forms.RadioSelect
        )


class ConditionForm(ForSeveralForm):
    model = rulings.AddCondition
    names = ("name", "dice", "pip", "temperature", "turns", "secret", "on")
    title = _("Give a condition")
    intro = _("Being wet, for one, is temperature −1.")
    submit = _("Give")

    def prepare(self) -> None:
        super().prepare()
        self.fields["name"].label = _("What it is called")
        self.fields["dice"].label, self.fields["dice"].help_text = _("Dice"), ""
        self.fields["secret"].help_text = _("It works as usual, but only you see its name.")

    def clean(self) -> None:
        data = self.cleaned_data
        if not self.errors and data["on"] and not (data["dice"] or data["pip"]):
            self.add_error("on", _("Give these rolls some dice or a bonus, or untick them."))
        super().clean()


class XpForm(ForSeveralForm):
    model = rulings.AwardXp
    names = ("amount",)
    title = _("Award XP")
    submit = _("Give")


class WeatherForm(CommandForm):
    model = rulings.SetWeather
    names = ("temperature",)
    title = _("Weather")
    edits = True
    intro = _("−1 is cold and −2 very cold. Go lower to get through warm clothes, or above 0 to dry the wet.")

    def prepare(self) -> None:
        self.initial = {"temperature": game_of(self.reader).weather}


class EndTurnForm(CommandForm):
    model = end_of_day.EndTurn
    names = ("story",)
    title = _("End the day")
    previews = True
    announces = False
    page_template = "svalker/forms/end_turn.html"
    moved_on = _("The game has moved on since this page was drawn, so nothing was done.")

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
        # Standing orders are preselected for those who have spent no action today, and have not said "done".
        idle = [sheet for sheet in self.party if sheet.orders and sheet.actions_left == ACTIONS_A_DAY]
        done = self.reader.done()
        self.initial = {"turn": game.turn, "orders": [sheet.id for sheet in idle if sheet.player not in done]}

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
        lines = cast(Sequence[Forecast], self.foreseen)
        return [
            {
                "character": character,
                "room": room,
                "has_orders": character.orders and character.hp and character.actions_left,
                "orders": [line for line in lines if line.character == character.id and line.order],
                "lines": [line for line in lines if line.character == character.id and not line.order],
            }
            for room in self.reader.game.rooms
            for character in self.party
            if character.room == room.id and character.status is not Status.DEAD and not character.fighting
        ]

    def payload(self) -> Json:
        waive = [dict(zip(("character", "step"), line.split(":"), strict=True)) for line in self.cleaned_data["waive"]]
        return super().payload() | {"waive": waive}

    def destination(self, entry: Entry) -> str:
        return reverse("report", args=[self.reader.address, entry.key])


FORMS: dict[str, type[CommandForm]] = {
    "enter_dice": EnterDiceForm,
    "check": CheckForm,
    "expose": ExposeForm,
    "spot": SpotForm,
    "add_condition": ConditionForm,
    "award_xp": XpForm,
    "set_weather": WeatherForm,
    "end_turn": EndTurnForm,
}
