"""A roll in words: who does what, the dice, what they come to, and where they come from."""

from collections.abc import Callable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy
from django_stubs_ext import StrOrPromise

from campaign.games.svalker.wording import terms
from campaign.wording.base import Cause, Line
from rules.core.schema import Json

# What a modifier is called, unless it has a name of its own, and the rule behind it.
REASONS: dict[str, tuple[StrOrPromise, str]] = {
    "tired": (gettext_lazy("tired"), "S5"),
    "cold": (pgettext_lazy("modifier", "cold"), "S31"),
    "disease": (gettext_lazy("disease"), "S5"),
    "condition": ("", "S6"),
    "item": ("", "S12"),
    "jungle": (gettext_lazy("jungle"), "S18"),
    "unarmed": (gettext_lazy("unarmed"), "S18"),
    "bare_hands": (gettext_lazy("bare hands"), "S39"),
    "junk": (gettext_lazy("throwing junk"), "S39"),
    "full_attack": (gettext_lazy("Full Attack"), "S41"),
    "full_defence": (gettext_lazy("Full Defence"), "S42"),
    "no_tool": (gettext_lazy("no tool"), "S19"),
    "rested": (gettext_lazy("a day of rest"), "S34"),
    "foul_world": (gettext_lazy("foul world"), "S34"),
    "hidden": (pgettext_lazy("modifier", "hidden"), "S6"),
}

# By purpose: without a target, and with one.
TITLES: dict[str, tuple[StrOrPromise, ...]] = {
    "check": (gettext_lazy("%(name)s makes a check"),),
    "hunt": (gettext_lazy("%(name)s hunts"),),
    "treat_wounds": (
        gettext_lazy("%(name)s treats wounds"),
        gettext_lazy("%(name)s treats the wounds of %(target_name)s"),
    ),
    "treat_disease": (
        gettext_lazy("%(name)s treats a disease"),
        gettext_lazy("%(name)s treats the disease of %(target_name)s"),
    ),
    "hide": (gettext_lazy("%(name)s hides"), gettext_lazy("%(name)s hides from %(target_name)s")),
    "spot": (gettext_lazy("%(name)s looks about"), gettext_lazy("%(name)s looks for %(target_name)s")),
    "search": (gettext_lazy("%(name)s searches"),),
    "identify": (gettext_lazy("%(name)s studies a mystery"),),
    "gather": (gettext_lazy("%(name)s gathers"),),
    "perform": (gettext_lazy("%(name)s takes an action"),),
    "attack_melee": (gettext_lazy("%(name)s strikes at %(target_name)s"),),
    "attack_ranged": (gettext_lazy("%(name)s takes aim at %(target_name)s"),),
    "defence_melee": (gettext_lazy("%(name)s fends off blows"),),
    "defence_ranged": (gettext_lazy("%(name)s dodges"),),
    "flee": (gettext_lazy("%(name)s runs"),),
    "chase": (gettext_lazy("%(name)s gives chase"),),
    "infection": (gettext_lazy("%(name)s risks infection"),),
    "resistance": (gettext_lazy("%(name)s fights the disease"),),
}


def title(roll: Json) -> str:
    text = TITLES[roll["purpose"]][-1 if roll["target_name"] else 0] % roll
    return f"{text} — {roll['label']}" if roll["label"] else text


def causes(roll: Json) -> list[Cause]:
    if roll["stat"] is None:
        return [Cause(_("%(pip)s to each die") % {"pip": terms.shift(0, roll["pip"])}, "S2")] if roll["pip"] else []
    found = [Cause(f"{terms.STATS[roll['stat']]} {roll['base']}", "S1")]
    for modifier in roll["modifiers"]:
        reason, rule = REASONS[modifier["reason"]]
        found.append(Cause(f"{modifier['name'] or reason} {terms.shift(modifier['dice'], modifier['pip'])}", rule))
    plain_sum = roll["base"] + sum(modifier["dice"] for modifier in roll["modifiers"])
    if plain_sum != roll["pool"]:
        limit = _("never under %(dice)s") if plain_sum < roll["pool"] else _("never over %(dice)s")
        found.append(Cause(limit % {"dice": terms.dice(roll["pool"])}, "S3"))
    if roll["treatment"]:
        found.append(Cause(_("treatment +%(successes)s") % {"successes": terms.successes(roll["treatment"])}, "S20"))
    if roll.get("bought"):
        found.append(Cause(_("Luck +%(successes)s") % {"successes": terms.successes(roll["bought"])}, "S7"))
    return found


