from django.utils.translation import gettext_lazy as _

from campaign.games.fate import sample
from campaign.games.fate.starter_kit import starter_kit
from campaign.games.fate.wording.game import WORDING
from campaign.games.installed import InstalledGame, Sample
from rules.fate.system import FateSystem

GAME = InstalledGame(
    name=_("House Fate"),
    blurb=_("A short Fate for any setting: four dice and a skill, aspects that earn tokens, and fights across zones."),
    system=FateSystem(),
    wording=WORDING,
    starter_kit=starter_kit,
    sample=Sample(_("The Salt Bell"), sample.SEED, sample.script),
)
