from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaign.games.svalker import sample, starter_kit
from campaign.games.svalker.wording import events, fields, fight, refusals, sheet
from campaign.wording import common
from campaign.wording.base import Sample, Wording

WORDING = Wording(
    name=_("Svalker"),
    blurb=_("Survival on pools of six-sided dice: three actions a day against hunger, cold and disease."),
    turn=_("Day %(turn)s"),
    turn_ends="day_ends",
    done=(_("Done for today"), _("You are done for today.")),
    prompts={
        "decision": _("A decision waits for you"),
        "declare": _("Declare your move in the fight"),
        "resolve_round": _("Everybody has declared: throw the dice"),
        "actions": _("You have actions left"),
        "character": _("Make your svalker"),
        "end_turn": _("Everyone has acted: end the day"),
    },
    waits={
        "dice": _("owes dice"),
        "luck": _("decides on Luck"),
        "declaration": _("yet to declare"),
        "death": _("awaits the GM's ruling"),
        "actions": _("has actions left"),
    },
    events=common.EVENTS | events.EVENTS,
    refusals=refusals.REFUSALS | fight.REFUSALS,
    kinds=common.KINDS | events.KINDS,
    labels=common.LABELS | fields.LABELS,
    hints=common.HINTS | fields.HINTS,
    choices=common.CHOICES | fields.CHOICES,
    words={"mystery": _("Odd thing"), "raw_meat": _("Raw meat"), "hide": pgettext_lazy("animal skin", "Hide")},
    sheet=sheet.rows,
    starter_kit=starter_kit.starter_kit,
    sample=Sample(_("The Rusty Gully"), sample.SEED, sample.script),
)
