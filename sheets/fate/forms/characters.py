"""Building characters and mobs, and editing their sheets."""

from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaign.games.fate.wording import terms
from campaign.games.fate.wording.events import sheet_label
from campaign.models import Entry
from rules.core.character import Attitude
from rules.core.schema import Json
from rules.fate import setting
from rules.fate.characters import creation, sheet, skills
from rules.fate.characters.character import MENTAL, PHYSICAL, Severity
from rules.fate.view import TrackView
from sheets.fate.forms.choices import game_of, ladder_field, mob_names, skill_choices, slug, tracks_of
from sheets.forms.choices import pick, player_field
from sheets.forms.command import CommandForm, PatchForm
from sheets.forms.fields import Lines, Number, Words

WORDS = ("name", "aspects", "stunts", "looks", "history")
PROSE = ("looks", "history", "gm_notes")
SHEET_HAS_CHANGED = _("The sheet has changed since you opened this. Look it over, and press again.")


class SheetForm(CommandForm):
    """Has a flat field for each nested value of a sheet, and nests them again for the command."""

    template_name = "fate/forms/sheet.html"
    timeless = True

    def __init__(self, *args: Any) -> None:
        self.paths: dict[str, tuple[str, ...]] = {}
        super().__init__(*args)

    def add(self, name: str, field: forms.Field, *path: str) -> None:
        self.fields[name], self.paths[name] = field, path

    def add_skills(self, rated: dict[str, int]) -> None:
        for skill, name in dict([*skill_choices(self.reader), *((s, terms.skill(s)) for s in rated)]).items():
            self.add(f"skill_{slug(skill)}", ladder_field(name, rated.get(skill), "—"), "skills", skill)

    def add_stress_points(self, name: str, points: int = 2, *, free: bool = False) -> None:
        options: Json = {"label": sheet_label(f"max_stress:{name}"), "initial": points}
        field = forms.TypedChoiceField(choices=[(n, n) for n in sheet.PARTY_STRESS], coerce=int, **options)
        self.add(
            f"max_stress_{slug(name)}",
            Number(min_value=0, max_value=20, **options) if free else field,
            *place_of(name),
            "max_stress",
        )

    def nested(self, values: Json) -> Json:
        whole: Json = {}
        for name, value in values.items():
            *outer, last = self.paths.get(name, (name,))
            part = whole
            for key in outer:
                part = part.setdefault(key, {})
            part[last] = value
        return whole

    def heading_of(self, name: str) -> str:
        match self.paths.get(name, ()):
            case ("skills", skill):
                return str(_("Magic") if skill in skills.MAGIC else _("Skills"))
            case ():
                return ""
            case _:
                return str(_("Stress"))

    def parts(self) -> list[tuple[str, list[forms.BoundField]]]:
        """The fields under their headings, with the long texts last."""
        groups: dict[str, list[forms.BoundField]] = {"": [], str(_("Skills")): []}
        for field in sorted(self.visible_fields(), key=lambda field: field.name in PROSE):
            heading = str(_("Who this is")) if field.name in PROSE else self.heading_of(field.name)
            groups.setdefault(heading, []).append(field)
        return [(heading, fields) for heading, fields in groups.items() if fields]

    def payload(self) -> Json:
        nested = {name: self.cleaned_data[name] for name in self.paths if self.cleaned_data[name] is not None}
        return self.nested(super().payload() | nested)


def place_of(track: str) -> tuple[str, ...]:
    return (track,) if track in (PHYSICAL, MENTAL) else ("tracks", track)


class NewCharacterForm(SheetForm):
    submit = _("Create")
    free_stress = False

    gear = Lines(label=_("Items"), help_text=_("One to a line."), widget=forms.Textarea({"rows": 2}), required=False)

    def prepare(self) -> None:
        self.add_skills({})
        for track in (PHYSICAL, MENTAL):
            self.add_stress_points(track, free=self.free_stress)

    def payload(self) -> Json:
        return super().payload() | {"items": [{"name": name} for name in self.cleaned_data["gear"]]}

    def destination(self, entry: Entry) -> str | None:
        if "stay" in self.query:  # opened from the table's getting-started steps, so go back there
            return None
        return reverse("sheet", args=[self.reader.address, entry.reply["created"]])


class MakeCharacterForm(NewCharacterForm):
    model = creation.MakeCharacter
    names = (*WORDS, "refresh")
    title = _("Make your character")
    intro = _("Only the name is needed now. You can change anything until the GM accepts the sheet.")
    tab = "sheet"


class AddCharacterForm(NewCharacterForm):
    model = creation.AddCharacter
    names = (*WORDS, "refresh", "gm_notes")
    title = _("Add a character")

    def prepare(self) -> None:
        super().prepare()
        self.fields["player"] = player_field(self.reader)
        self.order_fields(["name", "player"])


class AddEnemyForm(NewCharacterForm):
    model = creation.AddCharacter
    names = ("name", "attitude", "mob", "met", "aspects", "stunts", "looks", "gm_notes")
    title = _("Add a GM character")
    free_stress = True

    def prepare(self) -> None:
        super().prepare()
        self.fields["attitude"].initial = self.query.get("attitude", Attitude.ENEMY)

    def payload(self) -> Json:
        return super().payload() | {"npc": True}


