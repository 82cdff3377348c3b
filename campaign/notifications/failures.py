"""How a task says that it has failed. The text is logged and shown, so it must hold no secret."""

from datetime import timedelta


class TemporaryError(Exception):
    """A temporary failure. The task is retried, and no sooner than `wait` from now."""

    def __init__(self, reason: str, wait: timedelta = timedelta()) -> None:
        super().__init__(reason)
        self.wait = wait


class UnreachableError(Exception):
    """A permanent failure: this channel cannot reach this user until they fix their address."""
