"""The rulebook's words, and the small phrases that are built from them."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy
from django_stubs_ext import StrOrPromise

from campaign.wording.base import counted, signed
from rules.core.schema import Json

Names = dict[str, StrOrPromise]

STATS: Names = {
    "strength": gettext_lazy("Strength"),
    "agility": gettext_lazy("Agility"),
    "instinct": gettext_lazy("Instinct"),
}
ARCHETYPES: Names = {"strong": gettext_lazy("strong"), "agile": gettext_lazy("agile"), "clever": gettext_lazy("clever")}
STATUSES: Names = {"active": gettext_lazy("up and about"), "dying": gettext_lazy("dying"), "dead": gettext_lazy("dead")}
STAGES: dict[int, StrOrPromise] = {
    0: gettext_lazy("healthy"),
    1: gettext_lazy("mild illness"),
    2: gettext_lazy("moderate illness"),
    3: gettext_lazy("severe illness"),
    4: gettext_lazy("at death's door"),
}
COLD: dict[int, StrOrPromise] = {-1: gettext_lazy("cold"), -2: gettext_lazy("very cold")}
KINDS: Names = {
    "weapon": gettext_lazy("Weapon"),
    "clothing": gettext_lazy("Clothing"),
    "tool": gettext_lazy("Tool"),
    "food": gettext_lazy("Food"),
    "resource": gettext_lazy("Resource"),
    "other": gettext_lazy("Other"),
}
TERRAINS: Names = {
    "plain": gettext_lazy("plain"),
    "jungle": gettext_lazy("jungle"),
    "swamp": gettext_lazy("swamp"),
    "hills": gettext_lazy("hills"),
    "ruins": gettext_lazy("ruins"),
    "junkyard": gettext_lazy("junkyard"),
    "water": gettext_lazy("shallows"),
}
REACHES: Names = {"melee": gettext_lazy("melee"), "ranged": gettext_lazy("ranged")}
PURPOSES: Names = {
    "check": gettext_lazy("Check"),
    "hunt": gettext_lazy("Hunt"),
    "treat_wounds": gettext_lazy("Treat wounds"),
    "treat_disease": gettext_lazy("Treat disease"),
    "hide": pgettext_lazy("action", "Hide"),
    "spot": gettext_lazy("Spot"),
    "infection": gettext_lazy("Infection test"),
    "resistance": gettext_lazy("Resistance"),
    "search": pgettext_lazy("action", "Search"),
    "identify": gettext_lazy("Identify"),
    "gather": gettext_lazy("Gather"),
    "perform": gettext_lazy("The GM's own actions"),
    "attack_melee": gettext_lazy("Melee attack"),
    "attack_ranged": gettext_lazy("Ranged attack"),
    "defence_melee": gettext_lazy("Melee defence"),
    "defence_ranged": gettext_lazy("Ranged defence"),
    "flee": gettext_lazy("Flee"),
    "chase": gettext_lazy("Chase"),
}
DEEDS: Names = {
    "sleep": gettext_lazy("Sleep"),
    "rest": gettext_lazy("Rest"),
    "equip": gettext_lazy("Equip"),
    "unequip": gettext_lazy("Put away"),
    "eat": gettext_lazy("Eat"),
    "use": gettext_lazy("Use"),
    "pick_up": gettext_lazy("Pick up"),
}
STEPS: Names = {
    "food": gettext_lazy("food and hunger"),
    "cold": gettext_lazy("the day in the cold"),
    "resistance": gettext_lazy("the resistance roll"),
    "wasting": gettext_lazy("the HP lost to disease"),
    "clock": gettext_lazy("the dying clock"),
    "conditions": gettext_lazy("the countdown of conditions"),
}


def successes(count: int) -> str:
    return ngettext("%(count)s success", "%(count)s successes", count) % {"count": count}


def dice(count: int) -> str:
    return ngettext("%(count)s die", "%(count)s dice", count) % {"count": count}


def days(count: int) -> str:
    return ngettext("%(count)s day", "%(count)s days", count) % {"count": count}


def actions(count: int) -> str:
    return ngettext("%(count)s action", "%(count)s actions", count) % {"count": count}


def hp(change: int) -> str:
    return _("%(change)s HP") % {"change": signed(change)}


def shift(extra_dice: int, pip: int) -> str:
    """As the rulebook writes it: "+1 die" changes the pool, and a bare "+1" every face."""
    if not extra_dice:
        return signed(pip) if pip else ""
    pool = ("+" if extra_dice > 0 else "−") + dice(abs(extra_dice))
    return _("%(dice)s and %(pip)s to each") % {"dice": pool, "pip": signed(pip)} if pip else pool


def with_items(params: Json) -> Json:
    return params | {"items": ", ".join(counted(item["name"], item["quantity"]) for item in params["items"])}


def illness(disease: Json | None) -> str:
    if not disease:
        return str(STAGES[0])
    return _("%(stage)s of strength %(strength)s") % {
        "stage": STAGES[disease["stage"]],
        "strength": disease["strength"],
    }


def condition_effects(condition: Json) -> str:
    parts = []
    if modifier := shift(condition["dice"], condition["pip"]):
        purposes = ", ".join(str(PURPOSES[purpose]) for purpose in condition["on"])
        parts.append(
            f"{modifier} ({purposes})" if purposes else _("%(modifier)s on all rolls") % {"modifier": modifier}
        )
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
