import os
import socket
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.db import connection, connections
from django.urls import reverse

from campaign.accounts.owner import setup_code
from campaign.backups import sqlite
from campaign.http.links import LISTENER
from campaign.management.base import HostCommand
from campaign.server.supervisor import supervise

LOOPBACK = ("localhost", "127.0.0.1", "::1")


def default_listener() -> tuple[str, int]:
    """With a plain-HTTP public address, clients connect directly. Otherwise listen on loopback only, as for a proxy."""
    address = settings.PUBLIC_ADDRESS
    if address is None or address.scheme == "https":
        return "127.0.0.1", 8000
    name = address.hostname or ""
    everywhere = "::" if ":" in name else "0.0.0.0"
    return name.replace("localhost", "127.0.0.1") if name in LOOPBACK else everywhere, address.port or 8000


def require_free(host: str, port: int) -> str:
    """Fails if the port is in use. Granian would share it, so two servers would each get half the requests."""
    try:
        with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            return str(probe.getsockname()[0])
    except (OSError, OverflowError) as error:
        raise CommandError(f"cannot listen on {host}:{port}: {error}. Choose another --host or --port.") from error


class Command(HostCommand):
    help = "Migrates the database and serves the site."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        host, port = default_listener()
        parser.add_argument("--host", default=host, help=f"the interface to listen on (default: {host})")
        parser.add_argument("--port", type=int, default=port, help=f"(default: {port})")
        parser.add_argument("--workers", type=int, default=2, help="processes (default: 2)")
        parser.add_argument(
            "--upgrade-without-backup", action="store_true", help="if you have backed the database up in another way"
        )

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        interface = require_free(host, port)
        if connection.vendor == "sqlite":
            sqlite.check_after_a_crash()
        self.migrate(upgrade=True, back_up=not options["upgrade_without_backup"])
        site = self.site(interface, port)
        os.environ[LISTENER] = site
        self.stdout.write(f"Turnkeeper is at {site} (listening on {interface}:{port}).")
        if code := setup_code():
            self.stdout.write(
                f"Create the owner's account with this one-time link:\n\n  {site}{reverse('setup', args=[code])}\n\n"
            )
        self.stdout.flush()
        connections.close_all()
        sqlite_file = Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None
        supervise(interface, port, max(workers, 1), sqlite_file)
