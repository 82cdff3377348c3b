"""What characters do, in words: a row for each purpose of a roll, and for each action that rolls nothing."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy
from django_stubs_ext import StrOrPromise

from campaign.games.svalker.wording import terms
from campaign.wording.lines import Line, Phrase, counted, signed, with_quantity
from campaign.wording.rolls import passed_or_failed
from rules.core.schema import Json
from rules.svalker.rolls.view import RollView


class Rolled(NamedTuple):
    label: StrOrPromise  # on its button, and in lists
    title: StrOrPromise  # in the log
    # Words the result, given the roll and the parameters that its rule passed to `report`.
    result: Callable[[RollView, Json], str] = lambda roll, params: ""
    title_with_target: StrOrPromise | None = None
    kind: str = "rolls"  # the log filter that lists it, in addition to "rolls"


class Unrolled(NamedTuple):
    label: StrOrPromise
    phrase: Phrase  # for the event with the same code
    kind: str  # the filter of the log that finds it: `health`, `items` or `map`


def course(before: int, stage: int) -> str:
    """Says whether a disease got better, got worse, or stayed the same."""
    if not stage:
        return _("recovers")
    way = (
        _("better: %(stage)s") if stage < before else _("worse: %(stage)s") if stage > before else _("still %(stage)s")
    )
    return way % {"stage": terms.STAGES[stage]}


def hunt(roll: RollView, params: Json) -> str:
    if not params["meat"]:
        return _("no catch")
    meat = ngettext("%(meat)s raw meat", "%(meat)s raw meat", params["meat"]) % params
    return _("%(meat)s and a hide") % {"meat": meat} if params["hides"] else meat


def treat_wounds(roll: RollView, params: Json) -> str:
    if params["healed"] is None:
        return ""
    return terms.hp(params["healed"]) if params["healed"] else _("no help")


def treat_disease(roll: RollView, params: Json) -> str:
    return _("+%(added)s to tonight's resistance") % params if params["added"] else _("no help")


def hide(roll: RollView, params: Json) -> str:
    return _("out of sight") if params["hidden"] else _("in plain sight")


def spot(roll: RollView, params: Json) -> str:
    return _("notices") if params["found"] else _("notices nothing")


def infection(roll: RollView, params: Json) -> str:
    if params["result"] == "ill":
        return _("falls ill, with a disease of strength %(strength)s") % params
    return _("the disease grows to strength %(strength)s") % params if params["result"] == "stronger" else _("no harm")


def resistance(roll: RollView, params: Json) -> str:
    return course(params["before"], params["stage"])


def so_far(params: Json) -> str:
    return ngettext("%(total)s success in all", "%(total)s successes in all", params["total"]) % params


def search(roll: RollView, params: Json) -> str:
    if params["total"] is None:
        return _("comes to nothing")
    result = _("a find!") if params["found"] else _("nothing found")
    return f"{result} ({so_far(params)})"


def identify(roll: RollView, params: Json) -> str:
    if params["total"] is None:
        return _("comes to nothing")
    if params["true_name"]:
        return _("it is: %(true_name)s") % params
    return _("still a mystery") + f" ({so_far(params)})"


def gather(roll: RollView, params: Json) -> str:
    return f"{params['item']} ×{params['quantity']}" if params["quantity"] else _("nothing found")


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
        effects.append(course(result["before"], result["stage"]))
    return Line(text % params, ", ".join(effects) or _("no help"))


def amounts(pairs: Iterable[tuple[str, int]]) -> str:
    return ", ".join(counted(name, quantity) for name, quantity in pairs)


def build(params: Json) -> Line:
    progress = _("finished") if params["done"] >= params["of"] else _("%(done)s of %(of)s") % params
    spent = _("uses up: %(resources)s") % {"resources": amounts(params["spent"])} if params["spent"] else ""
    return Line(_("%(name)s builds: %(recipe)s") % params, "; ".join(filter(None, [progress, spent])))


# By `Purpose`, in the order in which forms list them.
ROLLED = {
    "check": Rolled(gettext_lazy("Check"), gettext_lazy("%(name)s makes a check"), passed_or_failed),
    "hunt": Rolled(gettext_lazy("Hunt"), gettext_lazy("%(name)s hunts"), hunt),
    "treat_wounds": Rolled(
        gettext_lazy("Treat wounds"),
        gettext_lazy("%(name)s treats wounds"),
        treat_wounds,
        gettext_lazy("%(name)s treats the wounds of %(target_name)s"),
    ),
    "treat_disease": Rolled(
        gettext_lazy("Treat disease"),
        gettext_lazy("%(name)s treats a disease"),
        treat_disease,
        gettext_lazy("%(name)s treats the disease of %(target_name)s"),
    ),
    "hide": Rolled(
        pgettext_lazy("action", "Hide"),
        gettext_lazy("%(name)s hides"),
        hide,
        gettext_lazy("%(name)s hides from %(target_name)s"),
    ),
    "spot": Rolled(
        gettext_lazy("Spot"),
        gettext_lazy("%(name)s looks about"),
        spot,
        gettext_lazy("%(name)s looks for %(target_name)s"),
    ),
    "infection": Rolled(
        gettext_lazy("Infection test"), gettext_lazy("%(name)s risks infection"), infection, kind="health"
    ),
    "resistance": Rolled(
        gettext_lazy("Resistance"), gettext_lazy("%(name)s fights the disease"), resistance, kind="health"
    ),
    "search": Rolled(pgettext_lazy("action", "Search"), gettext_lazy("%(name)s searches"), search, kind="map"),
    "identify": Rolled(gettext_lazy("Identify"), gettext_lazy("%(name)s studies a mystery"), identify),
    "gather": Rolled(gettext_lazy("Gather"), gettext_lazy("%(name)s gathers"), gather),
    "perform": Rolled(gettext_lazy("The GM's own actions"), gettext_lazy("%(name)s takes an action"), passed_or_failed),
    "attack_melee": Rolled(
        gettext_lazy("Melee attack"), gettext_lazy("%(name)s strikes at %(target_name)s"), kind="fight"
    ),
    "attack_ranged": Rolled(
        gettext_lazy("Ranged attack"), gettext_lazy("%(name)s takes aim at %(target_name)s"), kind="fight"
    ),
    "defence_melee": Rolled(gettext_lazy("Melee defence"), gettext_lazy("%(name)s fends off blows"), kind="fight"),
    "defence_ranged": Rolled(gettext_lazy("Ranged defence"), gettext_lazy("%(name)s dodges"), kind="fight"),
    "flee": Rolled(gettext_lazy("Flee"), gettext_lazy("%(name)s runs"), kind="fight"),
    "chase": Rolled(gettext_lazy("Chase"), gettext_lazy("%(name)s gives chase"), kind="fight"),
}
# By the command's `type`.
UNROLLED = {
    "sleep": Unrolled(
        gettext_lazy("Sleep"), lambda params: Line(_("%(name)s sleeps") % params, relief(params)), "health"
    ),
    "rest": Unrolled(gettext_lazy("Rest"), lambda params: Line(_("%(name)s rests") % params, relief(params)), "health"),
    "build": Unrolled(gettext_lazy("Build"), build, "map"),
    "equip": Unrolled(gettext_lazy("Equip"), equip, "items"),
    "unequip": Unrolled(gettext_lazy("Put away"), gettext_lazy("%(name)s puts away: %(item)s"), "items"),
    "eat": Unrolled(
        gettext_lazy("Eat"), lambda params: Line(_("%(name)s eats: %(item)s") % params, brief=_("eats")), "items"
    ),
    "use": Unrolled(gettext_lazy("Use"), use, "items"),
    "pick_up": Unrolled(
        gettext_lazy("Pick up"), lambda params: _("%(name)s picks up: %(item)s") % with_quantity(params), "items"
    ),
}

PURPOSES = {purpose: words.label for purpose, words in ROLLED.items()}
LABELS = PURPOSES | {command: words.label for command, words in UNROLLED.items()}


def codes_of_kind(kind: str) -> set[str]:
    return {code for code, words in (ROLLED | UNROLLED).items() if words.kind == kind}
