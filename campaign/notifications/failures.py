"""How a task says that it has failed. The text is logged and shown, so it must hold no secret."""

from datetime import timedelta


class SetbackError(Exception):
    """It may work later. A service that has said how long to wait is not asked again any sooner."""

    def __init__(self, reason: str, wait: timedelta = timedelta()) -> None:
        super().__init__(reason)
        self.wait = wait


class UnreachableError(Exception):
    """This channel will never reach this user, until they mend it."""
