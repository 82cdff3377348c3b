"""Making characters, and editing their sheets."""

from django import forms
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaign.games.svalker.wording import terms
from campaign.models import Entry
from rules.core.character import Attitude
from rules.core.schema import Json
from rules.svalker.characters import creation, sheet
from rules.svalker.map import grid
from rules.svalker.terms import MAX_POOL, Stat, Status
from sheets.forms.choices import living, player_field
from sheets.forms.command import CommandForm, PatchForm
from sheets.forms.fields import Number
from sheets.svalker.forms.choices import game_of, world_of
from sheets.svalker.forms.coordinates import SquareField

STATS = tuple(stat.value for stat in Stat)


class NewCharacterForm(CommandForm):
    submit = _("Create")
    timeless = True

    def destination(self, entry: Entry) -> str | None:
        if "stay" in self.query:  # opened from the table's getting-started steps, so go back there
            return None
        return reverse("sheet", args=[self.reader.address, entry.reply["created"]])

    def ask_for_a_square(self, hint: StrOrPromise = "") -> None:
        if squares := world_of(self.reader).squares:
            party = [grid.label(other.square) for other in living(self.reader) if other.square and not other.npc]
            label, initial = self.wording.fields.labels["square"], self.query.get("square") or next(iter(party), None)
            self.fields["square"] = SquareField(squares, label=label, help_text=hint, initial=initial, required=False)

    def payload(self) -> Json:
        return super().payload() | ({"square": self.cleaned_data["square"]} if "square" in self.fields else {})

    def offer_free_archetypes(self, blank: str) -> None:
        free = [(name, capfirst(terms.ARCHETYPES[name])) for name in game_of(self.reader).free_archetypes]
        self.fields["archetype"] = forms.ChoiceField(label=_("Archetype"), choices=[("", blank), *free], required=False)


class MakeCharacterForm(NewCharacterForm):
    model = creation.MakeCharacter
    names = ("name", "personality", "archetype")
    title = _("Make your svalker")
    intro = _("The dice give the stats, the best of them in your archetype's. The GM hands out looks and items.")
    tab = "sheet"

    def prepare(self) -> None:
        self.fields["name"].help_text = _("A short one.")
        if game_of(self.reader).free_archetypes:
            self.offer_free_archetypes(str(_("Any free one")))
        else:
            del self.fields["archetype"]


class AddCharacterForm(NewCharacterForm):
    model = creation.AddCharacter
    names = ("name", "archetype", *STATS, "personality", "looks", "gm_notes")
    title = _("Add a svalker")
    intro = _("Leave the stats empty to roll them.")

    def prepare(self) -> None:
        self.offer_free_archetypes(str(_("No archetype")))
        self.fields["player"] = player_field(self.reader)
        self.ask_for_a_square(_("A fogged square opens to the players when a svalker is put on it."))
        self.order_fields(["name", "player", "square"])
        self.initial = dict.fromkeys(STATS)


class AddEnemyForm(NewCharacterForm):
    model = creation.AddCharacter
    names = ("name", "attitude", *STATS, "max_hp", "flee_difficulty", "met", "looks", "gm_notes")
    title = _("Add a GM character")

    def prepare(self) -> None:
        self.ask_for_a_square()
        self.order_fields(["name", "attitude", "square"])
        self.fields["attitude"].initial = self.query.get("attitude", Attitude.ENEMY)

    def payload(self) -> Json:
        return super().payload() | {"npc": True}

    def destination(self, entry: Entry) -> str | None:
        return None if "square" in self.query else super().destination(entry)


class AdjustForm(PatchForm):
    """With `only` in its URL, the form has just that field, as in a cell of the GM's table."""

    model = sheet.Adjust
    about = ("character",)
    title = _("Edit the sheet")
    names = (
        *("name", *STATS, "hp", "max_hp", "fatigue", "actions_left", "luck", "xp", "level", "dying_days"),
        *("status", "archetype", "stage", "disease_strength", "flee_difficulty", "attitude", "met"),
        *("looks", "personality", "history", "gm_notes"),
        *("asleep", "hidden", "fed", "worked", "treatment", "cold_days", "cold_tests"),
    )
    party_only = {"archetype", "dying_days", "treatment", "cold_days", "cold_tests", "fed", "worked", "xp", "level"}
    enemy_only = {"attitude", "max_hp", "flee_difficulty", "met"}

    stage = forms.TypedChoiceField(
        label=_("Disease"), coerce=int, choices=[(stage, capfirst(name)) for stage, name in terms.STAGES.items()]
    )
    disease_strength = Number(label=_("Strength of the disease"), min_value=1, max_value=MAX_POOL, required=False)

    def prepare(self) -> None:
        character = self.character
        unwanted = set(self.party_only if character.npc else self.enemy_only)
        if character.status is not Status.DYING:
            unwanted.add("dying_days")
        if only := self.query.get("only"):
            unwanted |= set(self.names) - set(only.split(","))
        self.fields = {name: field for name, field in self.fields.items() if name not in unwanted}
        for name, field in self.fields.items():
            field.required |= name in (*STATS, "name", "hp", "fatigue", "actions_left", "luck", "xp", "level")
        if character.disease:
            self.initial = {"stage": character.disease.stage, "disease_strength": character.disease.strength}
        super().prepare()

    def current(self) -> Json:
        values: Json = self.character.model_dump(mode="json", include={*self.fields, "disease"})
        return values

    def clean_disease_strength(self) -> int | None:
        """A strength needs a stage, except that the old strength may stay in its box when a disease is cured."""
        strength: int | None = self.cleaned_data["disease_strength"]
        if self.cleaned_data.get("stage") == 0 and strength not in (None, self.initial.get("disease_strength")):
            raise forms.ValidationError(_("Choose a stage for the disease, or clear its strength."))
        return strength

    def edited(self) -> Json:
        if (stage := self.cleaned_data.get("stage")) is None:
            return super().edited()
        disease = {"stage": stage, "strength": self.cleaned_data.get("disease_strength") or 1} if stage else None
        return super().edited() | {"disease": disease}


class DescribeForm(PatchForm):
    model = sheet.Describe
    about = ("character",)
    names = ("personality", "history")
    title = _("Personality and history")

    def prepare(self) -> None:
        self.require_own_character()
        self.fields["history"].widget.attrs["rows"] = 8
        super().prepare()

    def current(self) -> Json:
        return {name: getattr(self.character, name) for name in self.names}


FORMS: dict[str, type[CommandForm]] = {
    "make_character": MakeCharacterForm,
    "add_character": AddCharacterForm,
    "add_enemy": AddEnemyForm,
    "adjust": AdjustForm,
    "describe": DescribeForm,
}
