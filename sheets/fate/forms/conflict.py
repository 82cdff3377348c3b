"""Laying out a conflict: its zones, the links between them, and who stands where."""

from copy import copy
from functools import cached_property
from itertools import combinations
from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaign.engine.reader import Reader
from campaign.games.fate.wording import terms
from campaign.models import Entry
from rules.core.limits import MOST_FIGHTERS
from rules.core.schema import Json
from rules.fate.conflict import layout, setup
from rules.fate.conflict.zones import MOST_ZONES, Link
from sheets.fate.forms.choices import (
    conflict_of,
    game_of,
    ladder_field,
    mob_names,
    sides_of,
    skill_choices,
    slug,
    standing,
)
from sheets.forms.choices import named
from sheets.forms.command import CommandForm
from sheets.forms.fields import Number, Words, tidy

NO_ROLL = "-"
SPARE_ZONES = 2  # how many empty boxes are shown; the rest are collapsed
LINK_PARTS = ("skill", "difficulty", "shoot")


def side_field(reader: Reader, initial: str) -> forms.Field:
    sides = dict.fromkeys([*terms.SIDES, *sides_of(reader).values()])
    return forms.ChoiceField(label=_("Side"), choices=[(side, terms.side(side)) for side in sides], initial=initial)


class LayoutForm(CommandForm):
    """The rows depend on the zone names typed, so the form is redrawn when those change.

    Each zone has an input box with a fixed key. Links and fighters refer to the key, so they survive a renaming.
    """

    template_name = "fate/forms/layout.html"
    page_template = "fate/layout.html"
    tab = "conflict"

    def __init__(self, *args: Any) -> None:
        self.boxes: list[str] = []  # the keys of the zones' input boxes
        self.saved: dict[str, str] = {}  # the saved zone names, by key
        self.zones: dict[str, str] = {}  # the names as they are typed, by key
        self.pairs: list[tuple[str, str]] = []  # the (from, to) keys of each link row
        self.emptied: list[str] = []  # the keys of removed zones that somebody stands in
        self.entrants: list[tuple[Any, str]] = []  # (character, "character") or (kind of mob, "mob")
        super().__init__(*args)
        if "preview" in self.data:
            # Only a redraw: unbind the form, keeping what is typed, so that new rows get defaults and no errors.
            typed = {name: self[name].data for name, field in self.fields.items() if self.was_drawn(name, field)}
            self.is_bound, self.initial = False, {**self.initial, **typed}

    def was_drawn(self, name: str, field: forms.Field) -> bool:
        return name in self.data or isinstance(field, forms.BooleanField)

    def add_zones(self, saved: list[str], first: str = "") -> None:
        self.saved = {slug(zone): zone for zone in saved}
        spare = {f"new{number}": first if number == 1 else "" for number in range(1, MOST_ZONES - len(saved) + 1)}
        for number, (key, name) in enumerate((self.saved | spare).items(), 1):
            label = _("Zone %(number)s") % {"number": number}
            self.boxes.append(key)
            self.fields[f"zone-{key}"] = Words(label=label, initial=name, max_length=100, required=False)
            self.fields[f"place-{key}"] = Number(label=_("Place in the list"), initial=number, required=False)
            if typed := tidy(self.data.get(f"zone-{key}", name)):
                self.zones[key] = typed

    def add_links(self, links: list[Link]) -> None:
        known = {(slug(link.start), slug(link.to)): link for link in links}
        ways = [("", _("No way")), (NO_ROLL, _("Without a roll")), *skill_choices(self.reader)]
        for start, to in (ends for pair in combinations(self.boxes, 2) for ends in (pair, pair[::-1])):
            link, prefix = known.get((start, to)), f"{start}-{to}"
            drawn = f"{prefix}-skill" in self.data
            # A box is briefly empty while its name is retyped, and its links must survive that.
            if not (drawn or {start, to} <= self.zones.keys()):
                continue
            way = link and link.move
            # Links to and from a new zone default to walkable, or nobody could ever leave it.
            usual = "" if {start, to} <= self.saved.keys() else NO_ROLL
            chosen = (way.skill or NO_ROLL) if way else usual
            self.pairs.append((start, to))
            self.fields |= {
                f"{prefix}-skill": forms.ChoiceField(
                    label=_("Getting there"), choices=ways, initial=chosen, required=False
                ),
                f"{prefix}-difficulty": ladder_field(_("Difficulty"), way.difficulty if way and way.skill else 1),
                f"{prefix}-shoot": forms.BooleanField(
                    label=_("Can shoot"), initial=link and link.shoot, required=False
                ),
            }
            self.fields[f"{prefix}-difficulty"].required = False
            if self.is_bound and not drawn:
                # The form was sent before this row could be drawn.
                self.data = copy(self.data)
                self.data[f"{prefix}-skill"] = chosen

    def add_zone_choice(self, name: str, label: Any, *, ask: bool = False) -> None:
        """If the chosen zone is gone, asks for another instead of silently selecting the first."""
        chosen, choices = self.data.get(name, ""), list(self.zones.items())
        if chosen not in self.zones and (chosen or ask):
            choices.insert(0, (chosen, str(_("Choose a zone"))))
        self.fields[name] = forms.CharField(label=label, widget=forms.Select(choices=choices), required=False)

    def add_entrants(self, *, party: bool) -> None:
        characters = [character for character in standing(self.reader) if not character.fighting]
        self.entrants = [(each, "character") for each in characters] + [(m, "mob") for m in game_of(self.reader).mobs]
        names = dict(named(characters)) | mob_names(self.reader)
        for number, (thing, kind) in enumerate(self.entrants, 1):
            ours, name = kind == "character" and not thing.npc, names[thing.id]
            count = Number(label=name, min_value=0, max_value=MOST_FIGHTERS, required=False)
            count.widget.attrs["placeholder"] = "0"
            ticked = forms.BooleanField(label=name, initial=party and ours, required=False)
            self.fields |= {
                f"{thing.id}-in": count if kind == "mob" else ticked,
                f"{thing.id}-side": side_field(self.reader, "party" if ours else "enemies"),
                f"{thing.id}-order": Number(label=_("Order"), initial=number, required=False),
            }
            self.fields[f"{thing.id}-side"].required = False
            self.add_zone_choice(f"{thing.id}-zone", _("Zone"))

    def zone_rows(self) -> tuple[list[Json], list[Json]]:
        """The visible rows, and the collapsed ones."""
        rows = [{"name": self[f"zone-{key}"], "place": self[f"place-{key}"]} for key in self.boxes]
        used = [number for number, key in enumerate(self.boxes, 1) if key in self.zones | self.saved]
        in_sight = max(used, default=0) + SPARE_ZONES
        return rows[:in_sight], rows[in_sight:]

    def link_rows(self) -> list[Json]:
        return [
            {
                "start": self.zones.get(start),
                "to": self.zones.get(to),
                "fields": [self[f"{start}-{to}-{part}"] for part in LINK_PARTS],
            }
            for start, to in self.pairs
        ]

    def move_fields(self) -> list[forms.BoundField]:
        return [self[f"move-{key}"] for key in self.emptied]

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

    def layout(self) -> Json:
        if not self.zones:
            raise forms.ValidationError(_("Name at least one zone."))
        places = {key: self.cleaned_data[f"place-{key}"] for key in self.zones}
        in_order = sorted(places, key=lambda key: (places[key] is None, places[key]))
        return {"zones": [self.zones[key] for key in in_order], "links": self.links()}

    def links(self) -> list[Json]:
        links = []
        for start, to in self.pairs:
            skill, difficulty, shoot = (self.cleaned_data[f"{start}-{to}-{part}"] for part in LINK_PARTS)
            move = None if not skill else {} if skill == NO_ROLL else {"skill": skill, "difficulty": difficulty or 0}
            if (shoot or skill) and {start, to} <= self.zones.keys():
                links.append({"from": self.zones[start], "to": self.zones[to], "shoot": shoot, "move": move})
        return links

    def fighters(self) -> list[Json]:
        entrants = []
        for thing, kind in self.entrants:
            count, zone, side, order = (self.cleaned_data[f"{thing.id}-{p}"] for p in ("in", "zone", "side", "order"))
            if count and zone and zone not in self.zones:
                message = _("%(name)s: the chosen zone is gone. Choose another.")
                raise forms.ValidationError(message % {"name": self.fields[f"{thing.id}-in"].label})
            if count:
                entrant = {kind: thing.id, "count": int(count), "zone": self.zones.get(zone), "side": side or None}
                entrants.append((MOST_FIGHTERS if order is None else order, entrant))
        if not entrants:
            raise forms.ValidationError(_("Tick at least one character."))
        return [entrant for _order, entrant in sorted(entrants, key=lambda pair: pair[0])]

    def destination(self, entry: Entry) -> str:
        return reverse("conflict", args=[self.reader.address])


