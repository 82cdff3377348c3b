"""What an account needs besides its model: time zones, API tokens, one-time links, and the login throttle."""

import secrets
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from axes.utils import reset
from django.contrib.auth.tokens import default_token_generator
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.encoding import force_bytes
from django.utils.http import urlsafe_base64_encode

from campaign.models import Token, User, caseless, digest


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def issue_token(user: User, name: str) -> str:
    """Returns the token itself, which nobody can see again."""
    secret = secrets.token_hex(24)
    Token.objects.create(user=user, name=name, digest=digest(secret))
    return secret


def token_holder(secret: str) -> User | None:
    return User.objects.filter(tokens__digest=digest(secret), is_active=True).first()


def setup_code() -> str | None:
    """Derived from the secret key, so that it needs no storage; spent once there is an owner."""
    if User.objects.filter(is_superuser=True).exists():
        return None
    return salted_hmac("turnkeeper.setup", "owner", algorithm="sha256").hexdigest()[:32]


def claims_setup(code: str) -> bool:
    """Whether this is the owner's link. Others who ask wait for the caller's transaction to end."""
    # There is no owner's row to lock yet, so the users' content type stands in for it.
    list(ContentType.objects.select_for_update().filter(app_label="campaign", model="user"))
    wanted = setup_code()
    return wanted is not None and constant_time_compare(code, wanted)


def password_reset_path(user: User) -> str:
    key = urlsafe_base64_encode(force_bytes(user.pk))
    return reverse("password_reset_confirm", args=[key, default_token_generator.make_token(user)])


@transaction.atomic
def change_password(user: User, password: str, *, keep_tokens: bool = False) -> int:
    """Whoever knew the old one may have made a token. Returns how many are revoked."""
    user.set_password(password)
    user.reset_asked = None
    user.save(update_fields=["password", "reset_asked"])
    unlock(user)
    return 0 if keep_tokens else user.tokens.all().delete()[0]


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Folded, so that another letter case does not earn more guesses."""
    return caseless((credentials or {}).get("username") or request.POST.get("username", ""))[:255]


def unlock(user: User) -> None:
    reset(username=user.folded_name)
