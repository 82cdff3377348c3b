"""The background worker's tasks."""

from django.db import models
from django.utils import timezone


class Task(models.Model):
    """Work for the background, which one worker at a time holds by a lease."""

    due = models.DateTimeField(default=timezone.now)
    holder = models.CharField(max_length=16, blank=True, help_text="The worker that last claimed it.")
    leased_until = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0, help_text="In a row.")
    error = models.TextField(blank=True, help_text="Of the last of them.")

    class Meta:
        abstract = True


class Job(Task):
    """One of the daily jobs, and how it last went."""

    name = models.CharField(primary_key=True, max_length=20)
    done = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name
