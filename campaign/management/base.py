import io
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser, DjangoHelpFormatter
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from campaign.backups import BackupError, copying, restoring, schedule, sqlite
from campaign.db import space
from campaign.http.problems import problem_of
from campaign.log import search
from campaign.management import storage
from rules.core.refusals import Refusal

MIGRATION_LOCK = 0x7475726E  # "turn" in ASCII


@contextmanager
def migration_lock() -> Iterator[None]:
    """Holds an advisory lock, as several servers may start at once on one PostgreSQL database."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        while not cursor.execute("SELECT pg_try_advisory_lock(%s)", [MIGRATION_LOCK]).fetchone()[0]:
            time.sleep(0.2)
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


class HostCommand(BaseCommand):
    """A command for whoever hosts the site."""

    suppressed_base_arguments = set(DjangoHelpFormatter.show_last)
    requires_system_checks: list[str] = []  # the checks open the database, and a broken one must be restorable

    def add_arguments(self, parser: CommandParser) -> None:
        # Only for --help: campaign/config/cli.py has already consumed --data.
        parser.add_argument("--data", metavar="DIR", help="holds the SQLite file and the secret key (default: ./data)")

    def run_from_argv(self, argv: list[str]) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")  # a Windows pipe may not encode Cyrillic
        try:
            storage.make_private()
            if stale := storage.set_stale_wal_aside():
                self.note(f"A backup was copied over the database. The old database's -wal file is now {stale}.")
        except (OSError, BackupError) as error:
            sys.exit(f"turnkeeper: cannot use the data folder: {error}")
        super().run_from_argv(argv)

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(problem_of(refusal, None).message) from refusal
        except BackupError as error:
            raise CommandError(error) from error
        except DatabaseError as error:
            if sqlite.is_damage(error.__cause__):
                raise CommandError(sqlite.damaged(error)) from error
            raise CommandError(f"the database does not answer: {error}") from error

    def note(self, text: str) -> None:
        """Writes to stderr, leaving stdout for output that a script would read."""
        self.stderr.write(text, style_func=str)

    def migrate(self, *, upgrade: bool = False, back_up: bool = True) -> None:
        """Without `upgrade`, migrates only an empty database, as an older server may still be using an existing one."""
        storage.require_fit_database()
        with migration_lock():
            executor = MigrationExecutor(connection)
            if restoring.has_unknown_migrations(set(executor.loader.applied_migrations)):
                raise CommandError("a newer Turnkeeper has used this database. Upgrade, or restore an older backup.")
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                if executor.loader.applied_migrations:
                    if not upgrade:
                        raise CommandError("this database is of an older Turnkeeper. `turnkeeper serve` upgrades it.")
                    if back_up:
                        self.back_up_first()
                place = settings.DATA if connection.vendor == "sqlite" else "PostgreSQL"
                self.note(f"Preparing the database in {place}.")
                call_command("migrate", verbosity=0)
            if upgrade:  # even with nothing to migrate: the last start may have been cut short here
                search.fill_gaps()
                space.make_shrinkable()

    def back_up_first(self) -> None:
        try:
            kept = copying.default_path("before-upgrade")
            schedule.make_room(spare=[])  # a service that is restarted after each failure must not fill the disk
            copying.back_up(kept)
        except BackupError as error:
            raise CommandError(
                f"the database was not upgraded, because it could not be backed up first: {error}\n"
                "Mend that, or back it up in another way and run `turnkeeper serve --upgrade-without-backup` once."
            ) from error
        self.note(f"Backed the database up to {kept}.")

    @staticmethod
    def site(host: str = "127.0.0.1", port: int = 8000) -> str:
        if settings.PUBLIC_ADDRESS:
            return settings.PUBLIC_ADDRESS.geturl()
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
