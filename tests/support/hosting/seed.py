"""A database that is migrated and given accounts once, and then copied for each server."""

import json
import shutil
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import django
from django.core.management import call_command

from tests.support.hosting.server import PASSWORD, ROOT, Server, scratch_database

USERS = ("Gleb", "Anna", "Boris", "Ёжик")
QUICK = {"DJANGO_SETTINGS_MODULE": "tests.support.hosting.settings"}


@dataclass
class Seed:
    folder: Path
    url: str
    tokens: dict

    @contextmanager
    def server(self, folder):
        """Not yet started, on a copy of its own."""
        shutil.copytree(self.folder / "data", folder / "data")
        with scratch_database(like=self.url) as url, Server(folder, DATABASE_URL=url, **QUICK) as server:
            server.tokens = self.tokens
            yield server


@contextmanager
def seeded(folder):
    with scratch_database() as url:
        script = [sys.executable, "-m", __name__]
        done = Server(folder, script, DATABASE_URL=url, PYTHONPATH=str(ROOT), **QUICK).run()
        assert done.returncode == 0, done.stderr
        yield Seed(folder, url, json.loads(done.stdout))


def make_older(server):
    """Leaves one migration to be applied."""
    server.sql("DROP TABLE django_session")
    server.sql("DELETE FROM django_migrations WHERE app = 'sessions'")


def main():
    django.setup()
    from campaign.accounts.tokens import issue_token
    from campaign.models import User

    call_command("migrate", verbosity=0, skip_checks=True)
    print(json.dumps({name: issue_token(User.objects.create_user(name, password=PASSWORD), "bot") for name in USERS}))


if __name__ == "__main__":
    main()
