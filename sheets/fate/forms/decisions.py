"""The forms for the decisions that the game waits for. Each is shown in its decision's card."""

import re
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from campaign.games.fate.wording import terms
from rules.core.refusals import Missing
from rules.core.schema import Json
from rules.fate import standing_orders
from rules.fate.characters.character import Severity
from rules.fate.conflict import harm
from rules.fate.rolls import spending, threats
from sheets.fate.forms.choices import game_of, skill_field
from sheets.fate.tags import way_value, way_words
from sheets.forms.command import CommandForm
from sheets.forms.fields import MINUSES, Number, Words, tidy


class Faces(forms.Field):
    """The faces of Fate dice: `+0--`, `+ 0 − −`, or `1, 0, -1, -1`."""

    default_error_messages = {"invalid": _("“%(text)s” is not a face. Type four of +, 0 and −, such as +0−−.")}

    def to_python(self, value: Any) -> list[int]:
        text = tidy(value or "").translate(MINUSES)
        if stray := re.search(r"[^-+01oOоО_\s,;./|()\[\]]", text):
            raise forms.ValidationError(self.error_messages["invalid"], "invalid", {"text": stray[0]})
        faces = re.findall(r"[-+]?1|[-+0oOоО_]", text)
        return [-1 if face[0] == "-" else int(face[0] in "+1") for face in faces]


class EnterDiceForm(CommandForm):
    model = spending.EnterDice
    about = ("roll",)
    title = submit = _("Enter the dice")

    faces = Faces(label=_("Faces"))


class SharesForm(CommandForm):
    model = spending.Keep
    about = ("roll",)
    title = _("Share the attack")

    spent = forms.IntegerField(widget=forms.HiddenInput, required=False)
    amended = forms.CharField(widget=forms.HiddenInput, required=False)

    def prepare(self) -> None:
        roll = next((roll for roll in game_of(self.reader).open_rolls if roll.id == self.query.get("roll")), None)
        if roll is None:
            raise Missing("roll")
        self.targets, self.total = list(roll.shares), roll.total or 0
        for name, key in zip(roll.target_names, roll.shares, strict=False):
            self.fields[f"share-{key}"] = Number(label=name, required=False)

    def payload(self) -> Json:
        """Empty boxes share what is left, so that nobody has to count."""
        shares = {key: self.cleaned_data[f"share-{key}"] for key in self.targets}
        if empty := [key for key, share in shares.items() if share is None]:
            each, spare = divmod(max(self.total - sum(filter(None, shares.values())), 0), len(empty))
            shares |= {key: each + (place < spare) for place, key in enumerate(empty)}
        return super().payload() | {"shares": shares}


class DefendForm(CommandForm):
    model = threats.Defend
    about = ("character", "threat")
    names = ("story",)
    title = submit = _("Defend")

    def prepare(self) -> None:
        self.require_own_character()
        self.fields["skill"] = skill_field(self.reader, self.character)


class OrdersForm(CommandForm):
    """It answers a defence and a hit beforehand."""

    model = standing_orders.SetOrders
    about = ("character",)
    names = ("defence", "spend_stress")
    title = _("Standing orders")
    intro = _("The GM can run these when you are away. They never spend a token or an advantage.")
    edits = True

    def prepare(self) -> None:
        self.require_own_character()
        self.fields["defence"] = skill_field(self.reader, self.character, blank="—")
        self.fields["defence"].label = self.wording.fields.labels["defence"]
        self.initial = self.character.orders.dump()


class AbsorbForm(CommandForm):
    model = harm.Absorb
    about = ("character", "threat")
    title = submit = _("Take it")

    # The stress to spend and the consequence slots to fill, separated by spaces.
    way = forms.RegexField(rf"^\d{{1,2}}( ({'|'.join(Severity)}))*$", label=_("How to absorb it"))

    def prepare(self) -> None:
        self.require_own_character()
        blows = [threat for threat in game_of(self.reader).threats if threat.id == self.query.get("threat")]
        ways = [(way_value(way), capfirst(way_words(way))) for threat in blows for way in threat.ways]
        self.fields["way"].widget = forms.RadioSelect(choices=ways)
        chosen = str(self.data.get("way", "")).split()
        for slot in Severity:
            self.fields[slot] = Words(label=terms.SEVERITIES[slot], max_length=300, required=slot in chosen)
            self.fields[slot].error_messages["required"] = _("Say what this consequence is.")

    def clean(self) -> None:
        chosen = self.cleaned_data.get("way", "").split()
        for slot in Severity:
            if chosen and slot not in chosen and self.cleaned_data.get(slot):
                message = _("The chosen way does not take this consequence. Choose one that does, or clear its words.")
                self.add_error(slot, message)
        super().clean()

    def payload(self) -> Json:
        stress, *slots = self.cleaned_data["way"].split()
        worded = {slot: self.cleaned_data[slot] for slot in slots}
        return super().payload() | {"stress": int(stress), "consequences": worded}


class VerdictForm(CommandForm):
    model = harm.GiveVerdict
    about = ("character", "target")
    names = ("text",)
    title = submit = _("Give the verdict")

    lot = forms.ChoiceField(
        label=_("The outcome"),
        choices={"stays": _("Stays taken out"), "recovers": _("Gets up again"), "dies": _("Dies")},
        initial="stays",
        widget=forms.RadioSelect,
    )

    def prepare(self) -> None:
        self.require_own_character()

    def payload(self) -> Json:
        return super().payload() | {lot: self.cleaned_data["lot"] == lot for lot in ("dies", "recovers")}


class FateDieForm(CommandForm):
    model = harm.RollFateDie
    about = ("target",)
    names = ("face",)
    title = submit = _("Roll a die for it")

    def prepare(self) -> None:
        self.fields["face"].required = True


FORMS: dict[str, type[CommandForm]] = {
    "enter_dice": EnterDiceForm,
    "shares": SharesForm,
    "defend": DefendForm,
    "absorb": AbsorbForm,
    "set_orders": OrdersForm,
    "give_verdict": VerdictForm,
    "roll_fate_die": FateDieForm,
}
