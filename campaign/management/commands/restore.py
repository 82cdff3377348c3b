from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from campaign import backups
from campaign.management.base import HostCommand


class Command(HostCommand):
    help = "Replaces the SQLite database with a backup, and keeps a copy of the one that it replaces."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if kept := backups.restore(file):
            self.stdout.write(f"The database as it was is kept in {kept}.")
        self.migrate(upgrade=True)
        self.stdout.write(f"Restored {file}.")
