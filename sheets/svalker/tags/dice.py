"""Rolls, their dice and their odds."""

from functools import lru_cache
from itertools import cycle, islice

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaign.games.svalker.wording import WORDING, rolls, terms
from campaign.wording.base import Cause
from rules.core.schema import Json, Model
from rules.svalker.rolls.view import Prospect
from rules.svalker.view import OpenRoll

register = template.Library()

CHECK_DIFFICULTIES = 6


def plain(value: Model | Json) -> Json:
    return value.dump() if isinstance(value, Model) else value


@lru_cache(maxsize=64)
def die(face: int, hit: bool, _language: str | None) -> SafeString:
    label = _("%(face)s, a success") % {"face": face} if hit else face
    return format_html('<span class="die face-{}{}" role="img" aria-label="{}"></span>', face, " hit" * hit, label)


@register.filter
def dice_of(roll: Model | Json) -> SafeString:
    roll, language = plain(roll), get_language()
    drawn = "".join(die(face, face >= roll["lowest_success"], language) for face in roll["faces"])
    return SafeString(f'<span class="dice">{drawn}</span>')


@register.filter
def pool_size(roll: Prospect) -> str:
    if roll.lowest_success > 6:
        return _("%(dice)s, none can succeed") % {"dice": terms.dice(roll.pool)}
    faces = "6" if roll.lowest_success == 6 else f"{roll.lowest_success}–6"
    return _("%(dice)s, success on %(faces)s") % {"dice": terms.dice(roll.pool), "faces": faces}


@register.filter
def causes(roll: Model) -> list[Cause]:
    return rolls.causes(roll.dump())


@register.filter
def roll_title(roll: Model) -> str:
    return rolls.title(roll.dump())


@register.filter
def score(roll: Model) -> str:
    return rolls.score(roll.dump())


@register.filter
def outcome(params: Json | None) -> str:
    return WORDING.line(params["roll"]["purpose"], params).result if params else ""


@register.filter
def by_difficulty(roll: Prospect) -> list[tuple[int, float]]:
    return list(enumerate((roll.at_least + [0.0] * CHECK_DIFFICULTIES)[:CHECK_DIFFICULTIES], 1))


@register.filter
def chance_to_better(roll: OpenRoll) -> float:
    """That a reroll scores more than the dice show now."""
    return next(iter(roll.odds.at_least[roll.successes or 0 :]), 0.0)


@register.filter
def example_faces(count: int) -> str:
    return " ".join(islice(cycle("632514"), count))
