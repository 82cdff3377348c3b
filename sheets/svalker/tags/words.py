"""The rulebook's terms, and what things do."""

from django import template
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaign.games.svalker.wording import fight, sheet, terms
from rules.core.schema import Model
from rules.svalker.map.view import ItemView
from sheets.forms.choices import told_apart
from sheets.log_html import in_dialog
from sheets.svalker.buttons import Button, Buttons
from sheets.templatetags.quick import url

register = template.Library()


@register.simple_tag(takes_context=True)
def more_actions(context: template.Context, kind: str) -> SafeString:
    """The attributes of a link to all of the character's actions of one kind."""
    return SafeString(in_dialog(url("actions", context["address"], context["character"].id, kind)))


@register.filter
def traits(item: Model) -> str:
    return terms.item_traits(item.dump())


@register.filter
def for_item(buttons: Buttons, item: ItemView) -> list[Button]:
    return buttons.by_item[item.id]


@register.filter
def term(value: str, field: str) -> str:
    return str(
        {
            "hurt": fight.HURT,
            "purpose": terms.PURPOSES,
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


for phrase in (terms.recipe_traits, terms.action_traits, terms.yield_traits, sheet.order_words):
    register.filter(phrase.__name__, lambda thing, phrase=phrase: phrase(thing.dump()))
register.filter(told_apart)
register.filter("successes", terms.successes)
register.filter("actions", terms.actions)
