"""The background worker's outbox and daily jobs."""

from django.db import models
from django.utils import timezone

from campaign.models.accounts import User
from campaign.models.campaigns import Membership


class Task(models.Model):
    """Work for the background, which one worker at a time holds by a lease."""

    due = models.DateTimeField(default=timezone.now)
    holder = models.CharField(max_length=16, blank=True, help_text="The worker that last claimed it.")
    leased_until = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0, help_text="In a row.")
    error = models.TextField(blank=True, help_text="Of the last of them.")

    class Meta:
        abstract = True


class Message(Task):
    """A message waiting in the outbox. It is worded when it is sent, so the row holds no text and no link."""

    channel = models.CharField(max_length=20)
    kind = models.CharField(max_length=20)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    seat = models.ForeignKey(Membership, models.CASCADE, null=True, related_name="+", help_text="That it is about.")
    language = models.CharField(max_length=8, help_text="For a user who has chosen none.")
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"message by {self.channel}"


class FailedChannel(models.Model):
    """A channel that was switched off because it cannot reach its user, who sees a notice until they fix it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="failed_channels", db_index=False)
    channel = models.CharField(max_length=20)
    reason = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "channel"], name="channel_fails_once")]

    def __str__(self) -> str:
        return self.channel


class Job(Task):
    """One of the daily jobs, and how it last went."""

    name = models.CharField(primary_key=True, max_length=20)
    done = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name
