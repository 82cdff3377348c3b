"""What is stored. The game itself is JSON in `Record`s, validated by its system's models."""

import hashlib
import secrets
import unicodedata
from collections.abc import Iterable
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from rules.core.commands import Role
from rules.core.dice import Dice
from rules.core.events import Audience
from rules.core.state import Seat
from rules.core.system import System
from rules.registry import SYSTEMS

# The version of the JSON in records and events. A migration that rewrites them raises it.
FORMAT = 2

PUBLIC = "public-"  # with a code, it stands for a campaign's id in the addresses of its read-only pages

ROLES = {Role.PLAYER.value: _("Player"), Role.GM.value: _("GM"), Role.SPECTATOR.value: _("Spectator")}


def new_key() -> str:
    """Random, because a gap in a sequence would show a player that something secret has happened."""
    return Dice().new_id()


def new_invite_code() -> str:
    return secrets.token_urlsafe(18)


def caseless(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().casefold()


def spaced(keys: Iterable[str]) -> str:
    return "".join(f" {key} " for key in sorted(keys))


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


class CaselessUserManager(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_name=caseless(username or ""))


class RateLimited(models.Model):
    """A user, or a campaign for all who come by its public link."""

    busy_minute = models.PositiveIntegerField(default=0, editable=False, help_text="Since 1970.")
    requests = models.PositiveIntegerField(default=0, editable=False, help_text="In that minute, for the rate limit.")

    class Meta:
        abstract = True


class User(AbstractUser, RateLimited):
    # SQLite ignores case for ASCII only, and names here are often Cyrillic.
    folded_name = models.CharField(max_length=450, unique=True, editable=False)
    language = models.CharField(_("language"), max_length=8, choices=settings.LANGUAGES, blank=True)
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True)
    reset_asked = models.DateTimeField(null=True, editable=False, help_text="By mail, and not yet carried out.")

    objects: ClassVar[CaselessUserManager] = CaselessUserManager()

    def __str__(self) -> str:
        return self.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name = caseless(self.username)
        super().save(*args, **kwargs)

    def clean(self) -> None:
        super().clean()
        if User.objects.filter(folded_name=caseless(self.username)).exclude(pk=self.pk).exists():
            raise ValidationError({"username": _("That name is taken.")})


class Token(models.Model):
    """An API token. Only its hash is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(_("what it is for"), max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Campaign(RateLimited):
    id = models.CharField(primary_key=True, max_length=12, default=new_key, editable=False)
    name = models.CharField(max_length=100)
    system_key = models.CharField(max_length=20)
    language = models.CharField(max_length=8, choices=settings.LANGUAGES)
    house_rules = models.JSONField(default=dict)
    notes = models.TextField(blank=True)
    public_code = models.CharField(max_length=32, null=True, unique=True)  # noqa: DJ001 - nulls do not collide
    revision = models.PositiveBigIntegerField(
        default=0, help_text="Rises with each public change, while it has a code."
    )
    archived = models.BooleanField(default=False)
    unfinished = models.DateTimeField(
        null=True, help_text="The last sign of its import or its deletion, until that ends."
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

    @property
    def system(self) -> System[Any, Any]:
        return SYSTEMS[self.system_key]


class MembershipQuerySet(models.QuerySet["Membership"]):
    def taken(self) -> "MembershipQuerySet":
        return self.exclude(user=None)

    def vacant(self) -> "MembershipQuerySet":
        return self.filter(user=None)


class Membership(models.Model):
    """A seat at a campaign's table. It outlives its user's leaving, and so does what points at it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    key = models.CharField(max_length=12, default=new_key)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="seats")
    name = models.CharField(max_length=150)
    role = models.CharField(max_length=10, choices=ROLES)

    revision = models.PositiveBigIntegerField(default=0, help_text="Rises with each change that this seat may see.")
    read_up_to = models.PositiveBigIntegerField(default=0, help_text="The newest event that the log has shown it.")
    done_with = models.PositiveIntegerField(null=True, help_text="The turn in which it said that it was done.")
    wants_mail = models.BooleanField(default=False)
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

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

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


