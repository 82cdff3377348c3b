class BackupError(Exception):
    """The message is shown to whoever hosts the site, and must hold no password."""


class DamagedError(BackupError):
    pass
