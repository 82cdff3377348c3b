"""The GM's side of a fight: who is in it, their orders, and the bestiary."""

from functools import cached_property

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaign.models import Entry
from campaign.wording.base import counted
from campaign.wording.svalker import fight as words
from campaign.wording.svalker.terms import REACHES
from rules.limits import MOST_FIGHTERS
from rules.refusals import Missing
from rules.schema import Json
from rules.svalker import grid
from rules.svalker.fight import bestiary, muster, orders
from rules.svalker.fight.beast import Beast, BeastFields
from rules.svalker.fight.view import FighterView
from rules.svalker.item import Kind, Traits
from rules.svalker.view import GmSheet, Sheet
from sheets.forms.choices import characters_field, living, pick
from sheets.forms.command import CommandForm, PatchForm
from sheets.forms.fields import Number, Words
from sheets.forms.schema import field_for
from sheets.svalker.choices import can_shoot, game_of, listed_item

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
        return forms.ChoiceField(label=self.wording.labels["side"], choices=sides, initial=initial, required=False)


class StartFightForm(FightForm):
    model: type[muster.Muster] = muster.StartFight
    title = _("Start a fight")
    intro = _("Everybody stands on one line. At the same place they are in melee; a move covers Speed, usually 1 or 2.")
    submit = _("Fight!")
    template_name = "svalker/muster_form.html"

    def prepare(self) -> None:
        self.sheets = [sheet for sheet in living(self.reader) if isinstance(sheet, GmSheet)]
        self.candidates = [sheet for sheet in self.sheets if not sheet.fighting]
        self.beasts = game_of(self.reader).bestiary
        party = [sheet for sheet in self.candidates if not sheet.npc]
        met = [sheet for sheet in self.candidates if sheet.npc and sheet.hp and sheet.met and not sheet.got_away]
        # Where the party has run into somebody, or else where its first member is.
        scenes = [sheet.square for sheet in party if any(other.square == sheet.square for other in met)]
        scene = next(iter(scenes + [sheet.square for sheet in party]), None)
        for sheet in self.candidates:
            ticked = not self.fighters and sheet.square == scene and sheet in party + met
            self.fields[f"in-{sheet.id}"] = forms.BooleanField(label=sheet.name, initial=ticked, required=False)
            self.add_stance(sheet.id, enemy=sheet.npc)
        for beast in self.beasts:
            self.fields[f"in-{beast.id}"] = Number(
                label=beast.name, min_value=0, max_value=MOST_FIGHTERS, required=False
            )
            self.fields[f"in-{beast.id}"].widget.attrs["placeholder"] = "0"
            self.add_stance(beast.id, enemy=True)
        # Last, so that it is cleaned after the ticks.
        self.fields["apart"] = forms.BooleanField(label=_("Let them fight from different squares"), required=False)

    def clean_apart(self) -> bool:
        chosen = [sheet for sheet in self.sheets if sheet.fighting or self.cleaned_data.get(f"in-{sheet.id}")]
        # An enemy on no square comes to the others.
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
        self.fields[f"position-{key}"] = field_for(muster.Stance, "position", self.wording)
        self.fields[f"position-{key}"].initial = USUAL_DISTANCE if enemy else 0
        self.fields[f"surprised-{key}"] = field_for(muster.Stance, "surprised", self.wording)

    def row(self, thing: Sheet | Beast) -> Json:
        return {"thing": thing} | {name: self[f"{name}-{thing.id}"] for name in ("in", *muster.Stance.model_fields)}

    def character_rows(self) -> list[Json]:
        return [self.row(sheet) for sheet in self.candidates]

    def beast_rows(self) -> list[Json]:
        return [self.row(beast) for beast in self.beasts]

    def payload(self) -> Json:
        data = self.cleaned_data

        def stance(key: str) -> Json:
            return {name: data[f"{name}-{key}"] for name in muster.Stance.model_fields if data[f"{name}-{key}"]}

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
        return reverse("fight", args=[self.reader.campaign.id])


class JoinFightForm(StartFightForm):
    model = muster.JoinFight
    title = _("Add latecomers")
    submit = _("Add")


class PlaceFighterForm(FightForm, PatchForm):
    model = muster.PlaceFighter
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
        ticked, choices = [fighter.character for fighter in owing], [(each.character, each.name) for each in acting]
        self.fields["characters"] = characters_field(self.reader, choices, ticked)
        self.fields["target"] = forms.ChoiceField(
            label=_("Target"),
            choices=[(each.character, each.name) for each in targets],
            required=False,
        )
        reaches = [("", _("By the distance")), ("melee", _("Melee, once the target comes"))]
        self.fields["reach"] = forms.ChoiceField(label=self.wording.labels["reach"], choices=reaches, required=False)
        self.order_fields(["characters", "move", "target"])
        first = targets[0].character if targets else None
        shooters = all(can_shoot(sheet) for sheet in living(self.reader) if sheet.id in ticked)
        self.initial = {"move": "attack" if shooters else "approach", "target": first}


class BeastForm(CommandForm):
    model: type[bestiary.AddToBestiary | bestiary.EditBestiary] = bestiary.AddToBestiary
    names = ("name", "strength", "agility", "instinct", "max_hp", "flee_difficulty", "looks", "gm_notes")
    title = _("Add to the bestiary")

    beast: Beast | None = None

    def prepare(self) -> None:
        own = [
            (str(place), counted(item.name, item.quantity))
            for place, item in enumerate(self.beast.items if self.beast else [])
        ]
        if own:
            self.fields["kept"] = forms.MultipleChoiceField(
                label=_("It has"),
                choices=own,
                initial=list(dict(own)),
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )
        self.fields["claws"] = Words(
            label=_("Add a weapon of its own body"),
            help_text=_("Teeth, say. Without any weapon it is at −1."),
            max_length=100,
            required=False,
        )
        self.fields["reach"] = forms.ChoiceField(label=self.wording.labels["reach"], choices=REACHES, required=False)
        self.add_fields(Traits, ["damage"])
        self.fields["gear"] = forms.MultipleChoiceField(
            label=_("Add from the catalogue"),
            choices=[(item.id, item.name) for item in game_of(self.reader).catalogue],
            widget=forms.CheckboxSelectMultiple,
            required=False,
        )

    def payload(self) -> Json:
        data = self.cleaned_data
        items = [self.beast.items[int(place)].dump() for place in data.get("kept", [])] if self.beast else []
        items += [listed_item(self.reader, key) | {"equipped": True} for key in data["gear"]]
        if data["claws"]:
            traits = {name: data[name] for name in ("reach", "damage") if data[name] not in ("", None)}
            items.append({"name": data["claws"], "kind": Kind.WEAPON, "innate": True, "equipped": True} | traits)
        return super().payload() | {"items": items} | ({"luck": self.beast.luck} if self.beast else {})


class EditBeastForm(BeastForm):
    model = bestiary.EditBestiary
    rewrites = True
    about = ("beast",)
    title = _("Edit the enemy")

    def prepare(self) -> None:
        self.beast = pick(game_of(self.reader).bestiary, self.query.get("beast"), "")
        self.initial = self.beast.pick(BeastFields)
        super().prepare()


FORMS: dict[str, type[CommandForm]] = {
    "start_fight": StartFightForm,
    "join_fight": JoinFightForm,
    "place_fighter": PlaceFighterForm,
    "declare": DeclareForm,
    "add_to_bestiary": BeastForm,
    "edit_bestiary": EditBeastForm,
}
