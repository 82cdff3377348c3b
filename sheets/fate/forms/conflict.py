"""Laying out a conflict: its zones, the links between them, and who stands where."""

from functools import cached_property
from itertools import combinations, permutations
from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaign.engine.reader import Reader
from campaign.games.fate.wording import terms
from campaign.models import Entry
from rules.core.character import Attitude
from rules.core.limits import MOST_FIGHTERS
from rules.core.schema import Json
from rules.fate.conflict import layout, setup
from rules.fate.conflict.zones import MOST_ZONES, Way
from rules.fate.state import Mob
from rules.fate.view import ConflictView
from sheets.fate import links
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
from sheets.forms.choices import is_known_enemy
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
    Only a link that is not plain, or that the GM has asked for, has a row.
    """

    template_name = "fate/forms/layout.html"
    page_template = "fate/layout.html"
    tab = "conflict"
    ask_for_all = _("Show the GM's other characters")

    def __init__(self, *args: Any) -> None:
        self.boxes: list[str] = []  # the keys of the zones' input boxes
        self.saved: dict[str, str] = {}  # the saved zone names, by key
        self.zones: dict[str, str] = {}  # the names as they are typed, by key
        self.pairs: list[tuple[str, str]] = []  # the (from, to) keys of each link row
        self.unusual: set[tuple[str, str]] = set()  # the saved links that are not plain
        self.emptied: list[str] = []  # the keys of removed zones that somebody stands in
        self.entrants: dict[str, Any] = {}  # characters and kinds of mob, by the key of their row
        super().__init__(*args)
        if "preview" in self.data:
            # Only a redraw: unbind the form, keeping what is typed, so that new rows get defaults and no errors.
            typed = {name: self[name].data for name, field in self.fields.items() if self.was_drawn(name, field)}
            self.is_bound, self.initial = False, {**self.initial, **typed, "new_link": ""}

    def was_drawn(self, name: str, field: forms.Field) -> bool:
        """A box that is not ticked is not sent, so a link's is known by the rest of its row."""
        if name.endswith("-shoot"):
            return name in self.data or name.replace("-shoot", "-skill") in self.data
        return name in self.data or isinstance(field, forms.BooleanField)

    def add_zones(self, conflict: ConflictView | None, first: str = "") -> None:
        saved, descriptions = (conflict.zones, conflict.descriptions) if conflict else ([], {})
        self.saved = {slug(zone): zone for zone in saved}
        spare = {f"new{number}": first if number == 1 else "" for number in range(1, MOST_ZONES - len(saved) + 1)}
        for number, (key, name) in enumerate((self.saved | spare).items(), 1):
            label = _("Zone %(number)s") % {"number": number}
            self.boxes.append(key)
            self.fields[f"zone-{key}"] = Words(label=label, initial=name, max_length=100, required=False)
            self.fields[f"zone-{key}"].widget.attrs["placeholder"] = _("Title")
            about = descriptions.get(self.saved.get(key, ""))
            self.fields[f"about-{key}"] = Words(label=_("Description"), initial=about, max_length=300, required=False)
            self.fields[f"place-{key}"] = Number(label=_("Place in the list"), initial=number, required=False)
            if typed := tidy(self.data.get(f"zone-{key}", name)):
                self.zones[key] = typed

    def add_links(self, conflict: ConflictView | None) -> None:
        known = {(slug(a), slug(b)): each for (a, b), each in links.passages(conflict).items()} if conflict else {}
        plain = links.plain_of(conflict) if conflict else "walk"
        self.unusual = {pair for pair, passage in known.items() if passage != links.PLAIN[plain]}
        self.fields["plain"] = forms.ChoiceField(
            label=_("Between any two zones"), choices=links.PLAIN_NAMES, initial=plain, required=False
        )
        others = [("", str(_("Choose two zones")))]
        for one, other in combinations(self.boxes, 2):
            both, key = [(one, other), (other, one)], f"{one}-{other}"
            # A box is briefly empty while its name is retyped, and its links must survive that.
            is_drawn = any(f"{start}-{to}-{part}" in self.data for start, to in both for part in LINK_PARTS)
            is_asked_for = "preview" in self.data and self.data.get("new_link") == key
            if is_drawn or is_asked_for or self.unusual & {*both}:
                for pair in both:
                    self.add_link(*pair, known.get(pair, links.PLAIN["walk"]))
            elif {one, other} <= self.zones.keys():
                others.append((key, f"{self.zones[one]} ↔ {self.zones[other]}"))
        self.fields["new_link"] = forms.CharField(
            label=_("Add a link that differs"), widget=forms.Select({"class": "redraws"}, others), required=False
        )

    def add_link(self, start: str, to: str, passage: links.Passage) -> None:
        way, prefix = passage.move, f"{start}-{to}"
        ways = [("", _("No way")), (NO_ROLL, _("Without a roll")), *skill_choices(self.reader)]
        chosen = (way.skill or NO_ROLL) if way else ""
        self.pairs.append((start, to))
        self.fields |= {
            f"{prefix}-skill": forms.ChoiceField(
                label=_("Getting there"), choices=ways, initial=chosen, required=False
            ),
            f"{prefix}-difficulty": ladder_field(_("Difficulty"), way.difficulty if way and way.skill else 1),
            f"{prefix}-shoot": forms.BooleanField(label=_("Can shoot"), initial=passage.shoot, required=False),
        }
        self.fields[f"{prefix}-difficulty"].required = False

    def add_zone_choice(self, name: str, label: Any, *, ask: bool = False) -> None:
        """If the chosen zone is gone, asks for another instead of silently selecting the first."""
        chosen, choices = self.data.get(name, ""), list(self.zones.items())
        if chosen not in self.zones and (chosen or ask):
            choices.insert(0, (chosen, str(_("Choose a zone"))))
        self.fields[name] = forms.CharField(label=label, widget=forms.Select(choices=choices), required=False)

    def add_entrants(self, *, party: bool) -> None:
        free = (character for character in standing(self.reader) if not character.fighting)
        for hero in self.offered(free, lambda hero: not hero.npc or is_known_enemy(hero)):
            ticked = forms.BooleanField(label=hero.listed_as, initial=party and not hero.npc, required=False)
            self.add_entrant(hero.id, hero, ticked, ours=not hero.npc or hero.attitude is Attitude.FRIEND)
        names = mob_names(self.reader)
        for mob in game_of(self.reader).mobs:
            # Each group of a kind can ask for another, which starts elsewhere.
            for key in [mob.id, *(f"{mob.id}_{number}" for number in range(2, MOST_ZONES + 1))]:
                count = Number(label=names[mob.id], min_value=0, max_value=MOST_FIGHTERS, required=False)
                count.widget.attrs["placeholder"] = "0"
                self.add_entrant(key, mob, count, ours=False)
                self.fields[f"{key}-more"] = forms.BooleanField(
                    label=_("Some more start elsewhere"),
                    widget=forms.CheckboxInput({"class": "redraws"}),
                    required=False,
                )
                if not self.data.get(f"{key}-more"):
                    break

    def add_entrant(self, key: str, thing: Any, field: forms.Field, *, ours: bool) -> None:
        self.entrants[key] = thing
        place = len(self.entrants) if key == thing.id else self.fields[f"{thing.id}-order"].initial
        self.fields |= {
            f"{key}-in": field,
            f"{key}-side": side_field(self.reader, "party" if ours else "enemies"),
            f"{key}-order": Number(label=_("Order"), initial=place, required=False),
        }
        self.fields[f"{key}-side"].required = False
        self.add_zone_choice(f"{key}-zone", _("Zone"))

    def zone_rows(self) -> tuple[list[Json], list[Json]]:
        """The visible rows, and the collapsed ones."""
        rows = [{part: self[f"{part}-{key}"] for part in ("zone", "about", "place")} for key in self.boxes]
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
        return [
            {
                "thing": thing,
                "more": self[f"{key}-more"] if isinstance(thing, Mob) else None,
                "in": self[f"{key}-in"],
                "fields": [self[f"{key}-{part}"] for part in ("zone", "side", "order")],
            }
            for key, thing in self.entrants.items()
        ]

    def layout(self) -> Json:
        if not self.zones:
            raise forms.ValidationError(_("Name at least one zone."))
        places = {key: self.cleaned_data[f"place-{key}"] for key in self.zones}
        in_order = sorted(places, key=lambda key: (places[key] is None, places[key]))
        return {
            "zones": [self.zones[key] for key in in_order],
            "descriptions": {name: self.cleaned_data[f"about-{key}"] for key, name in self.zones.items()},
            "links": [
                {"from": self.zones[start], "to": self.zones[to], **passage._asdict()}
                for start, to in permutations(self.zones, 2)
                if any(passage := self.passage(start, to))
            ],
        }

    def passage(self, start: str, to: str) -> links.Passage:
        if (start, to) not in self.pairs:
            return links.PLAIN[self.cleaned_data["plain"] or "walk"]
        skill, difficulty, shoot = (self.cleaned_data[f"{start}-{to}-{part}"] for part in LINK_PARTS)
        move = None if not skill else Way() if skill == NO_ROLL else Way(skill=skill, difficulty=difficulty or 0)
        return links.Passage(move, shoot)

    def fighters(self) -> list[Json]:
        entrants = []
        for key, thing in self.entrants.items():
            count, zone, side, order = (self.cleaned_data[f"{key}-{part}"] for part in ("in", "zone", "side", "order"))
            if count and zone and zone not in self.zones:
                message = _("%(name)s: the chosen zone is gone. Choose another.")
                raise forms.ValidationError(message % {"name": self.fields[f"{key}-in"].label})
            if count:
                entrant = {"count": int(count), "zone": self.zones.get(zone), "side": side or None}
                entrant["mob" if isinstance(thing, Mob) else "character"] = thing.id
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
        self.add_zones(None, first=str(_("Here")))
        self.add_links(None)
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
        self.add_zones(conflict)
        self.add_links(conflict)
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
        seen = super().seen
        added = [(start, to) for start, to in {*self.pairs} - self.unusual if f"{start}-{to}-difficulty" not in seen]
        new = [f"{start}-{to}-{part}" for start, to in added for part in LINK_PARTS]
        new += [f"move-{key}" for key in self.emptied]
        return seen | {name: self.now[name] for name in new if name in self.now}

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