class Record(models.Model):
    """One piece of the game: a character with its pack, a waiting roll, the weather."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="records", db_index=False)
    kind = models.CharField(max_length=20)
    key = models.CharField(max_length=40)
    data = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "kind", "key"], name="record_key_unique")]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"


class Entry(models.Model):
    """The private record of one command."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    key = models.CharField(max_length=12, default=new_key)
    seat = models.ForeignKey(Membership, models.RESTRICT, related_name="entries", db_index=False)
    author = models.CharField(max_length=150, help_text="The seat's name then. Somebody else may have it now.")
    created = models.DateTimeField(default=timezone.now)
    command = models.CharField(max_length=40, blank=True, help_text="Its type.")
    turn = models.PositiveIntegerField(help_text="That it was sent in. Its events may belong to an earlier one.")

    idempotency_key = models.CharField(max_length=64, null=True)  # noqa: DJ001 - nulls do not collide
    command_digest = models.CharField(max_length=64, blank=True)
    reply = models.JSONField(default=dict)

    undoable = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)
    before = models.JSONField(default=list, help_text="[kind, key, old fields] of each record that it changed.")
    touched = models.JSONField(default=list, help_text="[kind, key] of each record that it changed or built on.")

    class Meta:
        verbose_name_plural = "entries"
        indexes = [
            models.Index(fields=["campaign", "id"], name="entry_order"),
            models.Index(fields=["campaign", "turn"], name="entry_by_turn"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="entry_key_unique"),
            models.UniqueConstraint(fields=["seat", "idempotency_key"], name="entry_sent_once"),
        ]

    def __str__(self) -> str:
        return self.key


class Event(models.Model):
    """A line of the log, worded when it is read. Events are only ever added, and the GM may hide one."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="events", db_index=False)
    key = models.CharField(max_length=12, default=new_key)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="events")
    turn = models.PositiveIntegerField()
    code = models.CharField(max_length=40)
    character = models.CharField(max_length=40, blank=True)
    other = models.CharField(max_length=40, blank=True, help_text="The second character in it, if any.")
    in_passing = models.BooleanField(default=False)
    retracted = models.BooleanField(default=False)
    faces = models.CharField(max_length=120, blank=True, help_text="Of the dice that it settles, for counting.")
    audience = models.CharField(max_length=10, choices=[(audience.value, audience.value) for audience in Audience])
    recipients = models.TextField(blank=True, help_text="Of a whisper: the keys of their seats, each between spaces.")
    params = models.JSONField(default=dict)
    gm_params = models.JSONField(default=dict)

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "id", "code"], name="event_order"),
            models.Index(fields=["campaign", "character", "id"], name="event_by_character"),
            models.Index(fields=["campaign", "other", "id"], name="event_by_other"),
            models.Index(fields=["campaign", "turn", "id"], name="event_by_turn"),
            # Without it, looking for one player's free rolls reads every event that is about no character.
            models.Index(
                fields=["campaign", "character", "id"], condition=models.Q(code="free_roll"), name="event_free_rolls"
            ),
        ]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="event_key_unique")]

    def __str__(self) -> str:
        return self.code


class Post(models.Model):
    """What somebody wrote in the log."""

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="post")
    text = models.TextField()
    html = models.TextField(help_text="The text, rendered and sanitised.")
    edited = models.DateTimeField(null=True)
    editor = models.CharField(
        max_length=150, blank=True, help_text="Who last edited it, if not under its author's name."
    )

    def __str__(self) -> str:
        return self.text[:50]


class SearchText(models.Model):
    """An event's words, folded. It is a narrow table of its own because a search reads all of it."""

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="+")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    public = models.TextField()
    private = models.TextField(null=True, help_text="The GM's, where they differ.")  # noqa: DJ001

    class Meta:
        indexes = [models.Index(fields=["campaign", "event"], name="search_order")]

    def __str__(self) -> str:
        return self.public[:50]


class Draft(models.Model):
    """What a member has typed into a form and not sent. Nobody else can read it, not even the GM.

    Only the page that began a draft writes to it, so two tabs cannot overwrite each other.
    """

    user = models.ForeignKey(User, models.CASCADE, related_name="drafts", db_index=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="drafts")
    key = models.CharField(max_length=40)
    sequence = models.PositiveIntegerField(help_text="Rises with each edit, so that a late save is ignored.")
    content = models.JSONField(null=True, help_text="Null once it has been sent or discarded.")
    updated = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "campaign", "key"], name="draft_key_unique")]

    def __str__(self) -> str:
        return self.key


class Submission(models.Model):
    """A form that has been carried out, so that sending it again only leads to the same place."""

    user = models.ForeignKey(User, models.CASCADE, related_name="submissions", db_index=False)
    digest = models.CharField(max_length=64, help_text="Of the form's address, nonce and fields.")
    destination = models.TextField(null=True, help_text="Null while it is being carried out.")  # noqa: DJ001
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "digest"], name="submitted_once")]

    def __str__(self) -> str:
        return self.digest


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
    """A row of the outbox, until it has been sent. It is worded only then, so it holds no text and no link."""

    channel = models.CharField(max_length=20)
    kind = models.CharField(max_length=20)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    seat = models.ForeignKey(Membership, models.CASCADE, null=True, related_name="+", help_text="That it is about.")
    language = models.CharField(max_length=8, help_text="For a user who has chosen none.")
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"message by {self.channel}"


class FailedChannel(models.Model):
    """A channel that was switched off because it cannot reach its user, who is told so until they mend it."""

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
