"""What a condition, an item, a recipe or an action does, in a few words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.games.svalker.wording.actions import PURPOSES
from campaign.games.svalker.wording.terms import REACHES, STATS, actions, days, shift, successes
from campaign.wording.lines import counted, signed
from rules.core.schema import Json


def condition_effects(condition: Json) -> str:
    parts = []
    if modifier := shift(condition["dice"], condition["pip"]):
        purposes = ", ".join(str(PURPOSES[purpose]) for purpose in condition["on"])
        if condition.get("once"):
            modifier = _("%(modifier)s on the next roll") % {"modifier": modifier}
        elif not purposes:
            modifier = _("%(modifier)s on all rolls") % {"modifier": modifier}
        parts.append(f"{modifier} ({purposes})" if purposes else modifier)
    if condition["temperature"]:
        parts.append(_("temperature %(change)s") % {"change": signed(condition["temperature"])})
    if condition["turns"]:
        parts.append(days(condition["turns"]))
    return ", ".join(parts)


def item_traits(item: Json) -> str:
    parts = []
    if item["identify_needs"]:
        disguise = {"name": item["unknown_name"] or "???", "successes": successes(item["identify_needs"])}
        parts.append(_("seen as “%(name)s”; to identify: %(successes)s") % disguise)
    if item["kind"] == "weapon":
        stat = STATS[item["stat"]] if item["stat"] else _("Strength or Agility")
        parts.append(f"{REACHES['melee']} ({stat})" if item["reach"] == "melee" else str(REACHES["ranged"]))
        if item["damage"] != 1:
            parts.append(_("damage %(damage)s") % item)
    if item["kind"] == "food":
        parts.append(_("bad food (%(badness)s)") % item if item["badness"] else _("good food"))
    parts += [f"{PURPOSES[effect['on']]} {shift(effect['dice'], effect['pip']) or 0}" for effect in item["effects"]]
    if item["warmth"]:
        parts.append(_("warmth %(change)s") % {"change": signed(item["warmth"])})
    if item["tool_for"]:
        parts.append(_("tool: %(uses)s") % {"uses": ", ".join(str(PURPOSES[use]) for use in item["tool_for"])})
    if item["heals"]:
        parts.append(_("heals %(heals)s HP") % item)
    if item["cures"]:
        parts.append(ngettext("cures %(cures)s stage", "cures %(cures)s stages", item["cures"]) % item)
    return " · ".join(parts)


def yield_traits(offered: Json) -> str:
    parts = [_("%(per_success)s per success") % offered]
    if offered["kind"] == "food":
        parts.append(_("bad food (%(badness)s)") % offered if offered["badness"] else _("good food"))
    return ", ".join(parts)


def recipe_traits(recipe: Json) -> str:
    cost = [actions(recipe["actions"]), *(counted(name, amount) for name, amount in recipe["resources"].items())]
    if recipe["buildings"]:
        cost.append(_("needs: %(buildings)s") % {"buildings": ", ".join(recipe["buildings"])})
    if item := recipe["item"]:
        name, traits = counted(item["name"], item["quantity"]), item_traits(item)
    else:
        name, warmth = recipe["building"]["name"], recipe["building"]["warmth"]
        traits = _("warmth %(change)s") % {"change": signed(warmth)} if warmth else ""
    return f"{', '.join(cost)} → {name}" + (f" ({traits})" if traits else "")


def action_traits(action: Json) -> str:
    parts = [actions(action["actions"]), _("fatigue %(change)s") % {"change": signed(action["fatigue"])}]
    if action["stat"]:
        parts.append(str(STATS[action["stat"]]))
        if action["difficulty"]:
            parts.append(_("difficulty %(difficulty)s") % action)
    return ", ".join(parts)
