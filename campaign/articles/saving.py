"""Storing an article, with all that follows from its texts."""

from campaign.models import Article
from campaign.text.embeds import titles_in, uploads_in
from campaign.text.folding import searchable
from campaign.text.prepared import prepared

TEXTS = ("title", "text", "gm_text")


def render(article: Article) -> Article:
    text, gm_text = prepared(article.text, classic=False), prepared(article.gm_text, classic=False)
    article.html, article.gm_html = text.html, gm_text.html
    article.words = searchable(article.title) + text.words
    article.gm_words = article.words + gm_text.words
    article.links, article.gm_links = titles_in(text.html), titles_in(text.html + gm_text.html)
    return article


def save(article: Article) -> None:
    """Call `render` first."""
    article.save()
    article.uploads.set(article.campaign.uploads.filter(key__in=uploads_in(article.html)).only("id"))
