from django.apps import AppConfig
from django.core import checks


class SheetsConfig(AppConfig):
    name = "sheets"

    def ready(self) -> None:
        from sheets.checks import check_games

        checks.register(check_games)
