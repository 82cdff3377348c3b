"""Users, and their API tokens."""

from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaign.schema.notifications import Topic
from rules.core.schema import caseless


class CaselessUserManager(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_name=caseless(username or ""))


def usual_topics() -> list[str]:
    return [topic.value for topic in Topic if topic is not Topic.POST]


class RateLimited(models.Model):
    """Rate limit counters: a user's, or a campaign's for all the visitors of its public link."""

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

    told_of = models.JSONField(default=usual_topics, editable=False, help_text="The kinds of message that they want.")
    quiet_from = models.TimeField(null=True, editable=False)
    quiet_until = models.TimeField(null=True, editable=False)
    quiet_zone = models.CharField(max_length=64, blank=True, editable=False, help_text="For want of a `time_zone`.")
    tested = models.DateTimeField(null=True, editable=False, help_text="When they last asked for a test message.")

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
