"""A roll in words: who does what, the dice, what they come to, and where they come from."""

from collections.abc import Callable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext
from django_stubs_ext import StrOrPromise

from campaign.games.fate.wording import terms
from campaign.wording.base import Cause, Line, signed
from rules.core.schema import Json

# By purpose: without a target, and with one.
TITLES: dict[str, tuple[StrOrPromise, ...]] = {
    "check": (gettext_lazy("%(name)s makes a check"),),
    "opposed": (gettext_lazy("%(name)s makes an opposed roll"), gettext_lazy("%(name)s rolls against %(targets)s")),
    "attack": (gettext_lazy("%(name)s attacks"), gettext_lazy("%(name)s attacks %(targets)s")),
    "advantage": (
        gettext_lazy("%(name)s tries for an advantage"),
        gettext_lazy("%(name)s tries for an advantage over %(targets)s"),
    ),
    "defence": (gettext_lazy("%(name)s defends"),),
    "move": (gettext_lazy("%(name)s makes for another zone"),),
    "treat": (gettext_lazy("%(name)s treats a consequence"), gettext_lazy("%(name)s treats %(targets)s")),
    "buy": (gettext_lazy("%(name)s bargains"),),
}


def title(roll: Json) -> str:
    text = TITLES[roll["purpose"]][-1 if roll["target_names"] else 0]
    text %= {"name": roll["name"], "targets": ", ".join(roll["target_names"])}
    return f"{text} — {roll['label']}" if roll["label"] else text


def causes(roll: Json) -> list[Cause]:
    if roll["skill"] is None:
        return []
    reasons = {
        "condition": ("", "F23"),
        "hidden": (pgettext("modifier", "hidden"), "F23"),
        "token": (_("fate token"), "F3"),
        "advantage": ("", "F3"),
    }
    found = [Cause(f"{terms.skill(roll['skill'])} {signed(roll['base'])}", "F4")]
    for modifier in roll["modifiers"]:
        reason, rule = reasons[modifier["reason"]]
        found.append(Cause(f"{modifier['name'] or reason} {signed(modifier['bonus'])}", rule))
    return found


def score(roll: Json) -> str:
    if roll["difficulty"] is None:
        return terms.rated(roll["total"])
    return _("%(total)s against %(other)s") % {"total": terms.rated(roll["total"]), "other": signed(roll["difficulty"])}


def line(roll: Json, result: str, *, text: str = "", provisional: bool = False) -> Line:
    rolled = roll["faces"] is not None
    return Line(
        text or title(roll),
        result=result,
        roll=roll,
        dice=" ".join(f"[{terms.FACES[face]}]" for face in roll["faces"] or []),
        score=score(roll) if rolled else "",
        causes=causes(roll) + ([Cause(_("real dice"), "dice")] if rolled and roll["by_hand"] else []),
        provisional=provisional,
    )


def closed(result: Callable[[Json], str]) -> Callable[[Json], Line]:
    return lambda params: line(params["roll"], result(params))


def waits(params: Json) -> Line:
    roll = params["roll"]
    return line(roll, _("waits for real dice") if roll["faces"] is None else _("not final yet"), provisional=True)


def spends(params: Json) -> Line:
    text = _("%(name)s uses an advantage: %(advantage)s") if params["advantage"] else _("%(name)s spends a fate token")
    if params["effect"] == "reroll":
        return line(params["roll"], _("thrown again"), text=text % params)
    return Line(text % params, "+2")


@closed
def check(params: Json) -> str:
    return {True: _("passed"), False: _("failed"), None: ""}[params["roll"]["passed"]]


@closed
def attack(params: Json) -> str:
    shares = params["shares"]
    return ", ".join(f"{name} {signed(share)}" for name, share in shares) if len(shares) > 1 else ""


@closed
def treat(params: Json) -> str:
    if params["roll"]["passed"] is None:
        return ""
    if params["rests"] is None:
        return _("no help")
    return terms.heals_after(params["rests"]) if params["rests"] else _("passed")


EVENTS: dict[str, Callable[[Json], Line]] = {
    "roll_waits": waits,
    "roll_dropped": closed(lambda params: _("comes to nothing")),
    "spends": spends,
    "check": check,
    "opposed": closed(lambda params: ""),
    "attack": attack,
    "advantage": closed(lambda params: ""),
    "defence": closed(lambda params: ""),
    "move": closed(lambda params: _("gets there") if params["arrives"] else _("stays put")),
    "treat": treat,
    "buy": closed(lambda params: _("it is a deal") if params["bought"] else _("cannot afford it")),
}
