"""Rolls, their dice and their odds."""

from itertools import cycle, islice

from django import template
from django.utils.translation import gettext as _

from campaign.games.svalker.wording import terms
from campaign.games.svalker.wording.game import WORDING
from rules.core.schema import Json
from rules.svalker.rolls.view import Prospect
from rules.svalker.view import OpenRoll

register = template.Library()

CHECK_DIFFICULTIES = 6


@register.filter
def pool_size(roll: Prospect) -> str:
    if roll.lowest_success > 6:
        return _("%(dice)s, none can succeed") % {"dice": terms.dice(roll.pool)}
    faces = "6" if roll.lowest_success == 6 else f"{roll.lowest_success}–6"
    return _("%(dice)s, success on %(faces)s") % {"dice": terms.dice(roll.pool), "faces": faces}


@register.filter
def outcome(params: Json | None) -> str:
    return WORDING.events.line(params["roll"]["purpose"], params).result if params else ""


@register.filter
def by_difficulty(roll: Prospect) -> list[tuple[int, float]]:
    return list(enumerate((roll.at_least + [0.0] * CHECK_DIFFICULTIES)[:CHECK_DIFFICULTIES], 1))


@register.filter
def chance_to_better(roll: OpenRoll) -> float:
    """The chance that a reroll scores more successes than the current dice."""
    return next(iter(roll.odds.at_least[roll.successes or 0 :]), 0.0)


@register.filter
def example_faces(count: int) -> str:
    return " ".join(islice(cycle("632514"), count))


@register.filter
def dice_owed(roll: OpenRoll) -> int:
    return roll.pool - len(roll.standing)
