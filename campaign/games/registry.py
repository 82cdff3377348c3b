"""The games on offer: one for each name in the setting `GAMES`."""

from django.conf import settings
from django.utils.module_loading import import_string

from campaign.games.installed import InstalledGame

GAMES: dict[str, InstalledGame] = {key: import_string(f"campaign.games.{key}.game.GAME") for key in settings.GAMES}
