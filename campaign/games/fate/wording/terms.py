"""The rulebook's names."""

from django.utils.translation import get_language, gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaign.wording.lines import signed
from rules.core.schema import Json
from rules.fate.characters import skills
from rules.fate.rolls import ladder

Names = dict[str, StrOrPromise]

RUNGS: Names = {
    "terrible": _("Terrible"),
    "poor": _("Poor"),
    "mediocre": _("Mediocre"),
    "average": _("Average"),
    "fair": _("Fair"),
    "good": _("Good"),
    "great": _("Great"),
    "superb": _("Superb"),
    "fantastic": _("Fantastic"),
    "epic": _("Epic"),
    "legendary": _("Legendary"),
}
SEVERITIES: Names = {
    "mild": pgettext_lazy("consequence", "mild"),
    "moderate": pgettext_lazy("consequence", "moderate"),
    "severe": pgettext_lazy("consequence", "severe"),
    "extreme": pgettext_lazy("consequence", "extreme"),
}
TRACKS: Names = {"physical": _("physical"), "mental": _("mental")}
STATUSES: Names = {"active": _("in play"), "taken_out": _("taken out"), "dead": _("dead")}
SIDES: Names = {"party": _("Party"), "enemies": _("Enemies"), "others": _("A third side")}
FACES = {-1: "−", 0: "0", 1: "+"}


def skill_names(skill: str) -> list[str]:
    """A skill's names in the reader's language, the usual one first. They live in the rules, which accept any."""
    names = (skills.MUNDANE | skills.MAGIC).get(skill)
    if names is None:
        return [skill]
    russian = (get_language() or "").startswith("ru")
    return [name.capitalize() for name in (skill, *names) if name.isascii() != russian]


def skill(name: str) -> str:
    return skill_names(name)[0]


def rung(total: int) -> str:
    return str(RUNGS[ladder.rung(total)])


def rated(total: int) -> str:
    return f"{signed(total)} {rung(total)}"


def track(name: str) -> str:
    return str(TRACKS.get(name, name))


def side(name: str) -> str:
    return str(SIDES.get(name, name))


def tokens(count: int) -> str:
    return ngettext("%(count)s fate token", "%(count)s fate tokens", count) % {"count": count}


def stress(count: int) -> str:
    return ngettext("%(count)s point of stress", "%(count)s points of stress", count) % {"count": count}


def heals_after(rests: int) -> str:
    return ngettext("heals after %(count)s long rest", "heals after %(count)s long rests", rests) % {"count": rests}


def condition_effects(condition: Json) -> str:
    parts = []
    if condition["bonus"]:
        text = (
            gettext("%(modifier)s on the next roll") if condition.get("once") else gettext("%(modifier)s on all rolls")
        )
        parts.append(text % {"modifier": signed(condition["bonus"])})
    if count := condition["turns"]:
        parts.append(ngettext("%(count)s scene", "%(count)s scenes", count) % {"count": count})
    return ", ".join(parts)


def orders(given: Json) -> str:
    defence = given["defence"] and gettext("Defence: %(skill)s") % {"skill": skill(given["defence"])}
    return "; ".join(filter(None, [defence, given["spend_stress"] and gettext("Spend stress")]))
