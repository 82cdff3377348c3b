"""What the GM calls for and hands out, and the scene's end."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.core.schema import Json
from rules.fate import advantages, scenes, setting, tokens
from rules.fate.characters import creation, items, recovery
from rules.fate.rolls import checks, spending
from rules.fate.state import Purpose, SceneFields
from sheets.fate.forms.choices import game_of, ladder_field, skill_choices, standing, tracks_of
from sheets.forms.checks import AnswerCheckForm, BaseAmendForm, BaseCheckForm, BaseGrantForm
from sheets.forms.choices import ForSeveralForm, named, one_of, pick, whole_party
from sheets.forms.command import CommandForm, PatchForm
from sheets.forms.readers import readers_of

RULING = ("bonus", "reason")


class WithBonus(CommandForm):
    """Elsewhere, `bonus` is a condition's, to all rolls."""

    def prepare(self) -> None:
        super().prepare()
        self.fields["bonus"].label = _("Modifier")


class CheckForm(WithBonus, BaseCheckForm):
    model, ask_model = checks.Check, checks.AskCheck
    names = ("label", *RULING, "secret_difficulty", "secret", "story")

    def candidates(self) -> list[Any]:
        return standing(self.reader)

    def prepare(self) -> None:
        self.fields["skill"] = one_of(_("Skill"), skill_choices(self.reader))
        self.fields["skill"].widget.attrs["autofocus"] = True  # a text box would raise a phone's keyboard
        self.fields["difficulty"] = ladder_field(_("Difficulty"), 2, "—")
        self.fields["secret"].help_text = _("The players do not learn of the roll, and cannot spend tokens on it.")
        self.initial = {"skill": "perception"}
        self.order_fields(["skill", "difficulty"])
        super().prepare()


class AnswerForm(AnswerCheckForm):
    model = checks.AnswerCheck


class GrantForm(WithBonus, BaseGrantForm):
    model = creation.AddCondition
    names = ("name", "bonus")
    numbers = ("bonus",)


class AmendForm(WithBonus, BaseAmendForm):
    model = spending.AmendRoll
    names = RULING


class CompelForm(CommandForm):
    model = tokens.OfferCompel
    about = ("character",)
    names = ("aspect", "text")
    title = _("Compel an aspect")
    intro = _("The player takes the trouble for a fate token, or declines at no cost.")
    submit = _("Offer the token")

    def prepare(self) -> None:
        wounds = [text for track in tracks_of(self.character).values() for text in track.consequences.values()]
        if aspects := [*self.character.aspects, *wounds]:
            self.fields["aspect"] = one_of(_("Aspect"), [(aspect, aspect) for aspect in aspects])
        else:
            self.fields["aspect"].widget = forms.TextInput()
        self.fields["text"].label = _("How it makes life harder")


class ConditionForm(ForSeveralForm):
    model = creation.AddCondition
    names = ("name", "bonus", "turns", "secret")
    title = _("Give a condition")
    submit = _("Give")

    def prepare(self) -> None:
        super().prepare()
        self.fields["name"].label = _("What it is called")
        self.fields["secret"].help_text = _("It works as usual, but only you see its name.")


class AddItemForm(CommandForm):
    model = items.AddItem
    about = ("character",)
    names = ("name", "quantity", "description")
    title = _("Add an item")
    timeless = True
    submit = _("Add")

    def prepare(self) -> None:
        self.require_own_character()
        self.fields["name"].label = _("Item")


class EditItemForm(PatchForm):
    model = items.EditItem
    about = ("character", "item")
    names = ("name", "quantity", "description")
    title = _("Edit an item")

    def current(self) -> Json:
        self.fields["name"].label = _("Item")
        item: Json = pick(self.character.items, self.query.get("item"), "item").dump()
        return item


class AddAdvantageForm(CommandForm):
    model = advantages.AddAdvantage
    names = ("name",)
    title = _("Give an advantage")
    submit = _("Give")

    def prepare(self) -> None:
        self.fields["name"].label = _("The advantage")
        self.fields["character"] = one_of(_("To whom"), named(self.offered(standing(self.reader))))


