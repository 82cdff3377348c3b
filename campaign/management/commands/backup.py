from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from campaign import backups
from campaign.management.base import HostCommand


class Command(HostCommand):
    help = "Copies the whole database, and prints where to. It is safe while the server runs."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", nargs="?", type=Path, help="a new file, or a folder (default: DIR/backups)")

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        if file is None or file.is_dir():
            usual = backups.default_path()
            file = (file or usual.parent) / usual.name
        self.stdout.write(str(backups.back_up(file)))
