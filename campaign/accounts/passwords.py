"""Changing a password, and the link that resets one."""

from typing import NamedTuple

from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.urls import reverse
from django.utils.encoding import force_bytes
from django.utils.http import urlsafe_base64_encode

from campaign.accounts.logins import unlock
from campaign.models import TelegramLink, User


class Revoked(NamedTuple):
    tokens: int = 0
    devices: int = 0


def password_reset_path(user: User) -> str:
    key = urlsafe_base64_encode(force_bytes(user.pk))
    return reverse("password_reset_confirm", args=[key, default_token_generator.make_token(user)])


@transaction.atomic
def change_password(user: User, password: str, *, keep_tokens: bool = False) -> Revoked:
    """Also revokes API tokens and channels, which anyone with the old password could have added."""
    user.set_password(password)
    user.reset_asked = None
    user.save(update_fields=["password", "reset_asked"])
    unlock(user)
    if keep_tokens:
        return Revoked()
    TelegramLink.objects.filter(user=user).delete()
    revoked = Revoked(user.tokens.count(), user.subscriptions.count())
    user.tokens.all().delete()
    user.subscriptions.all().delete()
    return revoked
