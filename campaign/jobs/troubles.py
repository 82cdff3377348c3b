"""Problems with backups and mail, to show the site's owner. Read from the database, so any server sees them."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from campaign.jobs.daily import BACKUP
from campaign.models import Job, Message, User
from campaign.notifications import mail

OVERDUE_AFTER = timedelta(hours=26)
STUCK_AFTER = timedelta(minutes=5)


@dataclass
class Troubles:
    last_backup: datetime | None
    backup_error: str
    backup_is_overdue: bool
    stuck_mail: list[Message]  # the oldest first


def troubles_for(owner: User) -> Troubles:
    now = timezone.now()
    backup = Job.objects.filter(name=BACKUP).first() or Job()
    return Troubles(
        last_backup=backup.done,
        backup_error=backup.error,
        backup_is_overdue=(backup.done or owner.date_joined) < now - OVERDUE_AFTER,
        stuck_mail=list(Message.objects.filter(channel=mail.CHANNEL, created__lt=now - STUCK_AFTER).order_by("id")),
    )