def score(roll: Json) -> str:
    count = roll["successes"] + roll["treatment"]
    if roll["difficulty"] is None:
        return terms.successes(count)
    return _("%(successes)s, difficulty %(difficulty)s") % (roll | {"successes": terms.successes(count)})


def line(roll: Json, result: str, *, text: str = "", provisional: bool = False) -> Line:
    rolled = roll["faces"] is not None
    notes = [Cause(_("real dice"), "dice")] if rolled and roll["by_hand"] else []
    return Line(
        text or title(roll),
        result=result,
        roll=roll,
        dice=" ".join(f"[{face}]" for face in roll["faces"] or []),
        score=score(roll) if rolled else terms.dice(roll["pool"]),
        causes=causes(roll) + notes,
        provisional=provisional,
        minor=roll["in_round"] and not text,
    )


def closed(result: Callable[[Json], str]) -> Callable[[Json], Line]:
    return lambda params: line(params["roll"], result(params))


def waits(params: Json) -> Line:
    roll = params["roll"]
    return line(roll, _("waits for real dice") if roll["faces"] is None else _("not final yet"), provisional=True)


def luck_spent(params: Json) -> Line:
    if params["effect"] == "reroll":
        return line(params["roll"], _("thrown again"), text=_("%(name)s burns Luck to reroll") % params)
    return Line(_("%(name)s burns Luck for one more success") % params)


@closed
def check(params: Json) -> str:
    return {True: _("passed"), False: _("failed"), None: ""}[params["roll"]["passed"]]


@closed
def hunt(params: Json) -> str:
    if not params["meat"]:
        return _("no catch")
    meat = ngettext("%(meat)s raw meat", "%(meat)s raw meat", params["meat"]) % params
    return _("%(meat)s and a hide") % {"meat": meat} if params["hides"] else meat


@closed
def treat_wounds(params: Json) -> str:
    if params["healed"] is None:
        return ""
    return terms.hp(params["healed"]) if params["healed"] else _("no help")


@closed
def treat_disease(params: Json) -> str:
    return _("+%(added)s to tonight's resistance") % params if params["added"] else _("no help")


@closed
def hide(params: Json) -> str:
    return _("out of sight") if params["hidden"] else _("in plain sight")


@closed
def spot(params: Json) -> str:
    return _("notices") if params["found"] else _("notices nothing")


@closed
def infection(params: Json) -> str:
    if params["result"] == "ill":
        return _("falls ill, with a disease of strength %(strength)s") % params
    return _("the disease grows to strength %(strength)s") % params if params["result"] == "stronger" else _("no harm")


def course(before: int, stage: int) -> str:
    """How a disease has gone."""
    if not stage:
        return _("recovers")
    way = (
        _("better: %(stage)s") if stage < before else _("worse: %(stage)s") if stage > before else _("still %(stage)s")
    )
    return way % {"stage": terms.STAGES[stage]}


@closed
def resistance(params: Json) -> str:
    return course(params["before"], params["stage"])


EVENTS: dict[str, Callable[[Json], Line]] = {
    "roll_waits": waits,
    "roll_dropped": closed(lambda params: _("comes to nothing")),
    "luck_spent": luck_spent,
    "check": check,
    "hunt": hunt,
    "treat_wounds": treat_wounds,
    "treat_disease": treat_disease,
    "hide": hide,
    "spot": spot,
    "infection": infection,
    "resistance": resistance,
}
