import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from campaign.management.base import HostCommand
from campaign.models import User
from campaign.transfer import importing
from campaign.transfer.parsing import spooled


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
        except User.DoesNotExist as error:
            raise CommandError(f"there is no user called {gm!r}") from error
        with ExitStack() as stack:
            try:
                source = sys.stdin.buffer if file == "-" else stack.enter_context(Path(file).open("rb"))
            except OSError as error:
                raise CommandError(f"cannot read {file}: {error.strerror}") from error
            stack.callback(self.show, "")
            self.show("Reading the file…")
            try:
                seekable = source if source.seekable() else stack.enter_context(spooled(source))
                campaign = importing.import_campaign(
                    user, seekable, lambda percent: self.show(f"Importing: {percent}%")
                )
            except OSError as error:
                raise CommandError(f"cannot import {file}: {error.strerror}") from error
        self.stdout.write(f"Imported {campaign.name}, with {user.username} as its GM:\n{campaign.id}")

    def show(self, progress: str) -> None:
        """Shows progress on a terminal, overwriting the previous line."""
        if self.stderr.isatty():
            self.stderr.write(f"{progress:20}", style_func=str, ending="\r")
