"""API tokens."""

import secrets

from campaign.models import Token, User, digest


def issue_token(user: User, name: str) -> str:
    """Returns the secret. Only its hash is stored, so it cannot be shown again."""
    secret = secrets.token_hex(24)
    Token.objects.create(user=user, name=name, digest=digest(secret))
    return secret


def token_holder(secret: str) -> User | None:
    return User.objects.filter(tokens__digest=digest(secret), is_active=True).first()
