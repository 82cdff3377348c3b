"""The log's search index: each event's folded text in every language, for the players and for the GM."""

from collections.abc import Iterable
from functools import partial
from itertools import islice
from os.path import commonprefix

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import translation

from campaign.db.ordering import within
from campaign.log import visibility
from campaign.models import FORMAT, Campaign, Event, Membership, Post, SearchText
from campaign.text.folding import needles, searchable, words_of
from campaign.text.prepared import words_of_post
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


def folded(lines: list[Line]) -> str:
    return searchable(" ".join(map(str, lines)))


def index(wording: Wording, event: Event, words: str | None, lines: list[Line] | None = None) -> SearchText:
    """`words` is a post's folded text. Pass `lines`, the public wording without that text, if already computed."""
    blank, ending = (None, "") if words is None else ("", words)
    public = folded(lines or lines_of(wording, event, blank)) + ending
    private = folded(lines_of(wording, event, blank, gm=True)) + ending if event.gm_params else public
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
        posts = [getattr(event, "post", None) for event in batch]
        words = [post and words_of_post(post.text, post.html) for post in posts]
        texts = list(map(partial(index, wording), batch, words))
        with transaction.atomic():
            Campaign.objects.select_for_update().only("id").filter(id=campaign.id).first()
            # A post that was edited or withdrawn meanwhile has been indexed by that command.
            now = dict(Post.objects.filter(event__in=batch).values_list("event", "text"))
            save(text for text, post in zip(texts, posts, strict=True) if not post or now.get(post.pk) == post.text)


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
    return texts.filter(having("known" if visibility.sees_secrets(seat) else "public", query))


def having(column: str, query: str) -> Q:
    """A filter of the rows whose `searchable` text has every word of the query."""
    wanted, contains = Q() if (words := words_of(query)) else Q(pk__in=[]), f"{column}__contains"
    for ways in map(needles, words):
        # Their common start comes first, so that a row without it is scanned once.
        start = commonprefix([way.strip() for way in ways])  # noqa: RUF071 - they are no paths
        wanted &= Q((contains, start)) & Q(*((contains, way) for way in ways), _connector=Q.OR)
    return wanted