class StartConflictForm(LayoutForm):
    model = setup.StartConflict
    names = ("story",)
    title = submit = _("Start a conflict")

    def prepare(self) -> None:
        self.add_zones([], first=str(_("Here")))
        self.add_links([])
        self.add_entrants(party=True)

    def payload(self) -> Json:
        return super().payload() | self.layout() | {"fighters": self.fighters()}


class SetZonesForm(LayoutForm):
    model = layout.SetZones
    names = ("story",)
    title = _("Redraw the zones")
    edits = True

    def prepare(self) -> None:
        conflict = conflict_of(self.reader)
        self.add_zones(conflict.zones)
        self.add_links(conflict.links)
        occupied = {fighter.zone for fighter in conflict.fighters}
        self.emptied = [key for key, zone in self.saved.items() if zone in occupied and key not in self.zones]
        for key in self.emptied:
            label = _("Where those in “%(zone)s” go") % {"zone": self.saved[key]}
            self.add_zone_choice(f"move-{key}", label, ask=True)

    def depends_on(self) -> object:
        return list(self.saved)

    @cached_property
    def closed(self) -> list[str]:
        """Ignores the link inputs of a zone that was removed meanwhile, so that the form can be shown again."""
        return [name for name in super().closed if not name.endswith(LINK_PARTS)]

    @cached_property
    def seen(self) -> dict[str, str]:
        """Rows that appeared while typing count as having been seen with their default values."""
        new = [f"{start}-{to}-{part}" for start, to in self.pairs for part in LINK_PARTS if {start, to} - {*self.saved}]
        new += [f"move-{key}" for key in self.emptied]
        return super().seen | {name: self.now[name] for name in new if name in self.now}

    def payload(self) -> Json:
        renamed = {was: self.zones[key] for key, was in self.saved.items() if key in self.zones}
        chosen = {self.saved[key]: self.cleaned_data[f"move-{key}"] for key in self.emptied}
        moved = {was: self.zones[key] for was, key in chosen.items() if key in self.zones}
        return super().payload() | self.layout() | {"renamed": renamed, "moved": moved}


class JoinConflictForm(LayoutForm):
    model = setup.JoinConflict
    names = ("story",)
    title = submit = _("Add latecomers")

    def prepare(self) -> None:
        self.zones = {slug(zone): zone for zone in conflict_of(self.reader).zones}
        self.add_entrants(party=False)

    def payload(self) -> Json:
        return super().payload() | {"fighters": self.fighters()}


class PlaceFighterForm(CommandForm):
    model = setup.PlaceFighter
    about = ("character",)
    title = _("Zone and side")
    edits = True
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
