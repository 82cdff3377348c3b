"""Random keys, and digests."""

import hashlib
import secrets

from rules.core.dice import Dice


def new_key() -> str:
    """Random, because a gap in a sequence would show a player that something secret has happened."""
    return Dice().new_id()


def new_invite_code() -> str:
    return secrets.token_urlsafe(18)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
