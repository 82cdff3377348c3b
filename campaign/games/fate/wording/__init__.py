from django.utils.translation import gettext_lazy as _

from campaign.games.fate import sample
from campaign.games.fate.wording import events, fields, refusals, sheet
from campaign.wording import common
from campaign.wording.base import Sample, Wording

WORDING = Wording(
    name=_("House Fate"),
    blurb=_("A short Fate for any setting: four dice and a skill, aspects that earn tokens, and fights across zones."),
    turn=_("Scene %(turn)s"),
    turn_ends="scene_ends",
    done=(_("Done with this scene"), _("You are done with this scene.")),
    prompts={
        "end_turn": _("The players are done with this scene"),
        "decision": _("A decision waits for you"),
        "turn": _("It is your turn in the conflict"),
        "character": _("Make your character"),
        "acceptance": _("A new character waits to be accepted"),
        "advantage": _("An advantage waits to be handed out"),
    },
    waits={
        "dice": _("owes dice"),
        "spend": _("decides on a roll"),
        "defence": _("has to defend"),
        "absorb": _("has to absorb damage"),
        "verdict": _("owes a verdict"),
        "compel": _("answers a compel"),
        "turn": _("has the turn"),
    },
    events=common.EVENTS | events.EVENTS,
    refusals=refusals.REFUSALS,
    kinds=common.KINDS | events.KINDS,
    labels=common.LABELS | fields.LABELS,
    hints=common.HINTS | fields.HINTS,
    choices=common.CHOICES | fields.CHOICES,
    words={},
    sheet=sheet.rows,
    starter_kit=sample.starter_kit,
    sample=Sample(_("The Salt Bell"), sample.SEED, sample.script),
)
