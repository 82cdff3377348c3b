"""Articles, and pictures."""

from django.db import models
from django.utils import timezone

from campaign.models.campaigns import Campaign, Membership
from campaign.models.keys import new_key
from campaign.models.log import Audience, Post


class ArticleText(models.Model):
    title = models.CharField(max_length=100)
    editor = models.CharField(max_length=150, help_text="Who saved this version.")
    saved = models.DateTimeField(default=timezone.now)
    text = models.TextField(blank=True)
    gm_text = models.TextField(blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.title


class Article(ArticleText):
    """A page of the GM's world, or of a member's own notes."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="articles", db_index=False)
    key = models.CharField(max_length=12, default=new_key)
    audience = models.ForeignKey(Audience, models.RESTRICT, related_name="articles")
    old_titles = models.JSONField(default=list, help_text="Those that links may still have.")
    owner = models.ForeignKey(Membership, models.RESTRICT, null=True, related_name="+", help_text="Of notes.")

    # These follow from the texts.
    html = models.TextField()
    gm_html = models.TextField()
    words = models.TextField(help_text="For search.")
    gm_words = models.TextField()
    links = models.JSONField(default=list, help_text="The titles that it links to, as typed.")
    gm_links = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="article_key_unique")]


class ArticleVersion(ArticleText):
    """What an article said before an edit."""

    article = models.ForeignKey(Article, models.CASCADE, related_name="versions")


class Upload(models.Model):
    """A picture, re-encoded as WebP."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="uploads", db_index=False)
    key = models.CharField(max_length=12, default=new_key)
    uploader = models.ForeignKey(Membership, models.RESTRICT, related_name="+")
    created = models.DateTimeField(default=timezone.now)
    unused_since = models.DateTimeField(null=True, help_text="When a sweep first found that nothing shows it.")
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()
    size = models.PositiveIntegerField(help_text="Of both versions, in bytes.")
    posts = models.ManyToManyField(Post, related_name="uploads")
    articles = models.ManyToManyField(Article, related_name="uploads", help_text="Whose `text` shows it.")

    # Last, as SQLite reads through a row to reach a later column.
    small = models.BinaryField(help_text="A square, for a portrait.")
    whole = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="upload_key_unique")]

    def __str__(self) -> str:
        return self.key
