"""A look ahead, as the bars and rows that templates/svalker/ahead.html draws."""

from bisect import bisect_left, bisect_right
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from django import template
from django.utils.translation import gettext as _

from campaign.games.svalker.wording import fight as words
from rules.svalker.ahead.fight import FightOutlook
from rules.svalker.ahead.week import Fortunes

register = template.Library()


class Bar(NamedTuple):
    label: str
    share: float
    # In whole percents
    length: int
    least: int
    most: int


def bar(label: str, share: float, outlook: FightOutlook) -> Bar:
    ends = share, max(share - outlook.margin, 0), min(share + outlook.margin, 1)
    # No number of runs makes a thing certain, so it reads >99% or <1%.
    return Bar(label, min(max(share, 0.001), 0.999), *(round(100 * end) for end in ends))


@register.filter
def wins(outlook: FightOutlook) -> list[Bar]:
    bars = [bar(str(words.SIDES.get(side, side)), share, outlook) for side, share in outlook.wins.items()]
    return [*bars, bar(_("Nobody"), outlook.undecided, outlook)] if outlook.undecided else bars


@register.filter
def falls(outlook: FightOutlook) -> list[Bar]:
    return [bar(fighter.name, outlook.falls[fighter.character], outlook) for fighter in outlook.fighters]


@register.filter
def usual_rounds(outlook: FightOutlook) -> tuple[int, int]:
    """The range that nine fights in ten keep within."""
    shares = list(accumulate(outlook.lengths))
    return bisect_right(shares, 0.05) + 1, min(bisect_left(shares, 0.95) + 1, len(shares))


@register.filter
def troubles(fortunes: Fortunes) -> list[tuple[str, list[tuple[int, int]]]]:
    """Those that may come, each with its percent and a shade from 0 to 4 for every day."""
    rows = {
        _("skips an order"): fortunes.skips_an_order,
        _("goes hungry"): fortunes.starves,
        _("falls ill"): fortunes.falls_ill,
        _("gets worse"): fortunes.worsens,
        _("falls"): fortunes.falls,
    }
    return [
        (name, [(round(100 * share), ceil(4 * share)) for share in shares])
        for name, shares in rows.items()
        if any(shares)
    ]
