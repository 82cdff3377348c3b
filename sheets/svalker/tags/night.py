"""What is left of a day's end while its roll waits."""

from django import template
from django.utils.translation import gettext as _

from campaign.games.svalker.wording import terms
from rules.svalker.terms import Step
from rules.svalker.view import GmSheet, OpenRoll, SvalkerView

register = template.Library()


@register.filter
def night_roll(character: str, game: SvalkerView) -> OpenRoll | None:
    return next((roll for roll in game.open_rolls if roll.character == character and roll.of_the_night), None)


@register.filter
def held_steps(roll: OpenRoll) -> str:
    steps = [str(terms.STEPS[step]) for step in roll.holds]
    return ", ".join([*steps, _("the morning's collapse")] if roll.holds_collapse else steps)


@register.filter
def not_yet_out_of_time(sheet: GmSheet, game: SvalkerView) -> str:
    roll = night_roll(sheet.id, game)
    if sheet.dying_days == 1 and roll and Step.CLOCK in roll.holds:
        text = _("%(name)s runs out of time once last night's roll is settled. Confirm the death now?")
    else:
        text = _("%(name)s still has time. Confirm the death all the same?")
    return text % {"name": sheet.name}
