"""Laying out a conflict: its zones, the links between them, and who stands where."""

from itertools import combinations
from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaign.models import Entry
from campaign.read import Reader
from campaign.wording.fate import terms
from rules.fate import muster
from rules.fate.zones import MOST_ZONES, Link
from rules.limits import MOST_FIGHTERS
from rules.schema import Json
from sheets.fate.choices import conflict_of, game_of, ladder_field, sides_of, skill_choices, slug, standing
from sheets.forms.command import CommandForm
from sheets.forms.fields import Number

NO_ROLL = "-"


def side_field(reader: Reader, initial: str) -> forms.Field:
    sides = dict.fromkeys([*terms.SIDES, *sides_of(reader).values()])
    return forms.ChoiceField(label=_("Side"), choices=[(side, terms.side(side)) for side in sides], initial=initial)


class LayoutForm(CommandForm):
    """Its rows depend on the zones that are typed, so it is drawn again when they change."""

    template_name = "fate/layout_form.html"
    page_template = "fate/layout.html"
    tab = "conflict"

    def __init__(self, *args: Any) -> None:
        self.zones: list[str] = []
        self.pairs: list[tuple[str, str, str]] = []  # each with the prefix of its fields
        self.entrants: list[tuple[Any, str]] = []  # a character or a kind of mob, and which of the two
        super().__init__(*args)
        if "preview" in self.data:
            # Only a redrawing: what is typed stays, new rows get their defaults, and nothing is at fault yet.
            typed = {name: self[name].data for name, field in self.fields.items() if self.was_drawn(name, field)}
            self.is_bound, self.initial = False, {**self.initial, **typed}

    def was_drawn(self, name: str, field: forms.Field) -> bool:
        return name in self.data or isinstance(field, forms.BooleanField)

    def add_links(self, zones: list[str], links: list[Link]) -> None:
        self.initial = {"zones": zones}
        typed = self.fields["zones"].to_python(self.data["zones"]) if "zones" in self.data else zones
        self.zones = list({slug(zone): zone for zone in typed or []}.values())[:MOST_ZONES]
        known = {(link.start, link.to): link for link in links}
        ways = [("", _("No way")), (NO_ROLL, _("Without a roll")), *skill_choices(self.reader)]
        there_and_back = [ends for pair in combinations(self.zones, 2) for ends in (pair, pair[::-1])]
        for start, to in there_and_back:
            link, prefix = known.get((start, to)), f"{slug(start)}-{slug(to)}"
            way = link and link.move
            # A zone that has just been typed can be walked to, or nobody could ever leave it.
            usual = None if {start, to} <= set(zones) else NO_ROLL
            chosen = (way.skill or NO_ROLL) if way else usual
            self.pairs.append((start, to, prefix))
            self.fields |= {
                f"{prefix}-skill": forms.ChoiceField(
                    label=_("Getting there"),
                    choices=ways,
                    initial=chosen,
                    required=False,
                ),
                f"{prefix}-difficulty": ladder_field(_("Difficulty"), way.difficulty if way and way.skill else 1),
                f"{prefix}-shoot": forms.BooleanField(
                    label=_("Can shoot"), initial=link and link.shoot, required=False
                ),
            }
            self.fields[f"{prefix}-difficulty"].required = False

    def add_entrants(self, *, party: bool) -> None:
        characters = [character for character in standing(self.reader) if not character.fighting]
        self.entrants = [(each, "character") for each in characters] + [(m, "mob") for m in game_of(self.reader).mobs]
        zones = [(slug(zone), zone) for zone in self.zones]
        for number, (thing, kind) in enumerate(self.entrants, 1):
            ours = kind == "character" and not thing.npc
            count = Number(label=thing.name, min_value=0, max_value=MOST_FIGHTERS, required=False)
            count.widget.attrs["placeholder"] = "0"
            ticked = forms.BooleanField(label=thing.name, initial=party and ours, required=False)
            self.fields |= {
                f"{thing.id}-in": count if kind == "mob" else ticked,
                f"{thing.id}-zone": forms.CharField(
                    label=_("Zone"), widget=forms.Select(choices=zones), required=False
                ),
                f"{thing.id}-side": side_field(self.reader, "party" if ours else "enemies"),
                f"{thing.id}-order": Number(label=_("Order"), initial=number, required=False),
            }
            self.fields[f"{thing.id}-side"].required = False

    def link_rows(self) -> list[Json]:
        parts = ("skill", "difficulty", "shoot")
        return [
            {"start": start, "to": to, "fields": [self[f"{prefix}-{part}"] for part in parts]}
            for start, to, prefix in self.pairs
        ]

    def entrant_rows(self) -> list[Json]:
        parts = ("zone", "side", "order")
        return [
            {
                "thing": thing,
                "kind": kind,
                "in": self[f"{thing.id}-in"],
                "fields": [self[f"{thing.id}-{p}"] for p in parts],
            }
            for thing, kind in self.entrants
        ]

    def links(self) -> list[Json]:
        links = []
        for start, to, prefix in self.pairs:
            skill, difficulty, shoot = (self.cleaned_data[f"{prefix}-{p}"] for p in ("skill", "difficulty", "shoot"))
            move = None if not skill else {} if skill == NO_ROLL else {"skill": skill, "difficulty": difficulty or 0}
            if shoot or skill:
                links.append({"from": start, "to": to, "shoot": shoot, "move": move})
        return links

    def fighters(self) -> list[Json]:
        zones, entrants = {slug(zone): zone for zone in self.zones}, []
        for thing, kind in self.entrants:
            count, zone, side, order = (self.cleaned_data[f"{thing.id}-{p}"] for p in ("in", "zone", "side", "order"))
            if count:
                entrant = {kind: thing.id, "count": int(count), "zone": zones.get(zone), "side": side or None}
                entrants.append((MOST_FIGHTERS if order is None else order, entrant))
        if not entrants:
            raise forms.ValidationError(_("Tick at least one character."))
        return [entrant for _order, entrant in sorted(entrants, key=lambda pair: pair[0])]

    def destination(self, entry: Entry) -> str:
        return reverse("conflict", args=[self.reader.campaign.id])


