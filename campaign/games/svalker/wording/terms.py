"""The rulebook's words, and the small phrases that are built from them."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django_stubs_ext import StrOrPromise

from campaign.wording.lines import counted, signed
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
    """A modifier in the rulebook's notation: "+1 die" changes the pool, and a bare "+1" changes every face."""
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
