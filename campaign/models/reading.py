"""How far each seat has read, and which posts are meant for it."""

from django.db import models

from campaign.models.campaigns import Membership
from campaign.models.log import Event
from campaign.schema.posts import Reason


class ReadMark(models.Model):
    """How far a seat has read in one room."""

    seat = models.ForeignKey(Membership, models.CASCADE, related_name="marks", db_index=False)
    room = models.CharField(max_length=12, blank=True, help_text="Empty for what concerns the whole campaign.")
    place = models.PositiveBigIntegerField(help_text="Every event with this id or a lower one has been read.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "room"], name="one_mark_a_room")]

    def __str__(self) -> str:
        return f"{self.room} to {self.place}"


class Addressee(models.Model):
    """A seat that a post is meant for, and that could read it when it was written."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="addressees")
    seat = models.ForeignKey(Membership, models.CASCADE, related_name="addressed", db_index=False)
    reason = models.CharField(max_length=10, choices=[(reason.value, reason.value) for reason in Reason])
    lesser_reasons = models.JSONField(default=list, help_text="For one who does not wish to be told of the first.")
    awaited = models.BooleanField(default=False, help_text="The post still waits for its answer.")

    class Meta:
        indexes = [models.Index(fields=["seat"], condition=models.Q(awaited=True), name="open_waits")]
        constraints = [models.UniqueConstraint(fields=["seat", "event"], name="addressed_once")]

    def __str__(self) -> str:
        return self.reason
