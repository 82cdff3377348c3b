"""The wording of the GM's rulings on rolls, and of standing orders, in any game."""

from collections.abc import Callable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.wording.lines import Line, Phrase
from rules.core.schema import Json

RULING = gettext_lazy("the GM's ruling")  # for a modifier that was given no reason


def events(modifier: Callable[[Json], str], tested: Callable[[Json], str]) -> dict[str, Phrase]:
    """A game words the numbers of a ruling, and what a check tests at which difficulty."""

    def ruled(ruling: Json | None) -> str:
        return f"{ruling['reason'] or RULING} {modifier(ruling)}" if ruling and modifier(ruling) else ""

    def ask_check(params: Json) -> Line:
        check = params["check"]
        text = " — ".join(filter(None, [_("%(name)s is asked for a check") % params, check["label"]]))
        return Line(text, ", ".join(filter(None, [tested(check), ruled(check)])))

    return {
        "ask_check": ask_check,
        "withdraw_check": lambda params: Line(_("%(name)s no longer has to make a check") % params, params["label"]),
        "amend_roll": lambda params: Line(_("%(name)s gets a modifier to the roll") % params, ruled(params["ruling"])),
    }


REFUSALS: dict[str, Phrase] = {
    "no_modifier": gettext_lazy("Say how much the modifier is."),
    "not_found.check": gettext_lazy("That check is not asked for any more."),
    "no_player": gettext_lazy("%(name)s has no player to ask. Roll it yourself."),
    "no_orders": gettext_lazy("%(name)s has no standing order for this."),
    "no_forecast": gettext_lazy("There is a look ahead only for Svalker's fights and days."),
}
