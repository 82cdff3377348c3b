"""Rolls that are called for, and what the GM hands out."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.games.svalker.wording.terms import STATS
from rules.svalker import handouts
from rules.svalker.rolls import checks, waiting
from sheets.forms.checks import AnswerCheckForm, BaseAmendForm, BaseCheckForm, BaseGrantForm
from sheets.forms.choices import ForSeveralForm, living, named, one_of
from sheets.forms.command import CommandForm, Folded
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
    model = waiting.EnterDice
    about = ("roll",)
    title = submit = _("Enter the dice")

    faces = Faces(label=_("Faces"))


RULING = ("dice", "pip", "reason")


class WithDice(CommandForm):
    """Elsewhere, `dice` is the house rule of who rolls them."""

    def prepare(self) -> None:
        super().prepare()
        self.fields["dice"].label, self.fields["dice"].help_text = _("Dice"), ""


class CheckForm(WithDice, BaseCheckForm):
    model, ask_model = checks.Check, checks.AskCheck
    names = ("stat", "difficulty", "label", *RULING, "secret_difficulty", "secret", "story")

    def prepare(self) -> None:
        super().prepare()
        self.initial = {"stat": "strength", "difficulty": 1}
        self.fields["stat"] = one_of(self.fields["stat"].label, [(stat, str(name)) for stat, name in STATS.items()])
        self.fields["stat"].widget.attrs["autofocus"] = True  # a text box would raise a phone's keyboard
        self.fields["secret"].help_text = _("The players do not learn of the roll, and cannot spend Luck on it.")


class AnswerForm(AnswerCheckForm):
    model = checks.AnswerCheck


class GrantForm(WithDice, BaseGrantForm):
    model = handouts.AddCondition
    names = ("name", "dice", "pip", "on")
    numbers = ("dice", "pip")
    folded = Folded(_("Only for some rolls"), ["on"])


class AmendForm(WithDice, BaseAmendForm):
    model = waiting.AmendRoll
    names = RULING
    intro = _("An added die is rolled, and the rest stand. A die that is taken away is the last one.")


class ExposeForm(WithDice, ForSeveralForm):
    model = checks.Expose
    names = ("strength", *RULING)
    folded = Folded(_("A modifier"), RULING)
    title = _("Expose to a disease")
    submit = _("Roll it")
    previews = True

    def prepare(self) -> None:
        super().prepare()
        self.initial = {"strength": 1}
        self.fields["strength"].label = _("Strength of the disease")


class SpotForm(WithDice):
    model = checks.Spot
    about = ("target",)
    names = RULING
    folded = Folded(_("A modifier"), RULING)
    title = _("Spot check")
    submit = _("Roll it")
    previews = True

    def prepare(self) -> None:
        super().prepare()
        watchers = named(other for other in living(self.reader)[::-1] if other.id != self.query.get("target"))
        self.fields["character"] = one_of(_("Who looks"), watchers)


class ConditionForm(WithDice, ForSeveralForm):
    model = handouts.AddCondition
    names = ("name", "dice", "pip", "temperature", "turns", "secret", "on")
    title = _("Give a condition")
    intro = _("Being wet, for one, is temperature −1.")
    submit = _("Give")

    def prepare(self) -> None:
        super().prepare()
        self.fields["name"].label = _("What it is called")
        self.fields["secret"].help_text = _("It works as usual, but only you see its name.")

    def clean(self) -> None:
        data = self.cleaned_data
        if not self.errors and data["on"] and not (data["dice"] or data["pip"]):
            self.add_error("on", _("Give these rolls some dice or a bonus, or untick them."))
        super().clean()


class XpForm(ForSeveralForm):
    model = handouts.AwardXp
    names = ("amount",)
    title = _("Award XP")
    submit = _("Give")


class WeatherForm(CommandForm):
    model = handouts.SetWeather
    names = ("temperature",)
    title = _("Weather")
    edits = True
    intro = _("−1 is cold and −2 very cold. Go lower to get through warm clothes, or above 0 to dry the wet.")

    def prepare(self) -> None:
        self.initial = {"temperature": game_of(self.reader).weather}


FORMS: dict[str, type[CommandForm]] = {
    "enter_dice": EnterDiceForm,
    "check": CheckForm,
    "answer_check": AnswerForm,
    "grant": GrantForm,
    "amend_roll": AmendForm,
    "expose": ExposeForm,
    "spot": SpotForm,
    "add_condition": ConditionForm,
    "award_xp": XpForm,
    "set_weather": WeatherForm,
}
