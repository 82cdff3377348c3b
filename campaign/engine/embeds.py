"""What a text's pictures and `[[Title]]` links become for one reader."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.translation import gettext as _

from campaign.articles.reading import Articles
from campaign.text.embeds import PICTURE_SIGN, filled, has_embeds, uploads_in
from campaign.text.titles import Titles


class Target(NamedTuple):
    page: str  # the name of its route
    id: str
    secret: bool = False  # the players get plain text in place of a link to it


class Embeds:
    """Links lead to the pages at `address`. Pictures come from the route `pictures`, which the API has its own of."""

    def __init__(
        self, articles: Articles, characters: Callable[[], Iterable[tuple[str, Target]]], address: str, pictures: str
    ) -> None:
        self.articles, self.characters, self.address, self.pictures = articles, characters, address, pictures
        self.uploads = articles.seat.campaign.uploads
        self._sizes: dict[str, tuple[int, int]] = {}

    @cached_property
    def titles(self) -> Titles[Target]:
        """Of namesakes, it is the one that the most readers have."""
        targets = [(each, Target("article", each.id, each.secret)) for each in self.articles.headings]
        known = [*((each.title, target) for each, target in targets if not each.owner), *self.characters()]
        notes = [(each.title, target) for each, target in targets if each.owner]
        renamed = [(title, target) for each, target in targets for title in each.old_titles]
        return Titles(sorted(known, key=lambda pair: pair[1].secret) + notes + renamed)

    def fill(self, html: str) -> str:
        return self.fill_all([html])[0]

    def fill_all(self, texts: Sequence[str]) -> list[str]:
        if unknown := {key for html in texts for key in uploads_in(html)} - self._sizes.keys():
            rows = self.uploads.filter(key__in=unknown).values_list("key", "width", "height")
            self._sizes |= {key: (width, height) for key, width, height in rows}
        return [filled(html, self._picture, self._link) if has_embeds(html) else html for html in texts]

    def _picture(self, key: str, words: str) -> str:
        if key not in self._sizes:
            return escape(f"{PICTURE_SIGN} {words}")
        return self.picture(key, words or _("A picture"), *self._sizes[key])

    def _link(self, title: str) -> str:
        if target := self.titles.find(title):
            return self.link(target, title)
        if self.articles.with_secrets:
            return format_html('<span class="unlinked" title="{}">{}</span>', _("Nothing has this title."), title)
        return escape(title)

    def picture(self, key: str, words: str, width: int, height: int) -> str:
        return format_html(
            '<a class="picture" href="{0}"><img src="{0}" alt="{1}" width="{2}" height="{3}" loading="lazy"></a>',
            *(reverse(self.pictures, args=[self.address, key]), words, width, height),
        )

    def link(self, target: Target, title: str) -> str:
        address = reverse(target.page, args=[self.address, target.id])
        return format_html(
            '<a class="{}" href="{}">{}</a>', "unpublished" if target.secret else "known", address, title
        )
