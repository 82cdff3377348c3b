"""What a character does: each form shows the odds first, and takes the player's own description."""

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.wording.lines import counted
from rules.core.refusals import Missing
from rules.core.schema import Json
from rules.fate import advantages, tokens
from rules.fate.characters import items, recovery
from rules.fate.conflict import actions
from rules.fate.offers import USUAL_SKILLS
from rules.fate.rolls import checks
from rules.fate.view import Sheet
from sheets.fate.forms.choices import (
    game_of,
    harm_choices,
    ladder_field,
    offers_of,
    opponents,
    sides_of,
    skill_field,
    slug,
    tracks_of,
)
from sheets.forms.choices import living, named, one_of, pick
from sheets.forms.command import CommandForm


class DeedForm(CommandForm):
    about: tuple[str, ...] = ("character",)
    names: tuple[str, ...] = ("story",)

    def prepare(self) -> None:
        self.require_own_character()


class RollForm(DeedForm):
    submit = _("Roll it")
    previews = True

    def ask_for_a_skill(self, usual: str = "") -> None:
        self.fields["skill"] = skill_field(self.reader, self.character, self.query.get("skill", usual))

    def ask_against_what(self) -> None:
        others = named(opponents(self.reader, self.character))
        choices = [("", _("A difficulty")), *others]
        self.fields["against"] = forms.ChoiceField(label=_("Against"), choices=choices, required=False)
        if not others:
            self.fields["against"].widget = forms.HiddenInput()

    def opposition(self, payload: Json) -> Json:
        if target := self.cleaned_data["against"]:
            payload.pop("difficulty", None)
            payload["target"] = target
        return payload


class CheckForm(RollForm):
    """A check or, against a character, an opposed roll."""

    model: type[checks.Check | checks.Oppose] = checks.Check
    title = _("Roll a skill")

    def prepare(self) -> None:
        super().prepare()
        self.ask_for_a_skill()
        self.ask_against_what()
        self.fields["difficulty"] = ladder_field(_("Difficulty"), 2, str(_("The GM will say")))
        self.fields["skill"].widget.attrs["autofocus"] = True
        self.order_fields(["skill", "against", "difficulty"])

    def clean(self) -> None:
        self.model = checks.Oppose if self.cleaned_data.get("against") else checks.Check
        super().clean()

    def payload(self) -> Json:
        return self.opposition(super().payload())


class AdvantageForm(RollForm):
    model = advantages.CreateAdvantage
    names = ("name", "story")
    title = _("Create an advantage")
    blanks = {"name": "?"}

    def prepare(self) -> None:
        super().prepare()
        self.ask_for_a_skill()
        self.ask_against_what()
        self.fields["name"].label = _("The advantage")
        self.fields["name"].widget.attrs["placeholder"] = _("Off balance")
        self.fields["difficulty"] = ladder_field(_("Difficulty"), 2)
        self.order_fields(["name", "skill", "against", "difficulty"])
        if self.character.fighting:
            self.initial = {"against": next((other.id for other in opponents(self.reader, self.character)), "")}

    def payload(self) -> Json:
        return self.opposition(super().payload())


class BuyForm(RollForm):
    model = checks.Buy
    names = ("name", "quantity", "story")
    title = _("Buy something")
    intro = _("There is no money: roll Wealth against the price that the GM has named.")
    blanks = {"name": "?"}

    def prepare(self) -> None:
        super().prepare()
        self.fields["name"].label, self.fields["name"].initial = _("Item"), self.query.get("name")
        self.fields["price"] = ladder_field(_("Price"), 1)
        self.order_fields(["name", "price"])


class AttackForm(RollForm):
    model = actions.Attack
    names = ("reach", "story")
    title = _("Attack")

    def prepare(self) -> None:
        super().prepare()
        legal = [offer.command for offer in offers_of(self.reader, self.character, "attack") if not offer.obstacle]
        close = {command["targets"][0] for command in legal if "reach" not in command}
        far = {command["targets"][0] for command in legal} - close
        others = opponents(self.reader, self.character)
        notes = dict.fromkeys(far, _("in the line of fire")) | dict.fromkeys(close, _("in this zone"))
        self.fields["targets"] = forms.MultipleChoiceField(
            label=_("Targets"),
            choices=[(other.id, f"{other.listed_as} ({notes.get(other.id, _('out of reach'))})") for other in others],
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": _("Tick at least one character.")},
        )
        self.fields["harm"] = forms.ChoiceField(label=_("Harm"), choices=harm_choices(self.reader), initial="physical")
        sides = sides_of(self.reader)
        foes = [other.id for other in others if sides.get(other.id) != sides.get(self.character.id)]
        first = next((key for group in (close, far) for key in foes if key in group), None)
        rated = self.character.skills
        shoots = first in far or rated.get("shooting", 0) > rated.get("melee", 0)
        reach: actions.Reach = "ranged" if shoots else "melee"
        self.initial = {"targets": [first] if first else foes[:1], "reach": reach}
        self.ask_for_a_skill(USUAL_SKILLS[reach])
        self.fields["skill"].widget.attrs["autofocus"] = True
        self.order_fields(["targets", "skill", "reach", "harm"])
        if not far:
            # Melee and ranged both work within one zone, so there is nothing to ask.
            self.fields["reach"].widget = forms.HiddenInput()


