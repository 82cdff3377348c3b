"""A campaign, its seats and its invites."""

from datetime import date, datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.games.installed import InstalledGame
from campaign.games.registry import GAMES
from campaign.models.accounts import RateLimited, User
from campaign.models.keys import new_invite_code, new_key
from campaign.wording.fields import ROLES
from campaign.wording.game import Wording
from rules.core.commands import Role
from rules.core.seats import Seat
from rules.core.system import System

# The version of the JSON in records and events. Increase it with any migration that rewrites them.
FORMAT = 2
PUBLIC = "public-"  # this prefix and the public code replace the campaign's id in read-only URLs


class Campaign(RateLimited):
    id = models.CharField(primary_key=True, max_length=12, default=new_key, editable=False)
    name = models.CharField(max_length=100)
    system_key = models.CharField(max_length=20)
    language = models.CharField(max_length=8, choices=settings.LANGUAGES)
    house_rules = models.JSONField(default=dict)
    notes = models.TextField(blank=True)
    classic_notes = models.BooleanField(default=False, help_text="They are read by the text rules of 0.1.0.")
    notes_on_invite = models.BooleanField(default=False)
    deadline = models.DateTimeField(null=True)
    deadline_turn = models.PositiveIntegerField(null=True, help_text="The turn that the deadline is for.")
    public_code = models.CharField(max_length=32, null=True, unique=True)  # noqa: DJ001 - nulls do not collide
    revision = models.PositiveBigIntegerField(
        default=0, help_text="Rises with each public change, while it has a code."
    )
    discord_webhook = models.CharField(max_length=500, blank=True, help_text="A secret: it is never shown or exported.")
    discord_error = models.TextField(blank=True, help_text="The last. With no webhook, why it was switched off.")
    discord_awaited = models.JSONField(default=list, help_text="Whose move it was, when the channel was last told.")
    archived = models.BooleanField(default=False)
    unfinished = models.DateTimeField(
        null=True, help_text="While it is being imported or deleted: when that last made progress."
    )
    importer = models.ForeignKey(User, models.SET_NULL, null=True, related_name="imports", help_text="Until it ends.")
    imported = models.PositiveSmallIntegerField(default=0, help_text="The percentage of its import that is done.")
    format = models.PositiveSmallIntegerField(default=FORMAT)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.id])

    def get_public_url(self) -> str | None:
        return reverse("table", args=[PUBLIC + self.public_code]) if self.public_code else None

    def deadline_of(self, turn: int) -> datetime | None:
        return self.deadline if self.deadline_turn == turn else None

    @property
    def lost_its_discord(self) -> bool:
        return bool(self.discord_error and not self.discord_webhook)

    @property
    def game(self) -> InstalledGame:
        return GAMES[self.system_key]

    @property
    def system(self) -> System[Any, Any]:
        return self.game.system

    @property
    def wording(self) -> Wording:
        return self.game.wording


def still_ahead(day: date | None) -> date | None:
    """None once the day has come. That is by UTC, so that it comes for everybody at once."""
    return day if day and day > timezone.now().date() else None


class MembershipQuerySet(models.QuerySet["Membership"]):
    def taken(self) -> "MembershipQuerySet":
        return self.filter(user__isnull=False)

    def vacant(self) -> "MembershipQuerySet":
        return self.filter(user=None)


class Membership(models.Model):
    """A seat at a campaign's table. The row stays when its user leaves, so that what refers to it stays valid."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    key = models.CharField(max_length=12, default=new_key)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="seats")
    name = models.CharField(max_length=150)
    role = models.CharField(max_length=10, choices=ROLES)

    revision = models.PositiveBigIntegerField(default=0, help_text="Rises with each change that this seat may see.")
    read_up_to = models.PositiveBigIntegerField(
        default=0, help_text="The id of an event, for the rooms in which it has no `ReadMark`."
    )
    last_seen = models.DateTimeField(null=True, help_text="To within a few minutes.")
    away_until = models.DateField(null=True, help_text="The day on which its member is back.")
    done_with = models.PositiveIntegerField(null=True, help_text="The turn in which it said that it was done.")
    wants_mail = models.BooleanField(default=False)
    muted = models.BooleanField(default=False)
    last_move = models.JSONField(default=dict, help_text="What was expected of it, when the worker last looked.")
    last_told = models.DateTimeField(null=True, help_text="When its latest message was due.")
    nudged = models.DateTimeField(null=True)
    mailed = models.BooleanField(default=False, help_text="Since its last visit.")

    objects = MembershipQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="seat_key_unique"),
            models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_per_user"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        """Where its member lands."""
        return reverse("table" if self.is_gm else "story", args=[self.campaign_id])

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def back_on(self) -> date | None:
        return still_ahead(self.away_until)

    @property
    def was_nudged(self) -> bool:
        return self.nudged is not None and self.nudged > timezone.now() - timedelta(days=1)

    def as_seat(self) -> Seat:
        return Seat(self.key, self.name, Role(self.role), self.done_with)


class InviteQuerySet(models.QuerySet["Invite"]):
    def live(self) -> "InviteQuerySet":
        return self.filter(expires__gt=timezone.now(), used=False)


class Invite(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invites")
    code = models.CharField(max_length=32, unique=True, default=new_invite_code)
    role = models.CharField(max_length=10, choices=ROLES)
    seat = models.ForeignKey(Membership, models.CASCADE, null=True, related_name="+", help_text="An empty one to take.")
    created = models.DateTimeField(default=timezone.now)
    expires = models.DateTimeField()
    used = models.BooleanField(default=False, help_text="Its seat has been taken.")

    objects = InviteQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.role} invite to {self.campaign_id}"

    def get_absolute_url(self) -> str:
        return reverse("invite", args=[self.code])
