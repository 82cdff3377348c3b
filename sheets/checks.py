"""What the shared pages need of each game, as one of Django's system checks."""

from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core import checks
from django.template import TemplateDoesNotExist
from django.template.loader import get_template

from campaign.games.registry import GAMES
from sheets.games import pages_of

PAGES = ("sheet.html", "table.html", "story.html")
PARTS = ("row.html", "tabs.html", "waiting.html", "parts.html#chips", "forms/odds.html")
FORMS = ("make_character", "add_character", "add_enemy", "check", "adjust", "end_turn")


def lacking(key: str) -> Iterator[str]:
    game = GAMES[key]
    for name in (*PAGES, *PARTS, *(f"rules/{language}.html" for language, _name in settings.LANGUAGES)):
        try:
            get_template(f"{key}/{name}")
        except TemplateDoesNotExist:
            yield f"the template {key}/{name}"
    yield from (f"a form called {name}" for name in FORMS if name not in pages_of(key).forms)
    if "end_turn" not in (command.type_name() for command in game.system.commands):
        yield "a command called end_turn"
    if "rolls" not in game.wording.events.kinds:
        yield "a kind of event called rolls"


def check_games(**_options: Any) -> list[checks.Error]:
    return [checks.Error(f"The game {key} lacks {what}.", id="sheets.E001") for key in GAMES for what in lacking(key)]
