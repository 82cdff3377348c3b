import sys
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from campaign.management.base import HostCommand
from campaign.models import User
from campaign.transfer import importing


class Command(HostCommand):
    help = "Makes a new campaign of an exported one, of any size, and prints its id as the last line."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", help="or - for standard input")
        parser.add_argument("--gm", required=True, metavar="NAME", help="the account that is to run it")

    def handle(self, *args: Any, file: str, gm: str, **options: Any) -> None:
        self.migrate()
        try:
            user = User.objects.get_by_natural_key(gm)
            raw = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
        except User.DoesNotExist as error:
            raise CommandError(f"there is no user called {gm!r}") from error
        except OSError as error:
            raise CommandError(f"cannot read {file}: {error.strerror}") from error
        campaign = importing.take_in(user, raw)
        self.stdout.write(f"Imported {campaign.name}, with {user.username} as its GM:\n{campaign.id}")