class EditSheetForm(PatchForm, SheetForm):
    about = ("character",)
    title = _("Edit the sheet")

    def finish(self) -> None:
        if only := self.query.get("only"):
            self.fields = {name: field for name, field in self.fields.items() if name in only.split(",")}
        for name in {"name", "tokens", "refresh"} & self.fields.keys():
            self.fields[name].required = True
        PatchForm.prepare(self)

    def current(self) -> Json:
        plain: Json = self.character.model_dump(mode="json", include=self.fields.keys() - self.paths.keys())
        return plain | {name: self.fields[name].initial for name in self.paths if name in self.fields}

    def edited(self) -> Json:
        return super().edited() | {name: self.cleaned_data[name] for name in self.paths if name in self.fields}

    def payload(self) -> Json:
        return self.nested(PatchForm.payload(self))


class ReviseForm(EditSheetForm):
    model = sheet.Revise
    names = (*WORDS, "refresh")

    def prepare(self) -> None:
        self.require_own_character()
        if self.character.accepted:
            self.intro = _("The GM has accepted this sheet, so its numbers are the GM's to change.")
            del self.fields["refresh"]
        else:
            self.add_skills(self.character.skills)
            for track in (PHYSICAL, MENTAL):
                self.add_stress_points(track, getattr(self.character, track).max_stress)
        self.finish()


class AdjustForm(EditSheetForm):
    """With `only` in its URL, the form has just those fields, as in a cell of the GM's table."""

    model = sheet.Adjust
    names = ("name", "tokens", "refresh", "status", "attitude", "mob", "met", "accepted", *WORDS[1:], "gm_notes")
    moved_on = SHEET_HAS_CHANGED

    def prepare(self) -> None:
        for name in ("accepted",) if self.character.npc else ("attitude", "mob", "met"):
            del self.fields[name]
        self.add_skills(self.character.skills)
        for name, track in tracks_of(self.character).items():
            self.add_track(name, track)
        self.finish()

    def depends_on(self) -> object:
        """If the sheet's numbers change while the form is open, the GM must see them before accepting it."""
        sheet = self.character
        if "accepted" not in self.fields or sheet.accepted:
            return None
        return [sheet.skills, sheet.refresh, [track.max_stress for track in tracks_of(sheet).values()]]

    def add_track(self, name: str, track: TrackView) -> None:
        key, place = slug(name), place_of(name)
        label = _("Stress left (%(track)s)") % {"track": terms.track(name)}
        left = Number(label=label, initial=track.stress, min_value=0, max_value=20)
        self.add(f"stress_{key}", left, *place, "stress")
        self.add_stress_points(name, track.max_stress, free=self.character.npc or len(place) > 1)
        for slot in [] if self.character.mob else Severity:
            options: Json = {"label": sheet_label(f"{slot}:{name}"), "initial": track.consequences.get(slot)}
            text = Words(max_length=300, empty_value=None, required=False, **options)
            self.add(f"{slot}_{key}", text, *place, "consequences", slot)
            if slot in track.consequences and slot is not Severity.EXTREME:
                options = {"label": sheet_label(f"rests_{slot}:{name}"), "initial": track.recovery.get(slot)}
                rests = Number(min_value=1, max_value=99, required=False, **options)
                rests.help_text = _(
                    "Leave empty while it is not treated. "
                    "New words make a new consequence, and empty this unless you change it too."
                )
                self.add(f"rests_{slot}_{key}", rests, *place, "recovery", slot)


class AcceptForm(CommandForm):
    """Shows the sheet, so that what is accepted is what was seen."""

    model = creation.AcceptCharacter
    about = ("character",)
    title = submit = _("Accept the sheet")
    intro = _("From then on, only you can change its numbers.")
    template_name = "fate/forms/accept.html"
    moved_on = SHEET_HAS_CHANGED

    def rows(self) -> list[tuple[str, str]]:
        return [(label, str(value)) for label, value in self.wording.sheet(self.character) if value not in ("", None)]

    def depends_on(self) -> object:
        return self.rows()


class AddMobForm(SheetForm):
    model: type[setting.DescribeMob] = setting.AddMob
    names = ("name", "physical_stress", "mental_stress", "aspects", "looks")
    title = _("Add a kind of mob")

    def prepare(self) -> None:
        self.add_skills({})


class EditMobForm(AddMobForm):
    model = setting.EditMob
    edits = True
    about = ("mob",)
    title = _("Edit a kind of mob")

    def prepare(self) -> None:
        mob = pick(game_of(self.reader).mobs, self.query.get("mob"), "mob")
        self.initial = mob.dump()
        self.add_skills(mob.skills)

    @property
    def subject(self) -> str:
        return mob_names(self.reader)[self.query["mob"]]


FORMS: dict[str, type[CommandForm]] = {
    "make_character": MakeCharacterForm,
    "add_character": AddCharacterForm,
    "add_enemy": AddEnemyForm,
    "revise": ReviseForm,
    "adjust": AdjustForm,
    "accept_character": AcceptForm,
    "add_mob": AddMobForm,
    "edit_mob": EditMobForm,
}
