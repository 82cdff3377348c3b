"""Reading the log."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaign.accounts import visits
from campaign.log.reader import LogPage
from rules.core.refusals import Missing
from rules.core.rooms import FIRST_ROOM
from sheets.forms.log import LogFilter
from sheets.http.pages import at_home, names_a_room, page, seated
from sheets.visit import Visit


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
        shown_room=(filters.data.get("room") or "") if filters.narrows else reader.room.id,
        marked=marked,
        last_read=last_read,
    )


def last_read(request: HttpRequest, visit: Visit, found: LogPage) -> str | None:
    """The entry at which to draw the "last read" line, if others have added events since. Marks the log as read."""
    seat = visit.seat
    if visit.only_looks or not found.events:
        return None
    read = seat.read_marks.get(visit.room.id, 0)
    if found.events[0].place > read:
        visits.note_read(seat, visit.room.id, found.events[0].place)
    # A page that redraws itself keeps the "last read" line where it was.
    if "X-Last-Read" in request.headers:
        return request.headers["X-Last-Read"] or None
    if not read or all(event.mine for event in found.events if event.place > read):
        return None
    return next((event.entry for event in found.events if event.place <= read), "earlier")


@require_safe
@seated
def log(request: HttpRequest, reader: Visit) -> HttpResponse:
    """Of the room in view. A search or a filter is of all rooms, unless it names one."""
    # Its post box must not change rooms under a redrawing, so the page gets an address that names its room.
    if not (names_a_room(request) or reader.home == FIRST_ROOM or "HX-Request" in request.headers):
        return redirect(reverse("log", args=[reader.address_of(reader.home)], query=request.GET))
    filters = LogFilter(reader, request.GET)
    if filters.is_valid() and not filters.narrows:
        filters.result.room = reader.room.id
    found = reader.log(filters.result) if filters.is_valid() else None
    if found is None or filters.narrows or filters.result.cursor:
        return log_page(request, reader, filters, found)
    return log_page(request, reader, filters, found, last_read=last_read(request, reader, found))


@require_safe
@seated
def event(request: HttpRequest, reader: Visit, event: str) -> HttpResponse:
    """An event's permalink: the log of its room, from this event backwards."""
    reader.turn_to(reader.room_of(event) or None)
    return log_page(request, reader, LogFilter(reader), reader.back_from(event, reader.room.id), marked=event)


@require_safe
@at_home
def report(request: HttpRequest, reader: Visit, entry: str) -> HttpResponse:
    if not (events := reader.events_of(entry)):
        raise Missing("entry")
    return page(request, reader, "log/report.html", tab="log", events=reader.follow_up(events))
