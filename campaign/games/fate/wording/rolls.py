"""The wording of a roll: its title, dice, total and modifiers."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext
from django_stubs_ext import StrOrPromise

from campaign.games.fate.wording import terms
from campaign.wording import rulings
from campaign.wording.lines import Cause, Line, Phrase, signed
from campaign.wording.rolls import Die, RollWording, passed_or_failed
from rules.core.schema import Json
from rules.fate.rolls.view import RollView, Terms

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


def title(roll: Terms) -> str:
    text = TITLES[roll.purpose][-1 if roll.target_names else 0]
    text %= {"name": roll.name, "targets": ", ".join(roll.target_names)}
    return f"{text} — {roll.label}" if roll.label else text


def causes(roll: Terms) -> list[Cause]:
    if roll.skill is None or roll.base is None:
        return []
    reasons = {
        "condition": ("", "F23"),
        "hidden": (pgettext("modifier", "hidden"), "F23"),
        "token": (_("fate token"), "F3"),
        "advantage": ("", "F3"),
        "ruling": (str(rulings.RULING), "F2"),
    }
    found = [Cause(f"{terms.skill(roll.skill)} {signed(roll.base)}", "F4")]
    for modifier in roll.modifiers:
        reason, rule = reasons[modifier.reason]
        found.append(Cause(f"{modifier.name or reason} {signed(modifier.bonus)}", rule))
    return found


def score(roll: RollView) -> str:
    if roll.total is None:
        return ""
    if roll.difficulty is None:
        return terms.rated(roll.total)
    return _("%(total)s against %(other)s") % {"total": terms.rated(roll.total), "other": signed(roll.difficulty)}


def die(roll: RollView, face: int) -> Die:
    label, style = {-1: (_("minus"), "minus"), 0: (_("blank"), "blank"), 1: (_("plus"), "plus")}[face]
    return Die(label, f"fudge {style}", terms.FACES[face] if face else "")


ROLLS = RollWording(RollView, title, terms.FACES.__getitem__, die, score, causes)


def spends(params: Json) -> Line:
    text = _("%(name)s uses an advantage: %(advantage)s") if params["advantage"] else _("%(name)s spends a fate token")
    if params["effect"] == "reroll":
        return ROLLS.rerolled(params, text % params)
    return Line(text % params, "+2")


def attack(roll: RollView, params: Json) -> str:
    shares = params["shares"]
    return ", ".join(f"{name} {signed(share)}" for name, share in shares) if len(shares) > 1 else ""


def treat(roll: RollView, params: Json) -> str:
    if roll.passed is None:
        return ""
    if params["rests"] is None:
        return _("no help")
    return terms.heals_after(params["rests"]) if params["rests"] else _("passed")


def tested(check: Json) -> str:
    if check["difficulty"] is None:
        return terms.skill(check["skill"])
    return _("%(total)s against %(other)s") % {
        "total": terms.skill(check["skill"]),
        "other": signed(check["difficulty"]),
    }


EVENTS: dict[str, Phrase] = {
    **rulings.events(lambda ruling: signed(ruling["bonus"]) if ruling["bonus"] else "", tested),
    **ROLLS.events,
    "spends": spends,
    "check": ROLLS.closed(passed_or_failed),
    "attack": ROLLS.closed(attack),
    **dict.fromkeys(("opposed", "advantage", "defence"), ROLLS.closed(lambda roll, params: "")),
    "move": ROLLS.closed(lambda roll, params: _("gets there") if params["arrives"] else _("stays put")),
    "treat": ROLLS.closed(treat),
    "buy": ROLLS.closed(lambda roll, params: _("it is a deal") if params["bought"] else _("cannot afford it")),
}
