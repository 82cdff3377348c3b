from django.utils.translation import gettext_lazy as _

from campaign.games.installed import InstalledGame, Sample
from campaign.games.svalker import sample
from campaign.games.svalker.starter_kit import starter_kit
from campaign.games.svalker.wording.game import WORDING
from rules.svalker.system import SvalkerSystem

GAME = InstalledGame(
    name=_("Svalker"),
    blurb=_("Survival on pools of six-sided dice: three actions a day against hunger, cold and disease."),
    system=SvalkerSystem(),
    wording=WORDING,
    starter_kit=starter_kit,
    sample=Sample(_("The Rusty Gully"), sample.SEED, sample.script),
)
