"""A sheet, and standing orders, as lines of text."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from campaign.games.svalker.wording import fields, terms
from campaign.games.svalker.wording.actions import LABELS
from campaign.wording.lines import Line, counted
from rules.core.schema import Json
from rules.svalker.fight.line import Move
from rules.svalker.map import grid
from rules.svalker.view import Sheet, Stranger


def order_words(order: Json) -> str:
    if order["type"] == "perform":
        return str(order["subject"])
    name = LABELS[order["type"]]
    subject = order["subject"] or terms.STATS.get(order["stat"])
    return f"{name}: {subject}" if subject else str(name)


def in_running_order(actions: list[str], conduct: Json) -> Iterator[str]:
    if conduct["follow"]:
        yield _("Follow %(companion)s") % conduct
    yield from actions
    if conduct["eat_bad_food"]:
        yield str(fields.LABELS["eat_bad_food"])
    if fight := conduct["fight"]:
        move, target = fields.CHOICES["move"][fight["move"]], fields.CHOICES["target"][fight["target"]]
        yield _("In a fight: %(move)s") % {"move": f"{move}, {target}" if Move(fight["move"]).is_aimed else move}
    if conduct["keep_rolls"]:
        yield str(fields.LABELS["keep_rolls"])


def all_orders(orders: list[Json], conduct: Json | None) -> str:
    actions = [order_words(order) for order in orders]
    return "; ".join(in_running_order(actions, conduct) if conduct else actions)


def set_orders(params: Json) -> Line:
    if (orders := all_orders(params["orders"], params.get("conduct"))) or params.get("fights"):
        return Line(_("%(name)s has standing orders") % params, orders)
    return Line(_("%(name)s has no standing orders any more") % params)


def rows(sheet: Sheet | Stranger) -> Iterator[tuple[str, Any]]:
    yield _("State"), "" if sheet.status == "active" else terms.STATUSES[sheet.status]
    if isinstance(sheet, Sheet):
        yield _("Archetype"), sheet.archetype and terms.ARCHETYPES[sheet.archetype]
        yield from ((str(name), getattr(sheet, stat)) for stat, name in terms.STATS.items())
        yield _("HP"), f"{sheet.hp}/{sheet.max_hp}"
        yield _("Fatigue"), f"{sheet.fatigue}/{sheet.strength * 2}"
        yield _("Actions left"), sheet.actions_left
        yield _("Luck"), sheet.luck
        yield _("Level"), sheet.level
        yield _("XP"), sheet.xp
        yield _("Disease"), sheet.disease and terms.illness(sheet.disease.dump())
        yield _("Temperature"), terms.COLD[sheet.cold] if sheet.cold else ""
        yield _("Conditions"), ", ".join(condition.name for condition in sheet.conditions)
        yield _("Pack"), ", ".join(counted(item.name, item.quantity) for item in sheet.items)
    yield _("Square"), sheet.square and grid.label(sheet.square)
    yield _("Looks"), sheet.looks
    yield _("Personality"), getattr(sheet, "personality", "")
    yield _("History"), getattr(sheet, "history", "")
    yield _("GM's private notes"), getattr(sheet, "gm_notes", "")
