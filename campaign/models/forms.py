"""What users have typed into forms, and which forms they have sent."""

from django.db import models
from django.utils import timezone

from campaign.models.accounts import User
from campaign.models.campaigns import Campaign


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
    """A form that has been carried out. Sending it again only redirects to the same destination."""

    user = models.ForeignKey(User, models.CASCADE, related_name="submissions", db_index=False)
    digest = models.CharField(max_length=64, help_text="Of the form's address, nonce and fields.")
    destination = models.TextField(null=True, help_text="Null while it is being carried out.")  # noqa: DJ001
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "digest"], name="submitted_once")]

    def __str__(self) -> str:
        return self.digest
