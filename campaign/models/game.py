"""The game itself: JSON, which its system's models validate."""

from django.db import models

from campaign.models.campaigns import Campaign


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
