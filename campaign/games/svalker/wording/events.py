"""The wording of Svalker's events. Never remove a released code: old logs still hold it."""

from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.games.svalker.wording import fight, places, refusals, rolls, sheet, terms
from campaign.games.svalker.wording.actions import UNROLLED, codes_of_kind, relief
from campaign.games.svalker.wording.fields import CHOICES, LABELS
from campaign.games.svalker.wording.traits import condition_effects
from campaign.wording import barter
from campaign.wording import events as shared
from campaign.wording import fields as shared_fields
from campaign.wording.events import Kind
from campaign.wording.lines import Line, Phrase, say, signed
from campaign.wording.refusals import REFUSALS as COMMON_REFUSALS
from campaign.wording.refusals import key_of
from rules.core.schema import Json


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
    return shared.sheet_changes(params, lambda field: str((shared_fields.LABELS | LABELS)[field]), sheet_value)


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


def cause_of(why: Json) -> str:
    phrase = (COMMON_REFUSALS | refusals.REFUSALS | fight.REFUSALS)[key_of(why["code"], why["case"])]
    return str(say(phrase, why["params"]))


def order_skipped(params: Json) -> Line:
    named = params | {"order": sheet.order_words(params["order"])}
    return Line(_("%(name)s skips an order: %(order)s") % named, cause_of(params["why"]))


HEALTH: dict[str, Phrase] = {
    "collapse": lambda params: Line(_("%(name)s collapses, and spends an action asleep") % params, relief(params)),
    "drops_asleep": gettext_lazy("%(name)s collapses, and sleeps into tomorrow"),
    "night_put_off": gettext_lazy("%(name)s is still fighting, so the night has to wait"),
    "night_comes": gettext_lazy("%(name)s is out of the fight, and the night comes at last"),
    "has_eaten": lambda params: Line(_("%(name)s has eaten today") % params, minor=True),
    "starves": lambda params: Line(_("%(name)s goes hungry") % params, terms.hp(-1)),
    "cold_day": cold_day,
    "already_ill": gettext_lazy("%(name)s is already ill with something no weaker, so there is no test"),
    "wastes": lambda params: Line(_("%(name)s wastes away") % params, terms.hp(-1)),
    "falls": gettext_lazy("%(name)s falls, and is dying"),
    "gets_up": gettext_lazy("%(name)s gets up again"),
    "clock_starts": clock,
    "clock_ticks": clock,
    "add_condition": partial(shared.add_condition, condition_effects),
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
    **{code: words.phrase for code, words in UNROLLED.items()},
    **places.EVENTS,
    **fight.EVENTS,
    **HEALTH,
    **RULINGS,
    "joins": joins,
    "add_item": lambda params: _("%(name)s gets: %(items)s") % terms.with_items(params),
    "set_orders": sheet.set_orders,
    "cannot_follow": lambda params: Line(_("%(name)s cannot follow %(companion)s") % params, cause_of(params["why"])),
    "order_skipped": order_skipped,
    "describe": lambda params: Line(_("%(name)s has more to tell") % params, changes(params)),
    "spotted": gettext_lazy("%(name)s is spotted"),
}
LANDMARKS = {"day_ends", "falls", "gets_up", "joins", "fight_starts", "round", "fight_ends"}
ROUNDS = {"round", "round_settles"}
KINDS = {
    "rolls": Kind(gettext_lazy("Rolls"), {*rolls.EVENTS, "free_roll"}),
    "items": Kind(
        gettext_lazy("Items"),
        {*codes_of_kind("items"), *places.ITEMS, "add_item", "hand_over", "edit_item", "remove_item", *barter.EVENTS},
    ),
    "map": Kind(gettext_lazy("Map"), {*codes_of_kind("map"), *places.MAP, "found"}),
    "fight": Kind(gettext_lazy("Fights"), {*codes_of_kind("fight"), *fight.REPORT, "falls"}),
    "health": Kind(gettext_lazy("Health and sleep"), {*codes_of_kind("health"), *HEALTH, "dies", "condition_ends"}),
    "gm": Kind(
        gettext_lazy("The GM's rulings"),
        {*RULINGS, *places.RULINGS, *fight.RULINGS, "add_condition", "appears", "undo", "configure"},
    ),
}
