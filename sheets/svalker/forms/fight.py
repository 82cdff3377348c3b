"""The GM's side of a fight: who is in it, and their orders."""

from functools import cached_property

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaign.games.svalker.wording import fight as words
from campaign.models import Entry
from rules.core.character import Attitude
from rules.core.limits import MOST_FIGHTERS
from rules.core.refusals import Missing
from rules.core.schema import Json
from rules.svalker.fight import orders, setup
from rules.svalker.fight.beast import Beast
from rules.svalker.fight.line import Move
from rules.svalker.fight.view import FighterView
from rules.svalker.map import grid
from rules.svalker.view import GmSheet, Sheet
from sheets.forms.choices import characters_field, is_known_enemy, living, named, with_names
from sheets.forms.command import CommandForm, PatchForm
from sheets.forms.fields import Number
from sheets.forms.schema import field_for
from sheets.svalker.forms.choices import can_shoot, game_of

USUAL_DISTANCE = 2


class FightForm(CommandForm):
    tab = "fight"

    @cached_property
    def fighters(self) -> list[FighterView]:
        fight = game_of(self.reader).fight
        return fight.fighters if fight else []

    def side_field(self, initial: str) -> forms.Field:
        sides = words.SIDES | {
            fighter.side: fighter.side for fighter in self.fighters if fighter.side not in words.SIDES
        }
        return forms.ChoiceField(
            label=self.wording.fields.labels["side"], choices=sides, initial=initial, required=False
        )


class StartFightForm(FightForm):
    model: type[setup.AddFighters] = setup.StartFight
    title = _("Start a fight")
    intro = _("Everybody stands on one line. At the same place they are in melee; a move covers Speed, usually 1 or 2.")
    submit = _("Fight!")
    template_name = "svalker/forms/fight.html"
    looks_ahead = True
    ask_for_all = _("Show the GM's other characters")

    def prepare(self) -> None:
        self.sheets = [sheet for sheet in living(self.reader) if isinstance(sheet, GmSheet)]
        self.beasts = game_of(self.reader).bestiary
        free = [sheet for sheet in self.sheets if not sheet.fighting]
        party = [sheet for sheet in self.sheets if not sheet.npc]
        squares = {None, *(sheet.square for sheet in party)}
        enemies = [each for each in free if is_known_enemy(each) and each.hp and not each.got_away]
        likely = {sheet.id for sheet in party} | {sheet.id for sheet in enemies if sheet.square in squares}
        self.candidates = self.offered(free, lambda sheet: sheet.id in likely)

        # Preselect those on the square where the party has met an enemy, or else on its first member's square.
        scenes = [sheet.square for sheet in party if any(other.square == sheet.square for other in enemies)]
        scene = next(iter(scenes + [sheet.square for sheet in party]), None)
        for sheet in self.candidates:
            ticked = not self.fighters and sheet.square == scene and sheet.id in likely
            self.fields[f"in-{sheet.id}"] = forms.BooleanField(label=sheet.listed_as, initial=ticked, required=False)
            self.add_stance(sheet.id, enemy=sheet.npc and sheet.attitude is not Attitude.FRIEND)
        for beast, name in with_names(self.beasts):
            self.fields[f"in-{beast.id}"] = Number(label=name, min_value=0, max_value=MOST_FIGHTERS, required=False)
            self.fields[f"in-{beast.id}"].widget.attrs["placeholder"] = "0"
            self.add_stance(beast.id, enemy=True)
        # Last, so that it is cleaned after the ticks.
        self.fields["apart"] = forms.BooleanField(label=_("Let them fight from different squares"), required=False)

    def clean_apart(self) -> bool:
        chosen = [sheet for sheet in self.sheets if sheet.fighting or self.cleaned_data.get(f"in-{sheet.id}")]
        # An enemy with no square joins the others, so it does not count as apart.
        placed = [
            (sheet.name, sheet.square and grid.label(sheet.square)) for sheet in chosen if sheet.square or not sheet.npc
        ]
        agreed: bool = self.cleaned_data["apart"]
        if len({square for _name, square in placed}) > 1 and not agreed:
            message = _("They are not on one square (%(where)s). A fight moves nobody, and loot falls where each is.")
            raise forms.ValidationError(message, params={"where": words.whereabouts(placed)})
        return agreed

    def add_stance(self, key: str, *, enemy: bool) -> None:
        self.fields[f"side-{key}"] = self.side_field("enemies" if enemy else "party")
        self.fields[f"position-{key}"] = field_for(setup.Stance, "position", self.wording)
        self.fields[f"position-{key}"].initial = USUAL_DISTANCE if enemy else 0
        self.fields[f"surprised-{key}"] = field_for(setup.Stance, "surprised", self.wording)

    def row(self, thing: Sheet | Beast) -> Json:
        return {"thing": thing} | {name: self[f"{name}-{thing.id}"] for name in ("in", *setup.Stance.model_fields)}

    def character_rows(self) -> list[Json]:
        return [self.row(sheet) for sheet in self.candidates]

    def beast_rows(self) -> list[Json]:
        return [self.row(beast) for beast in self.beasts]

    def payload(self) -> Json:
        data = self.cleaned_data

        def stance(key: str) -> Json:
            return {name: data[f"{name}-{key}"] for name in setup.Stance.model_fields if data[f"{name}-{key}"]}

        return {
            "fighters": [
                {"character": sheet.id} | stance(sheet.id) for sheet in self.candidates if data[f"in-{sheet.id}"]
            ],
            "enemies": [
                {"beast": beast.id, "count": count} | stance(beast.id)
                for beast in self.beasts
                if (count := data[f"in-{beast.id}"])
            ],
        }

    def destination(self, entry: Entry) -> str:
        return reverse("fight", args=[self.reader.address])


