"""Storing an article, with all that follows from its texts."""

from collections.abc import Collection

from campaign.models import Article
from campaign.text.embeds import titles_in, uploads_in
from campaign.text.folding import searchable
from campaign.text.prepared import prepared

TEXTS = ("title", "text", "gm_text")


def render(article: Article, changed: Collection[str] = TEXTS) -> None:
    if {"title", "text"} & {*changed}:
        article.html, words = prepared(article.text, classic=False)
        article.words, article.links = searchable(article.title) + words, titles_in(article.html)
    if "gm_text" in changed:
        article.gm_html, article.gm_words = prepared(article.gm_text, classic=False)
        article.gm_links = titles_in(article.gm_html)


def save(article: Article) -> None:
    """Call `render` first."""
    article.save()
    article.uploads.set(article.campaign.uploads.filter(key__in=uploads_in(article.html)).only("id"))
