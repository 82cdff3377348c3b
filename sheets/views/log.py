"""The story so far."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.read import LogQuery, Reader
from rules.refusals import Missing
from sheets.forms.log import LogFilter
from sheets.views.base import page, seated


@require_safe
@seated
def log(request: HttpRequest, reader: Reader) -> HttpResponse:
    filters = LogFilter(reader, request.GET)
    found = reader.log(filters.result) if filters.is_valid() else None
    return page(request, reader, "log.html", 200 if found else 400, tab="log", filters=filters, found=found)


@require_safe
@seated
def event(request: HttpRequest, reader: Reader, event: str) -> HttpResponse:
    """The log from this event back, which is a link that stays true as the log grows."""
    found = reader.log(LogQuery.model_construct(cursor=event))
    return page(request, reader, "log.html", tab="log", filters=LogFilter(reader), found=found, marked=event)


@require_safe
@seated
def report(request: HttpRequest, reader: Reader, entry: str) -> HttpResponse:
    if not (events := reader.events_of(entry)):
        raise Missing("entry")
    return page(request, reader, "report.html", tab="log", events=reader.follow_up(events))
