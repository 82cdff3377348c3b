"""The log's words, folded for searching: in every language, as the players and as the GM read them."""

import unicodedata
from collections.abc import Iterable
from itertools import islice

from django.conf import settings
from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import translation

from campaign.models import Campaign, Event, SearchText
from campaign.wording import wording_of
from campaign.wording.base import Line, Wording
from rules.schema import Json


def fold(text: str) -> str:
    """SQLite ignores case for ASCII only, and no database knows that ё is е."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return " ".join(folded.replace("ё", "е").replace("ë", "e").replace("−", "-").split())


def in_every_language(wording: Wording, code: str, params: Json) -> list[Line]:
    lines = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            lines.append(wording.line(code, params))
    return lines


def words_of(lines: list[Line]) -> str:
    return "\n".join(dict.fromkeys(fold(str(line)) for line in lines))


def index(wording: Wording, event: Event, text: str | None) -> SearchText:
    """Also notes the dice that the event shows for the last time, for the picture of everybody's luck."""
    params = event.params if text is None else event.params | {"text": text}
    lines = in_every_language(wording, event.code, params)
    public = words_of(lines)
    private = words_of(in_every_language(wording, event.code, params | event.gm_params)) if event.gm_params else public
    if lines[0].roll and not lines[0].provisional:
        event.faces = " ".join(map(str, sorted(lines[0].roll["faces"] or [])))
    return SearchText(
        event=event, campaign_id=event.campaign_id, public=public, private=None if private == public else private
    )


def save(texts: Iterable[SearchText]) -> None:
    SearchText.objects.bulk_create(
        texts, update_conflicts=True, unique_fields=["event"], update_fields=["public", "private"]
    )


def rebuild(campaign: Campaign) -> None:
    """For after the wording has changed."""
    wording, events = wording_of(campaign), campaign.events.select_related("post").iterator(500)
    while batch := list(islice(events, 500)):
        save([index(wording, event, event.post.text if hasattr(event, "post") else None) for event in batch])


def matching(campaign: Campaign, query: str, *, gm: bool) -> QuerySet[SearchText]:
    """Those that have every word of the query."""
    texts: QuerySet[SearchText] = SearchText.objects.filter(campaign=campaign).alias(
        known=Coalesce("private", "public")
    )
    column = "known__contains" if gm else "public__contains"
    return texts.filter(*(Q((column, word)) for word in fold(query).split()))
