"""Svalker's events in words. A code that was ever released stays here, for the logs that hold it."""

from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.games.svalker.wording import fight, places, refusals, rolls, sheet, terms
from campaign.games.svalker.wording.fields import CHOICES, LABELS
from campaign.wording import common
from campaign.wording.base import Kind, Line, Phrase, say, signed
from campaign.wording.refusals import REFUSALS as COMMON_REFUSALS
from campaign.wording.refusals import key_of
from rules.core.schema import Json


def relief(params: Json) -> str:
    if params.get("healed"):
        return terms.hp(params["healed"])
    return _("fatigue %(change)s") % {"change": signed(-params["relief"])} if params["relief"] else ""


def equip(params: Json) -> str:
    return (
        _("%(name)s takes up: %(item)s") if params["kind"] == "weapon" else _("%(name)s puts on: %(item)s")
    ) % params


def use(params: Json) -> Line:
    text = _("%(name)s uses %(item)s on %(target)s") if params["target"] else _("%(name)s uses: %(item)s")
    if (result := params["result"]) is None:
        return Line(text % params)
    effects = [terms.hp(result["healed"])] if result["healed"] else []
    if result["stage"] != result["before"]:
        effects.append(rolls.course(result["before"], result["stage"]))
    return Line(text % params, ", ".join(effects) or _("no help"))


def joins(params: Json) -> Line:
    parts = [str(terms.ARCHETYPES[params["archetype"]])] if params["archetype"] else []
    parts += [f"{name} {params[stat]}" for stat, name in terms.STATS.items()]
    if params.get("off_map"):
        parts.append(_("not on the map yet"))
    return Line(_("%(name)s joins the party") % params, ", ".join(parts))


def sheet_value(field: str, value: object) -> str:
    match value:
        case bool():
            return _("yes") if value else _("no")
        case dict() | None if field == "disease":
            return terms.illness(value)
        case None:
            return "—"
    return str(CHOICES.get(field, {}).get(str(value), value))


def changes(params: Json) -> str:
    return common.sheet_changes(params, lambda field: str((common.LABELS | LABELS)[field]), sheet_value)


def award_xp(params: Json) -> Line:
    return Line(_("%(name)s gains %(amount)s XP") % params, _("level %(level)s!") % params if params["level"] else "")


def cold_day(params: Json) -> Line:
    spell = _("day %(days)s in a row") % params if "days" in params else ""
    return Line(_("%(name)s spends the day in the cold") % params, spell)


def clock(params: Json) -> str:
    if not params["days"]:
        return _("%(name)s is out of time: the GM may confirm the death") % params
    return _("%(name)s can hold on for %(days)s") % (params | {"days": terms.days(params["days"])})


def waived(params: Json) -> str:
    return _("%(name)s is spared %(step)s") % (params | {"step": terms.STEPS[params["step"]]})


def order_skipped(params: Json) -> Line:
    why = params["why"]
    cause = say((COMMON_REFUSALS | refusals.REFUSALS | fight.REFUSALS)[key_of(why["code"], why["case"])], why["params"])
    return Line(
        _("%(name)s skips an order: %(order)s") % (params | {"order": sheet.order_words(params["order"])}), str(cause)
    )


HEALTH: dict[str, Phrase] = {
    "sleep": lambda params: Line(_("%(name)s sleeps") % params, relief(params)),
    "rest": lambda params: Line(_("%(name)s rests") % params, relief(params)),
    "collapse": lambda params: Line(_("%(name)s collapses, and spends an action asleep") % params, relief(params)),
    "drops_asleep": gettext_lazy("%(name)s collapses, and sleeps into tomorrow"),
    "has_eaten": gettext_lazy("%(name)s has eaten today"),
    "starves": lambda params: Line(_("%(name)s goes hungry") % params, terms.hp(-1)),
    "cold_day": cold_day,
    "already_ill": gettext_lazy("%(name)s is already ill with something no weaker, so there is no test"),
    "wastes": lambda params: Line(_("%(name)s wastes away") % params, terms.hp(-1)),
    "falls": gettext_lazy("%(name)s falls, and is dying"),
    "gets_up": gettext_lazy("%(name)s gets up again"),
    "clock_starts": clock,
    "clock_ticks": clock,
    "add_condition": partial(common.add_condition, terms.condition_effects),
}
ITEMS: dict[str, Phrase] = {
    "equip": equip,
    "unequip": gettext_lazy("%(name)s puts away: %(item)s"),
    "eat": gettext_lazy("%(name)s eats: %(item)s"),
    "use": use,
    "add_item": lambda params: _("%(name)s gets: %(items)s") % terms.with_items(params),
}
RULINGS: dict[str, Phrase] = {
    "day_ends": gettext_lazy("Day %(day)s ends"),
    "waived": waived,
    "adjust": lambda params: Line(_("The GM edits the sheet of %(name)s") % params, changes(params)),
    "award_xp": award_xp,
    "set_weather": lambda params: (
        _("The weather changes: temperature %(change)s") % {"change": signed(params["temperature"])}
    ),
    "add_to_catalogue": gettext_lazy("Added to the catalogue: %(item)s"),
    "edit_catalogue": gettext_lazy("Changed in the catalogue: %(item)s"),
    "remove_from_catalogue": gettext_lazy("Struck from the catalogue: %(item)s"),
}
EVENTS: dict[str, Phrase] = {
    **rolls.EVENTS,
    **places.EVENTS,
    **fight.EVENTS,
    **HEALTH,
    **ITEMS,
    **RULINGS,
    "joins": joins,
    "set_orders": sheet.set_orders,
    "orders_run": gettext_lazy("%(name)s follows standing orders"),
    "order_skipped": order_skipped,
    "describe": lambda params: Line(_("%(name)s has more to tell") % params, changes(params)),
    "spotted": gettext_lazy("%(name)s is spotted"),
}
KINDS = {
    "rolls": Kind(gettext_lazy("Rolls"), {*rolls.EVENTS, "free_roll", *places.ROLLS, *fight.ROLLS}),
    "items": Kind(gettext_lazy("Items"), {*ITEMS, *places.ITEMS, "hand_over", "edit_item", "remove_item"}),
    "map": Kind(gettext_lazy("Map"), {*places.MAP, "search", "found"}),
    "fight": Kind(gettext_lazy("Fights"), {*fight.REPORT, "falls"}),
    "health": Kind(gettext_lazy("Health and sleep"), {*HEALTH, "infection", "resistance", "dies", "condition_ends"}),
    "gm": Kind(
        gettext_lazy("The GM's rulings"),
        {*RULINGS, *places.RULINGS, *fight.RULINGS, "add_condition", "appears", "undo", "configure"},
    ),
}