class RestForm(ForSeveralForm):
    model = recovery.TakeRest
    names = ("length",)
    title = submit = _("Call a rest")
    intro = _("Either restores stress. A long one also refreshes tokens, and heals what has been treated.")

    def prepare(self) -> None:
        super().prepare()
        self.initial = {"length": "short"}
        treatments = [roll for roll in game_of(self.reader).open_rolls if roll.purpose is Purpose.TREAT]
        if patients := dict.fromkeys(name for roll in treatments for name in roll.target_names or [roll.name]):
            warning = _("A roll waits to treat: %(names)s. A long rest for the patient keeps that roll as it stands.")
            self.fields["length"].help_text = warning % {"names": ", ".join(patients)}


class SceneForm(PatchForm):
    model = scenes.SetScene
    names = ("title", "description", "aspects")
    title = _("Set the scene")
    intro = _("Those who read this room see it until the scene ends. Its aspects are for the story, and give no bonus.")

    def prepare(self) -> None:
        self.fields["description"].help_text = _("Plain text. For styles and pictures, write a post.")
        self.fields["aspects"].help_text = _("One to a line.")
        super().prepare()

    def depends_on(self) -> object:
        return self.reader.game.turn

    def readers(self) -> list[str] | None:
        return readers_of(self.reader.find_room(self.reader.scene))

    def current(self) -> Json:
        here = (scene for scene in game_of(self.reader).scenes if scene.room == self.reader.scene)
        return next(here, SceneFields()).pick(SceneFields)


class EndTurnForm(CommandForm):
    model = scenes.EndTurn
    names = ("story",)
    title = submit = _("End the scene")

    def prepare(self) -> None:
        if len({hero.room for hero in whole_party(self.reader)} | {self.reader.scene}) > 1:
            here = _("Only in “%(room)s”") % {"room": self.reader.find_room(self.reader.scene).name}
            self.fields["reach"] = one_of(_("Where it ends"), [("room", here), ("all", str(_("For everybody")))])
            self.fields["story"].help_text = _("It is read wherever the scene ends.")
            self.order_fields(["reach"])
            self.previews, self.preview_template = True, "fate/forms/end_turn.html"
            self.preview_label = _("Show what ends")
        else:
            self.intro = self.effects()

    def room(self) -> str | None:
        return self.reader.scene if "reach" in self.fields and self["reach"].value() != "all" else None

    def payload(self) -> Json:
        return super().payload() | {"room": self.room()}

    def effects(self) -> str:
        game, room = game_of(self.reader), self.room()
        heroes = {hero.id: hero for hero in game.characters if room in (None, hero.room)}
        effects = {
            _("Waiting rolls are kept as they stand: %(names)s."): [
                roll.name for roll in game.open_rolls if roll.character in heroes
            ],
            _("Unused advantages end: %(names)s."): [
                each.name for each in game.advantages if room in (None, each.room)
            ],
            _("Conditions wear off: %(names)s."): [
                condition.name for each in heroes.values() for condition in each.conditions if condition.turns == 1
            ],
        }
        lines = [text % {"names": ", ".join(dict.fromkeys(names))} for text, names in effects.items() if names]
        lines += (
            [str(_("Unanswered opposed rolls lapse."))] if any(each.defender in heroes for each in game.threats) else []
        )
        return " ".join(lines) or str(
            _("Nothing is left hanging. Stress comes back with a rest, not with a new scene.")
        )


class AddSkillForm(CommandForm):
    model = setting.AddSkill
    names = ("name",)
    title = _("Add a skill")
    timeless = True
    submit = _("Add")

    def prepare(self) -> None:
        self.fields["name"].label = _("What it is called")


class AddTrackForm(CommandForm):
    model = setting.AddTrack
    names = ("name", "max_stress")
    title = _("Add a stress track")
    timeless = True
    intro = _("Every sheet gets it, with consequences of its own, and an attack can be aimed at it.")
    submit = _("Add")

    def prepare(self) -> None:
        self.fields["name"].label = _("What it is called")
        self.fields["treated_with"] = forms.ChoiceField(
            label=self.wording.fields.labels["treated_with"], choices=skill_choices(self.reader), initial="medicine"
        )


FORMS: dict[str, type[CommandForm]] = {
    "check": CheckForm,
    "answer_check": AnswerForm,
    "grant": GrantForm,
    "amend_roll": AmendForm,
    "compel": CompelForm,
    "add_condition": ConditionForm,
    "add_item": AddItemForm,
    "edit_item": EditItemForm,
    "add_advantage": AddAdvantageForm,
    "take_rest": RestForm,
    "set_scene": SceneForm,
    "end_turn": EndTurnForm,
    "add_skill": AddSkillForm,
    "add_track": AddTrackForm,
}
