"""The log's words, folded for searching: in every language, as the players and as the GM read them."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import islice

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import translation

from campaign.db.ordering import within
from campaign.models import FORMAT, Campaign, Event, SearchText
from campaign.wording import wording_of
from campaign.wording.base import Line, Wording

# Left as they are: long runs of what may be combining marks, which normalising sorts in quadratic time,
# and the signs that it spells out as a word or a phrase.
UNWIELDY = re.compile(r"((?:[^\w\s]|[\uff9e\uff9f]){16,}|[\u3300-\u3357\ufdfa\ufdfb]+)")


def searchable(text: str) -> str:
    """SQLite ignores case for ASCII only, and no database knows that ё is е."""
    pieces = UNWIELDY.split(text)
    pieces[::2] = [unicodedata.normalize("NFKC", piece) for piece in pieces[::2]]
    folded = "".join(pieces).casefold()
    return " ".join(folded.replace("ё", "е").replace("ë", "e").replace("−", "-").split())


def lines_of(wording: Wording, event: Event, text: str | None, *, gm: bool = False) -> list[Line]:
    """The event in every language."""
    params = event.params | ({} if text is None else {"text": text}) | (event.gm_params if gm else {})
    lines = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            lines.append(wording.line(event.code, params))
    return lines


def words_of(lines: list[Line]) -> str:
    return "\n".join(dict.fromkeys(searchable(str(line)) for line in lines))


def index(wording: Wording, event: Event, words: str | None, lines: list[Line] | None = None) -> SearchText:
    """`words` are a post's text, folded. A caller that has the event's public `lines`, without that, passes them."""
    blank, ending = (None, "") if words is None else ("", f" {words}")
    public = words_of(lines or lines_of(wording, event, blank)) + ending
    private = words_of(lines_of(wording, event, blank, gm=True)) + ending if event.gm_params else public
    return SearchText(
        event=event, campaign_id=event.campaign_id, public=public, private=None if private == public else private
    )


def save(texts: Iterable[SearchText]) -> None:
    SearchText.objects.bulk_create(
        texts, update_conflicts=True, unique_fields=["event"], update_fields=["public", "private"]
    )


def rebuild(campaign: Campaign, *only: Q) -> None:
    """For after the wording has changed."""
    wording, events = wording_of(campaign), campaign.events.filter(*only).select_related("post").iterator(500)
    while batch := list(islice(events, 500)):
        save(
            [index(wording, event, searchable(event.post.text) if hasattr(event, "post") else None) for event in batch]
        )


def fill_gaps() -> None:
    """A migration that rewrites events deletes their words, as today's wording may not fit the format it leaves."""
    missing = Q(~Exists(SearchText.objects.filter(event=OuterRef("pk"))))
    gaps = Event.objects.filter(missing).values("campaign")
    for campaign in Campaign.objects.filter(id__in=gaps, format=FORMAT, unfinished=None):
        rebuild(campaign, missing)


def matching(campaign: Campaign, query: str, *, gm: bool) -> QuerySet[SearchText]:
    """Those that have every word of the query."""
    texts: QuerySet[SearchText] = SearchText.objects.filter(within(campaign.id)).alias(
        known=Coalesce("private", "public")
    )
    column = "known__contains" if gm else "public__contains"
    return texts.filter(*(Q((column, word)) for word in searchable(query).split()))
