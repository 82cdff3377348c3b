"""Error replies, in the format that the client can show: a page, plain text for htmx, or JSON for the API."""

import sys
from urllib.parse import quote

from django.core.exceptions import DisallowedHost
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.db import disk
from campaign.http.problems import problem_of
from campaign.wording.game import Wording
from campaign.wording.refusals import REFUSALS
from rules.core.refusals import Refusal
from sheets.forms.seen import SeenForm

DISK_FAULTS = {
    "disk_full": gettext_lazy(
        "The server's disk is full or failing, so this was not saved. Tell whoever runs it. Exports still work."
    ),
    "read_only": gettext_lazy(
        "The server's database is read-only, so this was not saved. Tell whoever runs it. Exports still work."
    ),
}
MOST_MARKED = 20  # inputs named in X-Closed, as a header has to be short


def refuse(request: HttpRequest, status: int, message: str, code: str = "") -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": code, "message": message}, status=status)
    if "HX-Request" in request.headers:
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    # Without the request, so that it works when the session or the database is what failed.
    return HttpResponse(render_to_string("error.html", {"message": message}), status=status)


def answer(request: HttpRequest, refusal: Refusal, wording: Wording | None = None) -> HttpResponse:
    problem = problem_of(refusal, wording)
    response = refuse(request, problem.status, problem.message, problem.code)
    for name, value in problem.headers.items():
        response[name] = value
    return response


def turn_down_inline(request: HttpRequest, form: SeenForm, message: str, status: int) -> HttpResponse:
    """For a form that is not drawn again. The headers tell static/js/forms.js how to update it."""
    response = refuse(request, status, message)
    if form.closed:
        response["X-Closed"] = quote(" ".join(form.closed[:MOST_MARKED]))
    elif form.status == 409:
        response["X-Seen"] = form.guard()
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        message = _("This server does not know this address. Whoever runs it should set TURNKEEPER_URL to it.")
        return refuse(request, 400, message, "unknown_host")
    return refuse(request, 400, _("The server cannot read this request."), "invalid")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return refuse(request, 403, _("This page is out of date. Copy what you typed, reload, and try again."), "forbidden")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, 404, str(REFUSALS["not_found"]), "not_found")


def server_error(request: HttpRequest) -> HttpResponse:
    if fault := disk.fault_behind(sys.exception()):
        return refuse(request, 503, str(DISK_FAULTS[fault]), fault)
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        response = refuse(request, 503, _("The database is busy or restarting. Try again in a moment."), "unavailable")
        response["Retry-After"] = "5"
        return response
    return refuse(request, 500, _("Something went wrong on the server. Try again in a moment."), "server_error")
