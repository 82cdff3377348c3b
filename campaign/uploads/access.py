"""Who may fetch a picture: its uploader, the GMs, and those who may read something that shows it."""

from collections.abc import Iterator

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpResponse

from campaign.log import visibility
from campaign.models import Membership, Upload
from campaign.text.embeds import uploads_in
from campaign.text.markdown import to_html
from campaign.text.prepared import prepared
from rules.common.portraits import SetPortrait, portraits_seen_by
from rules.common.room_views import rooms_and_absent
from rules.core.commands import Command
from rules.core.refusals import Missing
from rules.core.state import State

A_YEAR = 365 * 24 * 3600


def shown_by_the_game(seat: Membership, state: State) -> set[str]:
    viewer, campaign = seat.as_seat(), seat.campaign
    texts = [room.description for room in rooms_and_absent(state, viewer)["rooms"]]
    texts += [campaign.notes] if seat.pk and not campaign.classic_notes else []
    in_texts = (uploads_in(to_html(text)) for text in texts if "upload:" in text)
    return set(portraits_seen_by(state, viewer).values()).union(*in_texts)


def fetchable(seat: Membership, state: State) -> QuerySet[Upload]:
    if seat.is_gm:
        return seat.campaign.uploads.all()
    in_a_post = visibility.readable_events(seat).filter(post__uploads=OuterRef("pk"))
    in_an_article = visibility.readable_articles(seat).filter(uploads=OuterRef("pk"))
    at_hand = Q(uploader=seat.pk or 0) | Q(key__in=shown_by_the_game(seat, state))
    return seat.campaign.uploads.filter(at_hand | Exists(in_a_post) | Exists(in_an_article))


def named_by(command: Command) -> Iterator[tuple[str, set[str]]]:
    """Each field of a command that may name uploads, and their keys."""
    for field in command.prose:
        if text := getattr(command, field):
            yield field, uploads_in(prepared(text, classic=False).html)
    if isinstance(command, SetPortrait) and command.upload:
        yield "upload", {command.upload}


def require_fetchable(seat: Membership, state: State, keys: set[str], field: str = "") -> None:
    """Nobody can show a picture that they may not fetch, as they could then fetch it."""
    if keys and fetchable(seat, state).filter(key__in=keys).count() < len(keys):
        raise Missing("upload", field=field)


def picture_response(uploads: QuerySet[Upload], key: str, *, small: bool) -> HttpResponse:
    if (data := uploads.filter(key=key).values_list("small" if small else "whole", flat=True).first()) is None:
        raise Missing("upload")
    headers = {"Cache-Control": f"private, max-age={A_YEAR}, immutable"}
    return HttpResponse(data, content_type="image/webp", headers=headers)
