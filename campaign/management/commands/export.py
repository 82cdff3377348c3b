import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from django.core.management.base import CommandError, CommandParser

from campaign.management.base import HostCommand
from campaign.models import Campaign
from campaign.transfer import exporting
from rules.core.schema import caseless


@contextmanager
def new_file(file: Path) -> Iterator[IO[bytes]]:
    """Creates the file, and deletes it on failure, so that half an export cannot pass for a whole one."""
    target = file.open("xb")
    try:
        with target:
            yield target
    except BaseException:
        file.unlink()
        raise


class Command(HostCommand):
    help = "Writes a campaign as one JSON document. With no campaign named, lists them."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("campaign", nargs="?", help="its id, or its name")
        parser.add_argument("file", nargs="?", type=Path, help="a new file (default: standard output)")

    def handle(self, *args: Any, campaign: str | None, file: Path | None, **options: Any) -> None:
        self.migrate()
        names = dict(Campaign.objects.filter(unfinished=None).order_by("created").values_list("id", "name"))
        if campaign is None:
            self.stdout.write("\n".join(f"{key}  {name}" for key, name in names.items()))
            return
        found = [key for key, name in names.items() if campaign == key or caseless(campaign) == caseless(name)]
        if len(found) != 1:
            cause = "several campaigns are" if found else "no campaign is"
            raise CommandError(f"{cause} called {campaign!r}. Run this with no arguments to see their ids.")
        if file is None:
            exporting.write(found[0], sys.stdout.buffer)
            return
        try:
            with new_file(file) as target:
                exporting.write(found[0], target)
        except OSError as error:
            raise CommandError(f"cannot write {file}: {error.strerror}") from error
