from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser, DjangoHelpFormatter
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor


class HostCommand(BaseCommand):
    """A command for whoever hosts the site."""

    suppressed_base_arguments = set(DjangoHelpFormatter.show_last)

    def add_arguments(self, parser: CommandParser) -> None:
        # Listed for --help: the command line has taken it before Django starts.
        parser.add_argument("--data", metavar="DIR", help="holds the SQLite file and the secret key (default: ./data)")

    def migrate(self) -> None:
        try:
            executor = MigrationExecutor(connection)
        except OperationalError as error:
            raise CommandError(f"the database does not answer: {error}") from error
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            place = settings.DATA if connection.vendor == "sqlite" else "PostgreSQL"
            self.stderr.write(f"Preparing the database in {place}.", style_func=str)
            call_command("migrate", verbosity=0)

    @staticmethod
    def site(host: str = "127.0.0.1", port: int = 8000) -> str:
        if settings.PUBLIC_ADDRESS:
            return settings.PUBLIC_ADDRESS.geturl()
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
