"""The day's actions, under the thumb on a phone. Not a template, as every sheet and every roll pays for it."""

from collections.abc import Iterable
from html import escape

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from rules.svalker.offers import SvalkerOffer
from sheets import log_html
from sheets.svalker.buttons import Button
from sheets.templatetags.shared import percent


def outlook(offer: SvalkerOffer) -> str:
    """What to know before pressing, as a waiting roll pushes the fatigue out of sight. The list has the rest."""
    if offer.collapses:
        return _("will collapse")
    if offer.roll:
        chance = percent(offer.roll.chance if offer.roll.chance is not None else next(iter(offer.roll.at_least), 0))
        return f"{chance} · " + _("will be tired") if offer.tires else _("chance %(chance)s") % {"chance": chance}
    if offer.tires:
        return _("will be tired")
    if offer.heals:
        return _("%(change)s HP") % {"change": f"+{offer.heals}"}
    return _("fatigue → %(fatigue)s") % {"fatigue": offer.fatigue}


def caption(offer: SvalkerOffer) -> str:
    opening = '<small class="bad">' if offer.collapses or offer.tires else "<small>"
    return f"{opening}{escape(outlook(offer))}</small>"


def action_bar(buttons: Iterable[Button]) -> SafeString:
    return SafeString(
        "".join(
            f"<button {log_html.sends(button.offer.command | {'story': ''})}>"
            f"{escape(button.label)}{caption(button.offer)}</button>"
            for button in buttons
        )
    )
