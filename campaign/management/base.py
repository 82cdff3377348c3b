import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser, DjangoHelpFormatter
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from campaign import backups
from campaign.problems import problem_of
from campaign.transfer import space
from rules.refusals import Refusal

MIGRATION_LOCK = 0x7475726E  # "turn"


@contextmanager
def only_migrator() -> Iterator[None]:
    """Several servers may start at once on one PostgreSQL."""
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
    requires_system_checks: list[str] = []  # they open the database, and a broken one must still be restorable

    def add_arguments(self, parser: CommandParser) -> None:
        # Listed for --help: the command line has taken it before Django starts.
        parser.add_argument("--data", metavar="DIR", help="holds the SQLite file and the secret key (default: ./data)")

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(problem_of(refusal, None).message) from refusal
        except backups.BackupError as error:
            raise CommandError(error) from error
        except DatabaseError as error:
            raise CommandError(f"the database does not answer: {error}") from error

    def migrate(self, *, upgrade: bool = False) -> None:
        """Without `upgrade`, only an empty database: an older server may still be running on this one."""
        with only_migrator():
            executor = MigrationExecutor(connection)
            if backups.from_the_future(set(executor.loader.applied_migrations)):
                raise CommandError("a newer Turnkeeper has used this database. Upgrade, or restore an older backup.")
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                if executor.loader.applied_migrations:
                    if not upgrade:
                        raise CommandError("this database is of an older Turnkeeper. `turnkeeper serve` upgrades it.")
                    self.back_up_first()
                place = settings.DATA if connection.vendor == "sqlite" else "PostgreSQL"
                self.stderr.write(f"Preparing the database in {place}.", style_func=str)
                call_command("migrate", verbosity=0)
                space.make_shrinkable()
            elif upgrade:
                space.make_shrinkable()  # there may have been no room for it before

    def back_up_first(self) -> None:
        try:
            kept = backups.back_up(backups.default_path("before-upgrade"))
        except backups.BackupError as error:
            if connection.vendor == "sqlite":
                raise
            # PostgreSQL is often backed up by its own host, and rolls a failed migration back.
            self.stderr.write(f"No backup was taken before this upgrade: {error}")
        else:
            self.stderr.write(f"Backed the database up to {kept}.", style_func=str)

    @staticmethod
    def site(host: str = "127.0.0.1", port: int = 8000) -> str:
        if settings.PUBLIC_ADDRESS:
            return settings.PUBLIC_ADDRESS.geturl()
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
