"""The rulebook's terms, and what things do."""

from django import template
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaign.games.svalker.wording import fight, sheet, terms
from campaign.games.svalker.wording.actions import PURPOSES
from campaign.games.svalker.wording.traits import (
    action_traits,
    item_traits,
    recipe_traits,
    yield_traits,
)
from rules.core.schema import Model
from rules.svalker.map.view import ItemView
from rules.svalker.offers import SvalkerOffer
from sheets.forms.choices import with_names
from sheets.svalker.buttons import Button, Buttons
from sheets.templatetags.controls import in_dialog
from sheets.templatetags.display import percent

register = template.Library()


@register.simple_tag(takes_context=True)
def more_actions(context: template.Context, character: str, kind: str) -> SafeString:
    """The attributes of a link to all of the character's actions of one kind."""
    return in_dialog(reverse("actions", args=[context["address"], character, kind]))


@register.filter
def outlook(offer: SvalkerOffer) -> str:
    """What to know before pressing a button of the action bar, in a few words."""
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


@register.filter
def traits(item: Model) -> str:
    return item_traits(item.dump())


@register.filter
def for_item(buttons: Buttons, item: ItemView) -> list[Button]:
    return buttons.by_item[item.id]


@register.filter
def term(value: str, field: str) -> str:
    return str(
        {
            "hurt": fight.HURT,
            "purpose": PURPOSES,
            "stat": terms.STATS,
            "kind": terms.KINDS,
            "archetype": terms.ARCHETYPES,
            "status": terms.STATUSES,
        }[field][value]
    )


@register.filter
def double(number: int) -> int:
    return number * 2


@register.filter
def weather(temperature: int) -> str:
    return str(terms.COLD[max(temperature, -2)]) if temperature < 0 else _("warm") if temperature else _("mild")


for phrase in (recipe_traits, action_traits, yield_traits, sheet.order_words):
    register.filter(phrase.__name__, lambda thing, phrase=phrase: phrase(thing.dump()))
register.filter(with_names)
register.filter("all_orders", lambda own: sheet.all_orders([each.dump() for each in own.orders], own.conduct.dump()))
register.filter("successes", terms.successes)
register.filter("actions", terms.actions)
