"""When people are expected: the turn's deadline, and being away."""

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaign.schema import commands
from rules.core.schema import Json
from sheets.forms.command import CommandForm


class AwayForm(CommandForm):
    model = commands.BeAway
    title = _("Away for a while")
    intro = _("Until that day nobody waits for this member, and the GM is asked for their decisions.")

    until = forms.DateField(label=_("The day of coming back"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))

    @property
    def subject(self) -> str:
        return str(self.query.get("member") or self.reader.seat.name)

    def payload(self) -> Json:
        return {"until": self.cleaned_data["until"], "member": self.subject}


class DeadlineForm(CommandForm):
    model = commands.SetDeadline
    title = _("Set a deadline")
    intro = _("Everybody sees it in their own time zone. Nothing happens by itself when it passes.")

    deadline = forms.DateTimeField(
        label=_("Deadline"), widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    )

    def prepare(self) -> None:
        hint = _("In your time zone, %(zone)s.")
        self.fields["deadline"].help_text = hint % {"zone": timezone.get_current_timezone_name()}

    def depends_on(self) -> object:
        return self.reader.game.turn


FORMS: dict[str, type[CommandForm]] = {"away": AwayForm, "set_deadline": DeadlineForm}
