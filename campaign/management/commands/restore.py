from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.db import DatabaseError, connection

from campaign.backups import contents, copying, restoring, sqlite
from campaign.management import storage
from campaign.management.base import HostCommand, migration_lock


def present_contents() -> contents.Contents:
    try:
        return contents.read()
    except DatabaseError:  # empty, damaged or of another version: report everything as brought back
        return contents.Contents()
    finally:
        connection.close()


class Command(HostCommand):
    help = "Replaces the database with a backup, and keeps a copy of the one that it replaces."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path)
        parser.add_argument("--without-backup", action="store_true", help="keep no copy of the present database")

    def handle(self, *args: Any, file: Path, without_backup: bool, **options: Any) -> None:
        storage.require_fit_database()
        try:
            restoring.require_restorable(file)
            kept = None if without_backup else restoring.set_aside()
            before = present_contents()
            if kept:
                self.stdout.write(f"The database as it was is kept in {kept}.")
            with migration_lock():
                copying.engine().replace_with(file)
        except OSError as error:
            raise CommandError(f"cannot restore {file}: {error}") from error
        self.migrate(upgrade=True, back_up=False)  # the restored file already is a backup
        self.report(file, before, contents.read())

    def report(self, file: Path, before: contents.Contents, after: contents.Contents) -> None:
        last_move = f"{after.last_move:%Y-%m-%d %H:%M} UTC" if after.last_move else "none"
        place = sqlite.live_file().resolve() if connection.vendor == "sqlite" else connection.settings_dict["NAME"]
        self.stdout.write(f"Restored {file} into the database {place}.")
        self.stdout.write(f"Accounts: {after.accounts}. Campaigns: {after.campaigns}. Last move: {last_move}.")
        if sqlite.lacks_its_wal(file):
            self.stdout.write(
                "This is a copy of a server's own file, with no -wal file beside it. If that server was running or "
                f"had been killed, its newest moves were in that file: copy it too, as {file}-wal, and restore again."
            )
        for heading, lines in after.opened_since(before).items():
            self.stdout.write(f"{heading} that this brings back:")
            self.stdout.write("\n".join(f"  {line}" for line in lines))
        self.stdout.write("Passwords are as they were when the backup was made.")