class MoveForm(RollForm):
    model = actions.Move
    about = ("character", "zone")
    title = _("Move to another zone")
    submit = _("Go")

    @property
    def subject(self) -> str:
        return f"{self.character.name} → {self.query.get('zone', '')}"


class TreatForm(RollForm):
    model = recovery.Treat
    about = ("character", "target", "harm", "severity")
    title = _("Treat a consequence")

    @property
    def subject(self) -> str:
        patient = game_of(self.reader).character(self.query.get("target", ""))
        if isinstance(patient, Sheet) and (track := tracks_of(patient).get(self.query.get("harm", ""))):
            return f"{patient.name}: {track.consequences.get(self.query.get('severity', ''), '')}"
        return super().subject


class FleeForm(DeedForm):
    model = actions.Flee
    title = submit = _("Flee")
    intro = _("There is no roll. Each consequence taken in this conflict brings a fate token.")


class SmallActionForm(DeedForm):
    model = actions.SmallAction
    names = ("text",)
    title = _("A small action")
    intro = _("Pull a lever, pick something up, shout. The turn is still yours.")
    submit = _("Do it")


class StuntForm(DeedForm):
    model = tokens.UseStunt
    about = ("character", "stunt")
    title = _("Use a stunt")
    submit = _("Spend a token")

    def prepare(self) -> None:
        super().prepare()
        # The URL has the stunt's slug, as its whole text may be too long.
        stunts = {slug(stunt): stunt for stunt in self.character.stunts}
        if (stunt := stunts.get(self.query.get("stunt", ""))) is None:
            raise Missing("stunt")
        self.intro = self.stunt = stunt

    def payload(self) -> Json:
        return super().payload() | {"stunt": self.stunt}


class DetailForm(DeedForm):
    model = tokens.DeclareDetail
    names = ("text", "item")
    title = _("Declare a detail")
    intro = _("For a fate token, something handy turns out to have been true all along.")
    submit = _("Spend a token")

    def prepare(self) -> None:
        super().prepare()
        self.fields["item"].label = _("An item that it puts on the sheet, if any")


class GiveAdvantageForm(CommandForm):
    model = advantages.GiveAdvantage
    about = ("advantage",)
    names = ("story",)
    title = _("Pass an advantage on")
    submit = _("Hand over")

    def prepare(self) -> None:
        self.advantage = pick(game_of(self.reader).advantages, self.query.get("advantage"), "advantage")
        takers = [other for other in self.offered(living(self.reader)) if other.id != self.advantage.holder]
        self.fields = {"to": one_of(_("To whom"), named(takers))} | self.fields

    @property
    def subject(self) -> str:
        return self.advantage.name


class RemoveItemForm(DeedForm):
    model: type[items.PartWith] = items.RemoveItem
    about = ("character", "item")
    names = ("quantity", "story")
    title = submit = _("Strike off")

    def prepare(self) -> None:
        super().prepare()
        self.item = pick(self.character.items, self.query.get("item"), "item")
        self.initial = {"quantity": 1}
        if self.item.quantity == 1:
            self.fields["quantity"].widget = forms.HiddenInput()

    @property
    def subject(self) -> str:
        return counted(self.item.name, self.item.quantity)


class HandOverForm(RemoveItemForm):
    model = items.HandOver
    title = submit = _("Hand over")

    def prepare(self) -> None:
        super().prepare()
        takers = [other for other in self.offered(living(self.reader)) if other.id != self.character.id]
        self.fields = {"to": one_of(_("To whom"), named(takers))} | self.fields


FORMS: dict[str, type[CommandForm]] = {
    "roll": CheckForm,
    "create_advantage": AdvantageForm,
    "buy": BuyForm,
    "attack": AttackForm,
    "move": MoveForm,
    "treat": TreatForm,
    "flee": FleeForm,
    "small_action": SmallActionForm,
    "use_stunt": StuntForm,
    "declare_detail": DetailForm,
    "give_advantage": GiveAdvantageForm,
    "remove_item": RemoveItemForm,
    "hand_over": HandOverForm,
}
