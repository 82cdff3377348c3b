from typing import Any

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management.base import CommandError, CommandParser

from campaign.accounts.passwords import password_reset_path
from campaign.accounts.tokens import issue_token
from campaign.management.base import HostCommand
from campaign.models import User


class Command(HostCommand):
    help = "Creates an account, and prints an API token for it as the last line."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("name")
        parser.add_argument("--password", help="without it, a one-time link to choose a password is printed")

    def handle(self, *args: Any, name: str, password: str | None, **options: Any) -> None:
        self.migrate()
        user = User(username=name.strip())
        user.set_password(password)
        try:
            user.full_clean()
            if password is not None:
                validate_password(password, user)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from error
        user.save()
        self.stdout.write(f"Created {user.username}.")
        if password is None:
            self.stdout.write(f"Choose a password at {self.site()}{password_reset_path(user)}")
        self.stdout.write(f"API token:\n{issue_token(user, 'adduser')}")
