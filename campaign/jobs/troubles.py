"""Problems with backups, mail and the Telegram bot, to show the site's owner. Any server sees them."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from campaign.jobs.daily import BACKUP
from campaign.models import Channel, Job, Message, User

OVERDUE_AFTER = timedelta(hours=26)
STUCK_AFTER = timedelta(minutes=5)


@dataclass
class Troubles:
    last_backup: datetime | None
    backup_error: str
    backup_is_overdue: bool
    stuck_mail: list[Message]  # the oldest first
    bot_error: str


def troubles_for(owner: User) -> Troubles:
    now = timezone.now()
    backup = Job.objects.filter(name=BACKUP).first() or Job()
    bot = Job.objects.filter(name=Channel.TELEGRAM).first()
    # One that waits for its reader's quiet hours to end is not stuck.
    late = Message.objects.filter(Q(failures__gt=0) | Q(due__lt=now - STUCK_AFTER), created__lt=now - STUCK_AFTER)
    return Troubles(
        last_backup=backup.done,
        backup_error=backup.error,
        backup_is_overdue=(backup.done or owner.date_joined) < now - OVERDUE_AFTER,
        stuck_mail=list(late.filter(channel=Channel.MAIL).order_by("id")),
        bot_error=bot.error if bot and bot.failures > 2 and settings.TELEGRAM_BOT_TOKEN else "",
    )