class StartConflictForm(LayoutForm):
    model = muster.StartConflict
    names = ("zones", "story")
    title = submit = _("Start a conflict")

    def prepare(self) -> None:
        self.add_links([str(_("Here"))], [])
        self.add_entrants(party=True)

    def payload(self) -> Json:
        return super().payload() | {"links": self.links(), "fighters": self.fighters()}


class SetZonesForm(LayoutForm):
    model = muster.SetZones
    names = ("zones", "story")
    title = _("Redraw the zones")

    def prepare(self) -> None:
        conflict = conflict_of(self.reader)
        self.add_links(conflict.zones, conflict.links)

    def payload(self) -> Json:
        return super().payload() | {"links": self.links()}


class JoinConflictForm(LayoutForm):
    model = muster.JoinConflict
    names = ("story",)
    title = submit = _("Add latecomers")

    def prepare(self) -> None:
        self.zones = conflict_of(self.reader).zones
        self.add_entrants(party=False)

    def payload(self) -> Json:
        return super().payload() | {"fighters": self.fighters()}


class PlaceFighterForm(CommandForm):
    model = muster.PlaceFighter
    about = ("character",)
    title = _("Zone and side")
    tab = "conflict"

    def prepare(self) -> None:
        conflict = conflict_of(self.reader)
        fighter = next(
            (each for each in conflict.fighters if each.character == self.character.id), conflict.fighters[0]
        )
        zones = [(zone, zone) for zone in conflict.zones]
        self.fields["zone"] = forms.ChoiceField(label=_("Zone"), choices=zones, initial=fighter.zone)
        self.fields["side"] = side_field(self.reader, fighter.side)


FORMS: dict[str, type[CommandForm]] = {
    "start_conflict": StartConflictForm,
    "set_zones": SetZonesForm,
    "join_conflict": JoinConflictForm,
    "place_fighter": PlaceFighterForm,
}
