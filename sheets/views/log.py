"""Reading the log."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.accounts import visits
from campaign.log.reader import LogPage
from rules.core.refusals import Missing
from sheets.forms.log import LogFilter
from sheets.http.visit import Visit, page, seated


def log_page(
    request: HttpRequest,
    reader: Visit,
    filters: LogFilter,
    found: LogPage | None,
    *,
    marked: str = "",
    last_read: str | None = None,
) -> HttpResponse:
    return page(
        request,
        reader,
        "log/log.html",
        200 if found else 400,
        tab="log",
        filters=filters,
        found=found and replace(found, events=reader.as_they_ended(found.events)),
        marked=marked,
        last_read=last_read,
    )


def last_read(request: HttpRequest, visit: Visit, found: LogPage) -> str | None:
    """The entry at which to draw the "last read" line, if others have added events since. Marks the log as read."""
    seat = visit.seat
    if visit.only_looks or not found.events:
        return None
    read = seat.read_up_to
    if found.events[0].place > read:
        visits.note_read(seat, found.events[0].place)
    # A page that redraws itself keeps the "last read" line where it was.
    if "X-Last-Read" in request.headers:
        return request.headers["X-Last-Read"] or None
    if not read or all(event.mine for event in found.events if event.place > read):
        return None
    return next((event.entry for event in found.events if event.place <= read), "earlier")


@require_safe
@seated
def log(request: HttpRequest, reader: Visit) -> HttpResponse:
    filters = LogFilter(reader, request.GET)
    found = reader.log(filters.result) if filters.is_valid() else None
    if found is None or filters.narrows or filters.result.cursor:
        return log_page(request, reader, filters, found)
    return log_page(request, reader, filters, found, last_read=last_read(request, reader, found))


@require_safe
@seated
def event(request: HttpRequest, reader: Visit, event: str) -> HttpResponse:
    """An event's permalink: the log from this event backwards."""
    return log_page(request, reader, LogFilter(reader), reader.back_from(event), marked=event)


@require_safe
@seated
def report(request: HttpRequest, reader: Visit, entry: str) -> HttpResponse:
    if not (events := reader.events_of(entry)):
        raise Missing("entry")
    return page(request, reader, "log/report.html", tab="log", events=reader.follow_up(events))
