"""The log, for searching and browsing, and the report of one command."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.text.folding import has_every_word
from rules.core.refusals import Missing
from sheets.forms.log import LogFilter
from sheets.http.pages import at_home, page
from sheets.visit import Visit


@require_safe
@at_home
def log(request: HttpRequest, reader: Visit) -> HttpResponse:
    """Of every room, unless its filter names one."""
    filters = LogFilter(reader, request.GET)
    found = reader.log(filters.result) if filters.is_valid() else None
    sought = filters.result.q if found else ""
    is_first_page = sought and not filters.result.cursor
    return page(
        request,
        reader,
        "log/log.html",
        200 if found else 400,
        tab="log",
        filters=filters,
        found=found and replace(found, events=reader.as_they_ended(found.events)),
        sought=sought,
        sheets=reader.sheets_with(sought) if is_first_page else [],
        articles=reader.articles.having(sought) if is_first_page else [],
        in_premise=is_first_page and has_every_word(reader.notes, sought),
    )


@require_safe
@at_home
def report(request: HttpRequest, reader: Visit, entry: str) -> HttpResponse:
    if not (events := reader.events_of(entry)):
        raise Missing("entry")
    return page(request, reader, "log/report.html", tab="log", events=reader.follow_up(events))
