"""All of the game's words, added to those that every game shares."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaign.games.svalker.wording import events, fields, fight, refusals, rolls, sheet
from campaign.wording import events as shared
from campaign.wording import fields as shared_fields
from campaign.wording.events import EventWording
from campaign.wording.fields import FieldWording
from campaign.wording.game import TurnWording, Wording

TURNS = TurnWording(
    title=_("Day %(turn)s"),
    say_done=_("Done for today"),
    is_done=_("You are done for today."),
    prompts={
        "decision": _("A decision waits for you"),
        "check": _("The GM asks you for a check"),
        "post": _("A post awaits your answer"),
        "barter": _("An offer of barter waits for you"),
        "declare": _("Declare your move in the fight"),
        "resolve_round": _("Everybody has declared: throw the dice"),
        "actions": _("You have actions left"),
        "character": _("Make your svalker"),
        "end_turn": _("Everyone has acted: end the day"),
    },
    waits={
        "dice": _("owes dice"),
        "barter": _("answers an offer"),
        "check": _("owes a check"),
        "luck": _("decides on Luck"),
        "declaration": _("yet to declare"),
        "death": _("awaits the GM's ruling"),
        "actions": _("has actions left"),
    },
)
FIELDS = FieldWording(
    labels=shared_fields.LABELS | fields.LABELS,
    hints=shared_fields.HINTS | fields.HINTS,
    choices=shared_fields.CHOICES | fields.CHOICES,
)
WORDING = Wording(
    turns=TURNS,
    events=EventWording(
        shared.EVENTS | events.EVENTS,
        shared.KINDS | events.KINDS,
        FIELDS,
        shared.LANDMARKS | events.LANDMARKS,
        events.ROUNDS,
    ),
    rolls=rolls.ROLLS,
    fields=FIELDS,
    refusals=refusals.REFUSALS | fight.REFUSALS,
    words={"mystery": _("Odd thing"), "raw_meat": _("Raw meat"), "hide": pgettext_lazy("animal skin", "Hide")},
    sheet=sheet.rows,
)
