"""What has happened, and who may read it."""

from django.db import models
from django.db.models.functions import Abs
from django.utils import timezone

from campaign.models.campaigns import Campaign, Membership
from campaign.models.keys import new_key
from rules.core.events import Audience as AudienceKind

# An event's id, in a form that only the index `event_by_audience` has. Given the bare id, a database may prefer the
# primary key, and read through the events of other audiences and campaigns.
PLACE = Abs("id")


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


class Audience(models.Model):
    """Who may read an event, besides whoever is a GM now. `campaign.log.visibility` makes and interprets these."""

    id = models.CharField(primary_key=True, max_length=80)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="audiences")
    kind = models.CharField(max_length=10, choices=[(kind.value, kind.value) for kind in AudienceKind])
    room = models.CharField(max_length=12, blank=True, help_text="Of its events. Empty for the whole campaign.")
    seats = models.ManyToManyField(Membership, related_name="audiences", help_text="They never change.")

    def __str__(self) -> str:
        return self.id


class Event(models.Model):
    """A line of the log, worded when it is read. Only retracting, withdrawing or an article's edit changes one."""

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
    audience = models.ForeignKey(Audience, models.RESTRICT, related_name="events", db_index=False)
    params = models.JSONField(default=dict)
    gm_params = models.JSONField(default=dict)

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "id", "code"], name="event_order"),
            models.Index(fields=["campaign", "character", "id"], name="event_by_character"),
            models.Index(fields=["campaign", "other", "id"], name="event_by_other"),
            models.Index(fields=["campaign", "turn", "id"], name="event_by_turn"),
            models.Index("audience", PLACE, name="event_by_audience"),
            models.Index("audience", "code", PLACE, name="event_by_code"),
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
    classic = models.BooleanField(default=False, help_text="It is read by the text rules of 0.1.0.")
    reply_to = models.CharField(max_length=12, blank=True, help_text="An event's key. Not every reader may see that.")
    edited = models.DateTimeField(null=True)
    editor = models.CharField(
        max_length=150, blank=True, help_text="Who last edited it, if not under its author's name."
    )

    def __str__(self) -> str:
        return self.text[:50]


class SearchText(models.Model):
    """An event's folded text. It has a narrow table of its own, because a search scans every row."""

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="+")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    public = models.TextField()
    private = models.TextField(null=True, help_text="The GM's, where they differ.")  # noqa: DJ001

    class Meta:
        indexes = [models.Index(fields=["campaign", "event"], name="search_order")]

    def __str__(self) -> str:
        return self.public[:50]