class JoinFightForm(StartFightForm):
    model = setup.JoinFight
    title = _("Add latecomers")
    submit = _("Add")
    looks_ahead = False


class PlaceFighterForm(FightForm, PatchForm):
    model = setup.PlaceFighter
    about = ("character",)
    names = ("position", "side", "surprised")
    title = _("Move on the line")

    def prepare(self) -> None:
        self.fields["side"] = self.side_field("")
        self.fields["side"].required = self.fields["position"].required = True
        super().prepare()

    def current(self) -> Json:
        for fighter in self.fighters:
            if fighter.character == self.character.id:
                return fighter.model_dump(include=set(self.names))
        raise Missing("character")


class DeclareForm(FightForm):
    model = orders.Declare
    names = ("move", "reach")
    title = _("Orders for several")
    submit = _("Declare")
    previews = True
    gm_only = True

    def prepare(self) -> None:
        enemies = {sheet.id for sheet in living(self.reader) if sheet.npc}
        acting = [fighter for fighter in self.fighters if fighter.acts]
        owing = [fighter for fighter in acting if fighter.character in enemies and not fighter.declared]
        sides = {fighter.side for fighter in owing}
        targets = sorted((each for each in self.fighters if each.hurt != "down"), key=lambda each: each.side in sides)
        names = dict(named(self.reader.game.characters))
        ticked = [fighter.character for fighter in owing]
        choices = [(each.character, names[each.character]) for each in acting]
        self.fields["characters"] = characters_field(self.reader, choices, ticked)
        self.fields["target"] = forms.ChoiceField(
            label=_("Target"),
            choices=[(each.character, names[each.character]) for each in targets],
            required=False,
        )
        reaches = [("", _("By the distance")), ("melee", _("Melee, once the target comes"))]
        self.fields["reach"] = forms.ChoiceField(
            label=self.wording.fields.labels["reach"], choices=reaches, required=False
        )
        self.order_fields(["characters", "move", "target"])
        first = targets[0].character if targets else None
        shooters = all(can_shoot(sheet) for sheet in living(self.reader) if sheet.id in ticked)
        self.initial = {"move": "attack" if shooters else "approach", "target": first}

    def clean_reach(self) -> str:
        reach: str = self.cleaned_data["reach"]
        if reach and (move := self.cleaned_data.get("move")) and not Move(move).is_aimed:
            raise forms.ValidationError(_("Only an attack has a reach."))
        return reach


FORMS: dict[str, type[CommandForm]] = {
    "start_fight": StartFightForm,
    "join_fight": JoinFightForm,
    "place_fighter": PlaceFighterForm,
    "declare": DeclareForm,
}
