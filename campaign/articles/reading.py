"""The articles as one seat may read them."""

from collections.abc import Iterator
from datetime import datetime
from functools import cached_property
from typing import Annotated

from django.db.models import F, Q, QuerySet, TextField
from django.db.models.functions import Concat
from pydantic import Field

from campaign.log import search, visibility
from campaign.models import Article, ArticleVersion, Membership
from rules.core.refusals import Forbidden, Missing
from rules.core.schema import Model, fold

VERSIONS_A_PAGE = 20


class Heading(Model):
    id: str
    title: str
    secret: bool = Field(description="It is for the GMs alone, until it is published.")
    public: bool = Field(description="Every member reads it, and so does the public link.")
    room: str | None = Field(description="The room that it was published to; null if to none.")
    owner: str | None = Field(description="Of notes: the member who reads them, besides the GMs.")
    mine: bool = Field(description="It is among the caller's own notes.")
    old_titles: list[str] = Field(exclude=True)


class ArticleView(Heading):
    text: str
    html: str
    gm_text: str | None = Field(default=None, description="Left out for all but the GM.")
    gm_html: str | None = None


class Version(Model):
    id: str
    title: str
    text: str
    gm_text: str
    editor: str
    saved: datetime


class VersionQuery(Model):
    skip: Annotated[int, Field(ge=0, le=1_000_000)] = Field(default=0, description="A reply has at most 20.")


class Articles:
    """Their HTML still has its placeholders. `Reader` fills those."""

    def __init__(self, seat: Membership) -> None:
        self.seat, self.readable = seat, visibility.readable_articles(seat)
        self.with_secrets = visibility.sees_secrets(seat)

    def _headings(self, articles: QuerySet[Article]) -> list[Heading]:
        columns = ("key", "title", "audience__kind", "audience__room", "owner", "owner__name", "old_titles")
        headings = (
            Heading(
                id=key,
                title=title,
                secret=visibility.is_for_gm_alone(kind),
                public=visibility.is_public(kind),
                room=room or None,
                owner=owner_name,
                old_titles=old_titles,
                mine=owner is not None and owner == self.seat.pk,
            )
            for key, title, kind, room, owner, owner_name, old_titles in articles.values_list(*columns)
        )
        return sorted(headings, key=lambda each: (fold(each.title), each.id))

    @cached_property
    def headings(self) -> list[Heading]:
        return self._headings(self.readable)

    def having(self, query: str) -> list[Heading]:
        known = Concat("words", "gm_words", output_field=TextField()) if self.with_secrets else F("words")
        return self._headings(self.readable.alias(known=known).filter(search.having("known", query)))

    def get(self, key: str) -> ArticleView:
        one = self.readable.filter(key=key)
        texts = one.values("text", "html", *(("gm_text", "gm_html") if self.with_secrets else ())).first()
        if not (texts and (headings := self._headings(one))):
            raise Missing("article", field="article")
        return ArticleView(**dict(headings[0]), **texts)

    def links(self) -> dict[str, list[str]]:
        """The titles that each article links to, by its id."""
        rows = self.readable.values_list("key", "links", "gm_links")
        return {key: links + gm_links if self.with_secrets else links for key, links, gm_links in rows}

    def readers_of(self, key: str) -> list[str] | None:
        """The members who read an article, besides the GMs; None if everybody does.

        Show it only to a GM or to the owner of notes: it may tell one who has left a room who came there later.
        """
        audience, kind = self.readable.values_list("audience", "audience__kind").get(key=key)
        seats = self.seat.campaign.seats.taken().filter(key__in=visibility.listed_seats(audience, kind))
        return None if visibility.is_public(kind) else [seat.name for seat in seats if not seat.is_gm]

    def _earlier(self, key: str) -> QuerySet[ArticleVersion]:
        return ArticleVersion.objects.filter(article__in=self.readable.filter(key=key)).order_by("-id")

    def earlier_texts(self, key: str, field: str, count: int) -> Iterator[str]:
        """For finding the text that an edit began with. They must not be shown."""
        return self._earlier(key).values_list(field, flat=True)[:count].iterator(10)

    def versions(self, key: str, start: int = 0, only: Q | None = None) -> list[Version]:
        """A page of the earlier ones, newest first."""
        self.get(key)
        if not self.with_secrets:
            raise Forbidden("gm_only")
        rows = self._earlier(key).filter(only or Q()).values(*Version.model_fields)[start : start + VERSIONS_A_PAGE]
        return [Version(**row | {"id": str(row["id"])}) for row in rows]

    def version(self, key: str, version: str) -> Version:
        if not (version.isdecimal() and (found := self.versions(key, only=Q(id=version[:18])))):
            raise Missing("article")
        return found[0]
