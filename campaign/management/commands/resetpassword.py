from typing import Any

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management.base import CommandError, CommandParser

from campaign.accounts.logins import unlock
from campaign.accounts.passwords import change_password, password_reset_path
from campaign.management.base import HostCommand
from campaign.models import User


class Command(HostCommand):
    help = "Prints a one-time link with which a user chooses a new password, and lifts any lock-out."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("name")
        parser.add_argument("--password", help="set this password instead, and revoke their API tokens")

    def handle(self, *args: Any, name: str, password: str | None, **options: Any) -> None:
        self.migrate()
        try:
            user = User.objects.get_by_natural_key(name)
            if password is not None:
                validate_password(password, user)
        except User.DoesNotExist as error:
            raise CommandError(f"there is no user called {name!r}") from error
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from error
        if password is None:
            unlock(user)
            self.stdout.write(f"Send {user.username} this link. It works once, within three days:")
            self.stdout.write(self.site() + password_reset_path(user))
        else:
            revoked = change_password(user, password)
            self.stdout.write(f"The password of {user.username} is changed.")
            if revoked.tokens:
                self.stdout.write(f"API tokens revoked: {revoked.tokens}.")
            if revoked.devices:
                self.stdout.write(f"Devices and Telegram chats disconnected: {revoked.devices}.")
