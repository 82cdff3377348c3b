"""What Svalker's forms choose from: characters, players and items."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any, cast

from django import forms
from django.utils.translation import gettext as _

from campaign.engine.reader import Reader
from campaign.games.svalker.wording.terms import KINDS
from rules.core.schema import Json
from rules.svalker.items.item import Kind, Reach
from rules.svalker.view import Sheet, Stranger, SvalkerView, WholeView
from sheets.forms.choices import living, pick, with_names


def game_of(reader: Reader) -> SvalkerView:
    return cast(SvalkerView, reader.game)


def world_of(reader: Reader) -> WholeView:
    return cast(WholeView, reader.whole_game)


def fogged(reader: Reader) -> set[str]:
    return {square.label for square in world_of(reader).squares if not square.open}


def catalogue_field(reader: Reader, first: Iterable[tuple[str, Any]] = (), label: Any = None) -> forms.Field:
    shelves = groupby(with_names(game_of(reader).catalogue), lambda pair: pair[0].kind)
    listed = [(KINDS[kind], [(item.id, name) for item, name in items]) for kind, items in shelves]
    return forms.ChoiceField(label=label or _("Item"), choices=[*first, *listed])


def listed_item(reader: Reader, key: str) -> Json:
    return pick(game_of(reader).catalogue, key, "item").model_dump(mode="json", exclude={"id"})


def neighbours(reader: Reader, character: Sheet) -> list[Sheet | Stranger]:
    return [other for other in living(reader) if other.id != character.id and other.square == character.square]


def can_shoot(character: Sheet | Stranger) -> bool:
    return any(item.equipped and item.kind is Kind.WEAPON and item.reach is Reach.RANGED for item in character.items)
