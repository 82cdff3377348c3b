"""What a game system adds to the pages, besides its templates."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from django.urls import URLPattern
from django.utils.module_loading import import_string

from campaign.engine.reader import Reader
from sheets.forms import articles, attendance, barter, campaign, posts, rooms
from sheets.forms.command import CommandForm


@dataclass(frozen=True)
class Pages:
    forms: Mapping[str, type[CommandForm]]
    urls: list[URLPattern]  # under a campaign's URL
    # These return the extra context for the game's table, sheet and story templates.
    table: Callable[[Reader], dict[str, Any]]
    sheet: Callable[[Reader, Any], dict[str, Any]]
    story: Callable[[Reader, Any], dict[str, Any]]  # with the reader's character in the room, or None


@cache
def pages_of(system: str) -> Pages:
    """Imported on first use, because a game's views import the shared views, which import this module."""
    pages: Pages = import_string(f"sheets.{system}.pages.PAGES")
    return pages


def forms_of(system: str) -> dict[str, type[CommandForm]]:
    shared = articles.FORMS | attendance.FORMS | barter.FORMS | campaign.FORMS | posts.FORMS | rooms.FORMS
    return {**shared, **pages_of(system).forms}


class Chip(NamedTuple):
    """A badge on a sheet: one part of a character's state, and its effect."""

    name: str
    effect: str = ""
    tone: str = "bad"
    condition: str = ""  # the condition's id, if the GM can remove it
    secret: bool = False
