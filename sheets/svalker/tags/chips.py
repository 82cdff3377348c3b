"""A character's state, as chips that say what they do."""

from collections.abc import Iterator

from django import template
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.games.svalker.wording import terms
from campaign.games.svalker.wording.traits import condition_effects
from rules.svalker.rolls.modifiers import COLD_PENALTY, DISEASE_PENALTY
from rules.svalker.terms import DEATHS_DOOR, Status
from rules.svalker.view import Sheet, Stranger
from sheets.games import Chip

register = template.Library()


@register.filter
def chips(sheet: Sheet | Stranger) -> list[Chip]:
    state = (
        [] if sheet.status is Status.ACTIVE else [Chip(str(terms.STATUSES[sheet.status]), days_left(sheet), "grave")]
    )
    if isinstance(sheet, Stranger) or sheet.status is Status.DEAD:
        return state
    return [*state, *hardships(sheet), *circumstances(sheet)]


def days_left(sheet: Sheet | Stranger) -> str:
    days = getattr(sheet, "dying_days", None)
    if days is None:  # the clock is the GM's secret, but a player should know what helps
        return _("the others have up to three days to heal you") if sheet.mine and sheet.status is Status.DYING else ""
    return ngettext("%(days)s day left", "%(days)s days left", days) % {"days": days} if days else _("out of time")


def hardships(sheet: Sheet) -> Iterator[Chip]:
    if sheet.tired:
        yield Chip(_("tired"), terms.shift(-1, 0))
    if sheet.cold:
        yield Chip(str(terms.COLD[sheet.cold]), terms.shift(*COLD_PENALTY[sheet.cold]))
    if disease := sheet.disease:
        effects = [terms.shift(*DISEASE_PENALTY[disease.stage])]
        if disease.stage == DEATHS_DOOR:
            effects.append(_("−1 HP a day"))
        if sheet.treatment:
            effects.append(_("treatment +%(successes)s") % {"successes": terms.successes(sheet.treatment)})
        tone = "grave" if disease.stage == DEATHS_DOOR else "bad"
        yield Chip(terms.illness(disease.dump()), ", ".join(filter(None, effects)), tone)
    if sheet.wasted:
        locked = _("cannot be healed until the disease eases")
        yield Chip(_("%(count)s HP taken by disease") % {"count": sheet.wasted}, locked)
    if sheet.load > sheet.capacity:
        yield Chip(_("overloaded"), _("cannot travel"))


def circumstances(sheet: Sheet) -> Iterator[Chip]:
    if sheet.fighting:
        yield Chip(_("in a fight"), tone="calm")
    if getattr(sheet, "got_away", False):
        yield Chip(_("got away"), tone="calm")
    if sheet.asleep:
        yield Chip(_("asleep"), _("defenceless"), "calm")
    if sheet.hidden:
        yield Chip(_("hiding"), tone="good")
    for condition in sheet.conditions:
        total = condition.dice + condition.pip + condition.temperature
        tone = "bad" if total < 0 else "good" if total else "calm"
        yield Chip(condition.name, condition_effects(condition.dump()), tone, condition.id, condition.secret)


@register.filter
def food(sheet: Sheet) -> str:
    if sheet.meals:
        return ngettext("food for %(days)s day", "food for %(days)s days", sheet.meals) % {"days": sheet.meals}
    return _("no good food")
