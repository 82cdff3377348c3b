"""Copies of the whole database."""

from campaign.backups.errors import BackupError
from campaign.backups.schedule import back_up_if_due, last_backup

__all__ = ["BackupError", "back_up_if_due", "last_backup"]
