"""The log's search index: each event's folded text in every language, for the players and for the GM."""

from collections.abc import Iterable
from itertools import islice

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import translation

from campaign.db.ordering import within
from campaign.log import visibility
from campaign.models import FORMAT, Campaign, Event, Membership, SearchText
from campaign.text.folding import searchable
from campaign.wording.game import Wording
from campaign.wording.lines import Line


def lines_of(wording: Wording, event: Event, text: str | None, *, gm: bool = False) -> list[Line]:
    """The event in every language."""
    params = event.params | ({} if text is None else {"text": text}) | (event.gm_params if gm else {})
    lines = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            lines.append(wording.events.line(event.code, params))
    return lines


def words_of(lines: list[Line]) -> str:
    return "\n".join(dict.fromkeys(searchable(str(line)) for line in lines))


def index(wording: Wording, event: Event, words: str | None, lines: list[Line] | None = None) -> SearchText:
    """`words` is a post's folded text. Pass `lines`, the public wording without that text, if already computed."""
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
    """Rebuilds the search index, as is needed after the wording has changed."""
    wording, events = campaign.wording, campaign.events.filter(*only).select_related("post").iterator(500)
    while batch := list(islice(events, 500)):
        save(
            [index(wording, event, searchable(event.post.text) if hasattr(event, "post") else None) for event in batch]
        )


def fill_gaps() -> None:
    """Indexes the events that have no `SearchText`. Migrations delete it, as they cannot use the current wording."""
    missing = Q(~Exists(SearchText.objects.filter(event=OuterRef("pk"))))
    gaps = Event.objects.filter(missing).values("campaign")
    for campaign in Campaign.objects.filter(id__in=gaps, format=FORMAT, unfinished=None):
        rebuild(campaign, missing)


def matching(seat: Membership, query: str) -> QuerySet[SearchText]:
    """The search texts with every word of the query. The caller must still filter by the events' visibility."""
    texts: QuerySet[SearchText] = SearchText.objects.filter(within(seat.campaign_id)).alias(
        known=Coalesce("private", "public")
    )
    column = "known__contains" if visibility.sees_secrets(seat) else "public__contains"
    return texts.filter(*(Q((column, word)) for word in searchable(query).split()))
