class BackupError(Exception):
    """Its message is for the host, and holds no password."""


class DamagedError(BackupError):
    pass
