"""How a task says that it has failed. The text is logged and shown, so it must hold no secret."""

from datetime import datetime, timedelta


class TemporaryError(Exception):
    """A temporary failure. The task is retried, after `wait` if the service has named one."""

    def __init__(self, reason: str, wait: timedelta = timedelta()) -> None:
        super().__init__(reason)
        self.wait = wait


class UnreachableError(Exception):
    """A permanent failure: this channel cannot reach this user until they fix their address."""


class RejectedError(Exception):
    """The service will never take this message, though it may take the next."""


class NotYetError(Exception):
    """No failure: the message waits, as for its reader's quiet hours."""

    def __init__(self, until: datetime) -> None:
        super().__init__()
        self.until = until
