"""What every new campaign starts with: some kinds of mob."""

from django.utils.translation import gettext as _

from rules.core.commands import Command
from rules.fate import setting


def starter_kit() -> list[Command]:
    return [
        setting.AddMob(name=_("Thug"), skills={"melee": 1, "strength": 1}, mental_stress=1),
        setting.AddMob(name=_("Crossbowman"), skills={"shooting": 2, "perception": 1}),
        setting.AddMob(name=_("Watchdog"), skills={"perception": 3, "melee": 2, "agility": 1}, physical_stress=1),
    ]
