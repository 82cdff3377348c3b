"""The story so far, and what is made of it."""

from dataclasses import replace

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.views.decorators.http import require_POST, require_safe

from campaign.accounts import visits
from campaign.copies import chronicle, forum
from campaign.http import input_limits
from campaign.http.problems import Malformed, validating
from campaign.log import revisions
from campaign.log.reader import LogPage
from campaign.server.lanes import MUST_WAIT
from campaign.text.markdown import to_html
from rules.core.refusals import Missing
from sheets import charts
from sheets.forms.log import LogFilter
from sheets.forms.posts import PostForm
from sheets.http.visit import Visit, in_dialog, page, seated, waiting_page


def log_page(
    request: HttpRequest, reader: Visit, filters: LogFilter, found: LogPage | None, **more: object
) -> HttpResponse:
    return page(
        request,
        reader,
        "log/log.html",
        200 if found else 400,
        tab="log",
        filters=filters,
        found=found and replace(found, events=reader.as_they_ended(found.events)),
        **more,
    )


def last_read(request: HttpRequest, visit: Visit, found: LogPage) -> str | None:
    """The newest event that had been read before this visit, if others have added any since."""
    seat = visit.seat
    if visit.only_looks or not found.events:
        return None
    read = seat.read_up_to
    if found.events[0].place > read:
        visits.note_read(seat, found.events[0].place)
    # A page that redraws itself keeps its line where it was.
    if "X-Last-Read" in request.headers:
        return request.headers["X-Last-Read"] or None
    if not read or all(told.mine for told in found.events if told.place > read):
        return None
    return next((told.entry for told in found.events if told.place <= read), "earlier")


@require_safe
@seated
def log(request: HttpRequest, reader: Visit) -> HttpResponse:
    filters = LogFilter(reader, request.GET)
    found = reader.log(filters.result) if filters.is_valid() else None
    whole = found and not filters.narrows and not filters.result.cursor
    return log_page(request, reader, filters, found, last_read=found and whole and last_read(request, reader, found))


@require_safe
@seated
def event(request: HttpRequest, reader: Visit, event: str) -> HttpResponse:
    """The log from this event back, which is a link that stays true as the log grows."""
    return log_page(request, reader, LogFilter(reader), reader.back_from(event), marked=event)


@require_safe
@seated
def report(request: HttpRequest, reader: Visit, entry: str) -> HttpResponse:
    if not (events := reader.events_of(entry)):
        raise Missing("entry")
    return page(request, reader, "log/report.html", tab="log", events=reader.follow_up(events))


@require_safe
@login_not_required
def poll(request: HttpRequest, drawn: str) -> HttpResponse:
    """205 asks the page to draw itself again. Under `serve`, campaign/server/news.py answers instead, and waits."""
    is_news = (seen := revisions.read(drawn)) is None or revisions.outdated({seen})
    return HttpResponse(status=205 if is_news else 204, headers={"Cache-Control": "no-store"})


@require_POST
@seated
def preview(request: HttpRequest, reader: Visit) -> HttpResponse:
    form = PostForm(reader, {}, {"text": request.POST.get("text", ""), "preview": True})
    if not form.is_valid():
        raise Malformed({"": [form.complaint()]})
    return HttpResponse(to_html(form.result.text))


@require_safe
@seated
def copy(request: HttpRequest, reader: Visit) -> HttpResponse:
    with validating():
        query = forum.CopyQuery.model_validate({name: value for name, value in request.GET.items() if value})
    template = "log/copy.html#form" if in_dialog(request) else "log/copy.html"
    text = forum.copy(reader, query)
    return page(request, reader, template, tab="log", query=query, text=text, in_dialog=in_dialog(request))


@require_safe
@seated
def download(request: HttpRequest, reader: Visit) -> HttpResponseBase:
    if request.META.get(MUST_WAIT):
        return waiting_page(request, reader)
    input_limits.count_request(request.user if request.user.is_authenticated else reader.campaign)
    return chronicle.download(reader, secrets="secrets" in request.GET)


@require_safe
@seated
def pictures(request: HttpRequest, reader: Visit) -> HttpResponse:
    faces = reader.campaign.system.faces
    health = [
        (reader.game.character(key), charts.health_chart(turns)) for key, turns in reader.health().items() if turns
    ]
    dice = [(player, charts.dice_chart(tally, faces)) for player, tally in reader.dice().items()]
    return page(request, reader, "campaign/charts.html", tab="log", health=health, dice=dice, signed_faces=faces[0] < 0)
