"""All of the game's words, added to those that every game shares."""

from django.utils.translation import gettext_lazy as _

from campaign.games.fate.wording import events, fields, refusals, rolls, sheet
from campaign.wording import events as shared
from campaign.wording import fields as shared_fields
from campaign.wording.events import EventWording
from campaign.wording.fields import FieldWording
from campaign.wording.game import TurnWording, Wording

TURNS = TurnWording(
    title=_("Scene %(turn)s"),
    say_done=_("Done with this scene"),
    is_done=_("You are done with this scene."),
    prompts={
        "end_turn": _("The players are done with this scene"),
        "decision": _("A decision waits for you"),
        "check": _("The GM asks you for a check"),
        "post": _("A post awaits your answer"),
        "barter": _("An offer of barter waits for you"),
        "turn": _("It is your turn in the conflict"),
        "character": _("Make your character"),
        "acceptance": _("A new character waits to be accepted"),
        "advantage": _("An advantage waits to be handed out"),
    },
    waits={
        "dice": _("owes dice"),
        "barter": _("answers an offer"),
        "check": _("owes a check"),
        "spend": _("decides on a roll"),
        "defence": _("has to defend"),
        "absorb": _("has to absorb damage"),
        "verdict": _("owes a verdict"),
        "compel": _("answers a compel"),
        "turn": _("has the turn"),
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
        shared.EVENTS | events.EVENTS, shared.KINDS | events.KINDS, FIELDS, shared.LANDMARKS | events.LANDMARKS
    ),
    rolls=rolls.ROLLS,
    fields=FIELDS,
    refusals=refusals.REFUSALS,
    words={},
    sheet=sheet.rows,
)
