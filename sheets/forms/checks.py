"""What the GM's forms for rolls have in common, in any game."""

from functools import cached_property
from typing import Any

from django.utils.translation import gettext_lazy as _

from rules.core.commands import Command
from rules.core.schema import Json
from sheets.forms.choices import ForSeveralForm, pick
from sheets.forms.command import CommandForm, Folded

IN_SIGHT = ("stat", "difficulty", "label", "story")


class BaseCheckForm(ForSeveralForm):
    """Its two buttons roll the check at once, or ask the players to."""

    title = _("Call for a check")
    submit = _("Roll it")
    other_submit = _("Ask the player")
    previews = True
    gm_only = True
    ask_model: type[Command]

    def prepare(self) -> None:
        super().prepare()
        self.fields["story"].label = _("Narration")
        self.folded = Folded(_("A modifier, and secrets"), [name for name in self.names if name not in IN_SIGHT])

    def clean(self) -> None:
        if "other_submit" in self.data:
            self.model = self.ask_model
            if self.cleaned_data.get("secret"):
                self.add_error("secret", _("A player cannot be asked for a secret roll."))
        super().clean()


class AnswerCheckForm(CommandForm):
    about = ("character", "check")
    names = ("story",)
    title = submit = _("Roll it")
    timeless = True

    def prepare(self) -> None:
        self.require_own_character()


class BaseGrantForm(ForSeveralForm):
    """A modifier for the next roll is a condition that this roll uses up."""

    title = _("A modifier for the next roll")
    submit = _("Give")
    numbers: tuple[str, ...]

    def prepare(self) -> None:
        super().prepare()
        self.fields["name"].label = self.wording.fields.labels["reason"]

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data[name] for name in self.numbers):
            self.add_error(self.numbers[0], _("Say how much the modifier is."))
        super().clean()

    def payload(self) -> Json:
        return super().payload() | {"once": True}


class BaseAmendForm(CommandForm):
    about = ("roll",)
    title = _("Amend the roll")
    submit = _("Amend")

    @cached_property
    def roll(self) -> Any:
        return pick(self.reader.game.open_rolls, self.query.get("roll"), "roll")

    @property
    def subject(self) -> str:
        return self.wording.rolls.title(self.roll)

    def depends_on(self) -> object:
        return [self.roll.faces, self.roll.amended]
