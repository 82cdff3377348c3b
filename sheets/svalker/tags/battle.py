"""Fights and the bestiary."""

from django import template
from django.utils.translation import gettext as _

from campaign.games.svalker.wording import fight, terms
from rules.svalker.characters.character import speed_of
from rules.svalker.fight.beast import Beast
from rules.svalker.fight.view import FightView
from rules.svalker.items.item import ItemFields, Kind
from rules.svalker.rolls.view import RollView
from rules.svalker.terms import Purpose
from rules.svalker.view import OpenRoll

register = template.Library()


@register.filter
def beast_traits(beast: Beast) -> str:
    stats = [f"{name} {getattr(beast, stat)}" for stat, name in terms.STATS.items()]
    hp = _("%(change)s HP") % {"change": beast.max_hp or beast.strength}
    numbers = [*stats, hp, _("Speed") + f" {speed_of(beast.agility)}"]
    if beast.flee_difficulty:
        numbers.append(_("fleeing: difficulty %(difficulty)s") % {"difficulty": beast.flee_difficulty})
    return " · ".join([", ".join(numbers), *(carried(beast, item) for item in beast.items)])


def carried(beast: Beast, item: ItemFields) -> str:
    if item.kind is not Kind.WEAPON:
        return item.name
    notes = [_("in hand") if beast.wields(item) else _("in the pack")]
    if item.damage != 1:
        notes.append(_("damage %(damage)s") % {"damage": item.damage})
    return f"{item.name} ({', '.join(notes)})"


@register.filter
def opposing(roll: OpenRoll, fight: FightView | None) -> list[RollView]:
    """The rolls of the round that this one is up against."""
    if fight is None:
        return []
    attacks = [each.attack for each in fight.exchanges if each.defence and each.defence.id == roll.id]
    defences = [each.defence for each in fight.exchanges if each.defence and each.attack.id == roll.id]
    return (
        attacks + defences + [run for run in fight.runs if {run.purpose, roll.purpose} == {Purpose.FLEE, Purpose.CHASE}]
    )


@register.filter
def side(word: str) -> str:
    return str(fight.SIDES.get(word, word))


@register.filter
def place_of(sides: list[str], word: str) -> int:
    return sides.index(word) % 3


register.filter("order", fight.order)
