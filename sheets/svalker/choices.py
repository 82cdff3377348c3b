"""What Svalker's forms choose from: characters, players and items."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any, TypeVar, cast

from django import forms
from django.utils.translation import gettext as _

from campaign.read import Reader
from campaign.wording.svalker.terms import KINDS
from rules.commands import Role
from rules.refusals import Missing
from rules.schema import Json
from rules.svalker.fight.beast import Beast
from rules.svalker.item import CatalogueItem, Kind, Reach
from rules.svalker.place_view import ItemView, RecipeView
from rules.svalker.state import OwnAction
from rules.svalker.terms import Status
from rules.svalker.view import Appearance, Sheet, Stranger, SvalkerView, WholeView
from sheets.forms.command import CommandForm

T = TypeVar("T", ItemView, CatalogueItem, RecipeView, OwnAction, Beast)


def game_of(reader: Reader) -> SvalkerView:
    return cast(SvalkerView, reader.game)


def world_of(reader: Reader) -> WholeView:
    return cast(WholeView, reader.whole_game)


def pick(things: Iterable[T], key: object, case: str) -> T:
    for thing in things:
        if thing.id == key:
            return thing
    raise Missing(case)


def catalogue_field(reader: Reader, first: Iterable[tuple[str, Any]] = (), label: Any = None) -> forms.Field:
    shelves = groupby(game_of(reader).catalogue, lambda item: item.kind)
    listed = [(KINDS[kind], [(item.id, item.name) for item in items]) for kind, items in shelves]
    return forms.ChoiceField(label=label or _("Item"), choices=[*first, *listed])


def listed_item(reader: Reader, key: str) -> Json:
    return pick(game_of(reader).catalogue, key, "item").model_dump(mode="json", exclude={"id"})


def neighbours(reader: Reader, character: Sheet) -> list[Sheet | Stranger]:
    return [other for other in living(reader) if other.id != character.id and other.square == character.square]


def can_shoot(character: Sheet | Stranger) -> bool:
    return any(item.equipped and item.kind is Kind.WEAPON and item.reach is Reach.RANGED for item in character.items)


def living(reader: Reader) -> list[Sheet | Stranger]:
    """The party first."""
    characters = [character for character in game_of(reader).characters if character.status is not Status.DEAD]
    return sorted(characters, key=lambda character: character.npc)


def named(characters: Iterable[Appearance]) -> list[tuple[str, str]]:
    return [(character.id, character.name) for character in characters]


def characters_field(reader: Reader, choices: list[tuple[str, str]], ticked: list[str]) -> forms.Field:
    return forms.MultipleChoiceField(
        label=reader.wording.labels["characters"],
        choices=choices,
        initial=ticked,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Tick at least one character.")},
    )


def player_field(reader: Reader) -> forms.Field:
    players = reader.campaign.seats.taken().exclude(role=Role.SPECTATOR).values_list("name", "name")
    return forms.ChoiceField(label=_("Player"), choices=[("", _("Nobody: the GM runs it")), *players], required=False)


class ForSeveralForm(CommandForm):
    """Ticks the character that the URL names, or else the whole party."""

    def prepare(self) -> None:
        characters = living(self.reader)
        party = [character.id for character in characters if not character.npc]
        ticked = [self.character.id] if "character" in self.query else party
        self.fields = {"characters": characters_field(self.reader, named(characters), ticked)} | self.fields
