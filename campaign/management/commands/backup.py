from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from campaign.backups import copying, schedule
from campaign.management.base import HostCommand


class Command(HostCommand):
    help = "Copies the whole database, and prints where to. It is safe while the server runs."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", nargs="?", type=Path, help="a new file, or a folder (default: DIR/backups)")

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        if file is None:
            file = copying.default_path()
        elif file.is_dir():
            file /= copying.new_name()
        elif schedule.AUTOMATIC.fullmatch(file.name):
            raise CommandError(f"{file.name} is named as the daily backups are, which are deleted in time")
        self.stdout.write(str(copying.back_up(file)))
