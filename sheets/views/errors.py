"""Saying no, in the form that the asker can show: a page, a line for htmx, or the API's JSON."""

from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from campaign.wording.refusals import REFUSALS


def refuse(request: HttpRequest, status: int, message: str, code: str = "") -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": code, "message": message}, status=status)
    if "HX-Request" in request.headers:
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    # Without the request, so that it works when the session or the database is what failed.
    return HttpResponse(render_to_string("error.html", {"message": message}), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        message = _("This server does not know this address. Whoever runs it should set TURNKEEPER_URL to it.")
        return refuse(request, 400, message, "unknown_host")
    if isinstance(exception, RequestDataTooBig):
        return refuse(request, 413, _("The request is larger than 1 MB."), "too_large")
    return refuse(request, 400, _("The server cannot read this request."), "invalid")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return refuse(request, 403, _("This page is out of date. Copy what you typed, reload, and try again."), "forbidden")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, 404, str(REFUSALS["not_found"]), "not_found")


def server_error(request: HttpRequest) -> HttpResponse:
    return refuse(request, 500, _("Something went wrong on the server. Try again in a moment."), "server_error")
