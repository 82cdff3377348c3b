"""What a user is told of, and when."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.models import User
from campaign.schema.notifications import Topic, Wishes
from campaign.wording.refusals import REFUSALS
from sheets.forms.seen import SeenForm

TOPICS = {
    Topic.MOVE.value: _("It is my move, or the GM nudges me"),
    Topic.AWAITS.value: _("A post awaits my answer"),
    Topic.WHISPER.value: _("Somebody whispers to me"),
    Topic.REPLY.value: _("Somebody replies to me"),
    Topic.MENTION.value: _("Somebody mentions me"),
    Topic.DEADLINE.value: _("A deadline is near, and I am still awaited"),
    Topic.POST.value: _("Every post"),
}


def hour(label: Any) -> forms.TimeField:
    return forms.TimeField(label=label, required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M"))


class WishesForm(SeenForm, forms.Form):
    edits = True

    told_of = forms.MultipleChoiceField(
        label=_("Tell me when"), choices=TOPICS, required=False, widget=forms.CheckboxSelectMultiple
    )
    quiet_from = hour(_("Quiet from"))
    quiet_until = hour(_("Quiet until"))

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data, initial={name: getattr(user, name) for name in Wishes.model_fields}, label_suffix="")

    def clean(self) -> None:
        empty = [name for name in ("quiet_from", "quiet_until") if self.cleaned_data.get(name) is None]
        if len(empty) == 1 and not self.errors:
            self.add_error(empty[0], str(REFUSALS["half_quiet"]))
