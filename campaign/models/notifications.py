"""The outbox, and where its messages go."""

from django.db import models
from django.utils import timezone

from campaign.models.accounts import User
from campaign.models.campaigns import Campaign, Membership
from campaign.models.jobs import Task
from campaign.models.keys import new_invite_code, new_key


class Channel(models.TextChoices):
    MAIL = "mail"
    PUSH = "push"
    TELEGRAM = "telegram"
    DISCORD = "discord"
    # These two go to no service. The worker turns each into messages for those whom it concerns.
    CAUSE = "cause"
    REMINDER = "reminder"


class Subscription(models.Model):
    """A browser that takes a user's pushes, or their chat with the Telegram bot."""

    key = models.CharField(max_length=12, default=new_key, unique=True)
    user = models.ForeignKey(User, models.CASCADE, related_name="subscriptions")
    channel = models.CharField(max_length=20, choices=Channel)
    address = models.CharField(max_length=2000, help_text="The endpoint, or the chat's id.")
    keys = models.JSONField(default=dict, help_text="That a push is encrypted for.")
    name = models.CharField(max_length=100)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["channel", "address"], name="one_user_an_address")]

    def __str__(self) -> str:
        return self.name


class Message(Task):
    """A message waiting in the outbox. It is worded when it is sent, so the row holds no text and no link."""

    channel = models.CharField(max_length=20)
    service = models.CharField(max_length=260, blank=True, help_text="The host that it goes to, if that varies.")
    kind = models.CharField(max_length=20)
    about = models.JSONField(default=dict, help_text="The ids of what it tells of.")
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="messages")
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    seat = models.ForeignKey(Membership, models.CASCADE, null=True, related_name="+", help_text="That it is about.")
    subscription = models.ForeignKey(Subscription, models.CASCADE, null=True, related_name="+")
    language = models.CharField(max_length=8, help_text="For a user who has chosen none.")
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"message by {self.channel}"


class FailedChannel(models.Model):
    """The last error of a user's channel."""

    user = models.ForeignKey(User, models.CASCADE, related_name="failed_channels", db_index=False)
    channel = models.CharField(max_length=20)
    reason = models.TextField()
    time = models.DateTimeField(default=timezone.now)
    is_final = models.BooleanField(default=True, help_text="It was switched off, and its user's home page says so.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "channel"], name="channel_fails_once")]

    def __str__(self) -> str:
        return self.channel


class TelegramLink(models.Model):
    """The code in a one-time link to the bot."""

    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    code = models.CharField(max_length=32, unique=True, default=new_invite_code)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.user)


class FeedMessage(models.Model):
    """A message in a campaign's Discord channel, kept so that it can be changed or deleted."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="feed", db_index=False)
    subject = models.CharField(
        max_length=12, help_text="The key of a post's event, or of an entry for its other lines."
    )
    remote_id = models.CharField(max_length=30)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "subject"], name="fed_once")]

    def __str__(self) -> str:
        return self.subject


class SiteValue(models.Model):
    """What all the servers of a site must agree on, such as the key that signs pushes."""

    name = models.CharField(primary_key=True, max_length=40)
    value = models.TextField()

    def __str__(self) -> str:
        return self.name
