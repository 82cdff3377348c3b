"""A character's offers, worded and grouped for its buttons."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, cast

from django.utils.translation import gettext as _

from campaign.engine.reader import Reader
from campaign.games.svalker.wording import terms
from campaign.games.svalker.wording.actions import LABELS
from campaign.games.svalker.wording.traits import recipe_traits, yield_traits
from campaign.wording.refusals import refusal_text
from rules.core.system import Wanted, everything
from rules.svalker.day.action import every_action
from rules.svalker.map import grid
from rules.svalker.map.view import ItemView, KnownSquare
from rules.svalker.offers import SvalkerOffer
from rules.svalker.terms import Status
from rules.svalker.view import Sheet
from sheets.forms.choices import names_of
from sheets.svalker.forms.choices import game_of, neighbours


@dataclass(frozen=True)
class Button:
    label: str
    offer: SvalkerOffer
    obstacle: str
    note: str
    fatigue: int  # the character's fatigue before the action


class Row(NamedTuple):
    """An action, and a link to the less usual ones of its kind."""

    button: Button | None
    more_label: str = ""
    kind: str = ""


def has_much_to_gather(character: Sheet | None) -> bool:
    """If so, the sheet links to a list instead of showing a button for each resource."""
    return bool(character and isinstance(character.place, KnownSquare) and len(character.place.yields) > 2)


class Buttons:
    def __init__(self, reader: Reader, character: Sheet | None, wanted: Wanted = everything) -> None:
        self.reader, self.character = reader, character
        self.by_type: dict[str, list[Button]] = defaultdict(list)
        self.by_item: dict[str, list[Button]] = defaultdict(list)
        if character is None or character.status is Status.DEAD or not reader.runs(character):
            return
        for offer in cast(Sequence[SvalkerOffer], reader.offers(character.id, wanted)):
            stop = offer.obstacle
            obstacle = refusal_text(stop.code, stop.case, stop.params, reader.wording) if stop else ""
            label, note = self.words(character, offer)
            self.by_type[offer.command["type"]].append(
                button := Button(label, offer, obstacle, note, character.fatigue)
            )
            if "item" in offer.command and offer.command["type"] != "identify":
                self.by_item[offer.command["item"]].append(button)

    @cached_property
    def names(self) -> dict[str, str]:
        game = game_of(self.reader)
        return names_of(game.recipes) | names_of(game.own_actions)

    @cached_property
    def items(self) -> dict[str, ItemView]:
        """The items in the character's pack and on the ground, by id."""
        holders = [self.character, self.character and self.character.place]
        return {item.id: item for holder in holders for item in getattr(holder, "items", [])}

    def words(self, character: Sheet, offer: SvalkerOffer) -> tuple[str, str]:
        """A button's label, and a note to stand under it."""
        command, game = offer.command, game_of(self.reader)
        other = game.character(command.get("target") or command.get("watcher") or "")
        name = {"name": other.name} if other and other.id != character.id else None
        place = cast(KnownSquare, character.place)  # used only for offers that come from a known square
        match command["type"]:
            case "treat_wounds" if name:
                return _("Treat wounds: %(name)s") % name, ""
            case "treat_disease" if name:
                return _("Treat disease: %(name)s") % name, ""
            case "hide" if name:
                return _("Hide from: %(name)s") % name, ""
            case "use" if name:
                return _("Use on: %(name)s") % name, ""
            case "declare":
                return "", ""  # the Fight page words these
            case "check":
                return str(terms.STATS[command["stat"]]), ""
            case "gather":
                wanted = next(each for each in place.yields if each.resource == command["resource"])
                return _("Gather: %(resource)s") % command, yield_traits(wanted.dump())
            case "identify":
                item = self.items[command["item"]]
                return _("Identify: %(name)s") % {"name": item.unknown_name or item.name}, ""
            case "build":
                for work in place.works:
                    if work.recipe.id == command["recipe"]:
                        progress = _("%(done)s of %(of)s") % {"done": work.done, "of": work.recipe.actions}
                        called = self.names.get(work.recipe.id, work.recipe.name)
                        return _("Go on building: %(name)s") % {"name": called}, progress
                recipe = next(recipe for recipe in game.recipes if recipe.id == command["recipe"])
                note = recipe_traits(recipe.dump())
                if recipe.building and any(built.name == recipe.building.name for built in place.buildings):
                    note += ". " + _("One already stands here.")
                return _("Build: %(name)s") % {"name": self.names[recipe.id]}, note
            case "perform":
                action = next(action for action in game.own_actions if action.id == command["action"])
                cost = terms.actions(action.actions) if action.actions > 1 else ""
                return self.names[action.id], " · ".join(filter(None, [cost, action.description]))
            case "travel":
                return _("Travel to %(square)s") % {"square": grid.label(command["square"])}, terms.actions(1)
            case "scout":
                note = _("Takes two actions, ends your day, and opens the squares beside it too.")
                return _("Scout %(square)s") % {"square": grid.label(command["square"])}, note
        return str(LABELS[command["type"]]), ""

    def rows(self, *kinds: str) -> list[Row]:
        rows = []
        for kind in kinds:
            group = self.by_type[kind]
            if kind == "hunt":
                rows += [Row(first, "" if first.obstacle else _("With the other stat"), kind) for first in group[:1]]
            elif kind == "hide":
                watched = self.character and any(
                    o.status is Status.ACTIVE for o in neighbours(self.reader, self.character)
                )
                rows += [
                    Row(first, _("From somebody") if watched and not first.obstacle else "", kind)
                    for first in group[:1]
                ]
            elif kind == "treat_wounds":
                enemies = {
                    other.id for other in self.reader.game.characters if other.npc and other is not self.character
                }
                rows += [Row(button) for button in group if button.offer.command["target"] not in enemies]
                if any(button.offer.command["target"] in enemies for button in group):
                    rows.append(Row(None, _("Treat an enemy"), kind))
            elif kind == "gather" and self.by_type["search"] and has_much_to_gather(self.character):
                rows.append(Row(None, _("What can be gathered"), kind))
            elif kind == "build":
                rows += [Row(button) for button in group if not button.obstacle]
                if any(button.obstacle for button in group):
                    rows.append(Row(None, _("What else can be built"), kind))
            else:
                rows += [Row(button) for button in group]
        return rows

    def at_hand(self, rows: Sequence[Row]) -> list[Button]:
        """The rows' enabled buttons. Everyday actions come first, so that their positions stay the same."""
        if self.only_obstacle:
            return []
        ready = [row.button for row in rows if row.button and not row.button.obstacle]
        everyday = {action.type_name() for action in every_action() if action.everyday}
        return sorted(ready, key=lambda button: button.offer.command["type"] not in everyday)

    @property
    def only_obstacle(self) -> str:
        """Why the character can take no action at all, if so. Whatever prevents resting prevents everything."""
        return next((button.obstacle for button in self.by_type["rest"]), "")

    def ways(self) -> dict[grid.Point, Button]:
        journeys = [*self.by_type["travel"], *self.by_type["scout"]]
        return {(button.offer.command["square"][0], button.offer.command["square"][1]): button for button in journeys}
