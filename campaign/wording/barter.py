"""Barter in words: its events and its refusals."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.wording.lines import Line, Phrase, counted
from rules.core.schema import Json


def goods(listed: Iterable[Json]) -> str:
    return ", ".join(counted(each["name"], each["quantity"]) for each in listed) or _("nothing")


def terms(params: Json) -> str:
    return _("gives: %(gives)s; gets: %(wants)s") % {side: goods(params[side]) for side in ("gives", "wants")}


EVENTS: dict[str, Phrase] = {
    "offer_barter": lambda params: Line(_("%(name)s offers a barter to %(to)s") % params, terms(params)),
    "barter": lambda params: Line(_("%(name)s barters with %(to)s") % params, terms(params)),
    "decline_barter": gettext_lazy("%(name)s declines the offer of %(to)s"),
    "withdraw_barter": gettext_lazy("%(name)s withdraws the offer to %(to)s"),
    "barter_lapses": gettext_lazy("The barter between %(one)s and %(other)s is off"),
    "show_wares": lambda params: (
        (_("%(name)s lays out wares") if params["count"] else _("%(name)s puts the wares away")) % params
    ),
}

REFUSALS: dict[str, Phrase] = {
    "not_found.barter": gettext_lazy("That offer no longer stands."),
    "not_enough.goods": gettext_lazy("There is not that much of “%(item)s”: only %(has)s."),
    "no_barter.empty": gettext_lazy("Choose something to give, or to ask for."),
    "no_barter.fight": gettext_lazy("%(name)s is fighting, and cannot barter."),
    "no_barter.night": gettext_lazy("%(name)s has a roll of the night that still waits. Settle that first."),
    "no_barter.unseen": gettext_lazy("One of the two is in hiding, so they cannot barter."),
    "no_barter.party": gettext_lazy("Only a GM character lays out wares. The party's packs are in view already."),
}
