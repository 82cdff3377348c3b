"""What every game's pages ask about the game: whose move it is, its characters and its house rules."""

from django import template
from django.template import Context

from campaign.engine.reader import Reader
from campaign.wording.game import Wording
from rules.core.schema import Json
from rules.core.views import AskedView, CharacterView, GameView
from sheets.forms.choices import present

register = template.Library()


@register.filter
def measure(wording: Wording, name: str) -> str:
    return wording.fields.value("health", name)


@register.filter
def turn_name(wording: Wording, turn: int) -> str:
    return wording.turns.name(turn)


@register.filter
def status(wording: Wording, character: CharacterView) -> str:
    return wording.fields.value("status", character.status)


@register.filter
def prompt(reader: Reader) -> str:
    move = reader.game.your_move
    return str(reader.wording.turns.prompts[move]) if move else ""


@register.filter
def character(game: GameView, key: str) -> CharacterView | None:
    return game.character(key)


@register.filter
def awaited(reader: Reader, character: CharacterView) -> str:
    """What the game is waiting for this character to do."""
    owed = dict.fromkeys(wait.owed for wait in reader.game.waiting if wait.character == character.id)
    return ", ".join(str(reader.wording.turns.waits[each]) for each in owed)


@register.filter
def asked_of(reader: Reader, only: CharacterView | None) -> list[tuple[AskedView, CharacterView]]:
    """The checks that are asked of one character, or of any in the scene, and that the reader can roll."""
    owners = {each.id: each for each in ([only] if only else present(reader)) if reader.runs(each)}
    return [(check, owners[check.character]) for check in reader.game.asked_checks if check.character in owners]


@register.simple_tag(takes_context=True)
def house_rules(context: Context) -> list[Json]:
    reader: Reader = context["reader"]
    wording = reader.wording
    return [
        {
            "name": name,
            "label": wording.fields.labels[name],
            "value": wording.fields.value(name, value),
            "hint": wording.fields.hints[name],
        }
        for name, value in reader.house_rules.items()
    ]
