"""What the pages of a campaign have in common."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, cast

from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.timezone import get_current_timezone_name
from django.utils.translation import get_language
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event

from campaign.accounts import access, visits
from campaign.accounts.time_zones import times_in_utc
from campaign.http import input_limits
from campaign.log import pulses
from campaign.models import PUBLIC, User
from campaign.server.lanes import QUEUED
from rules.core.refusals import Forbidden, Missing, Refusal
from rules.core.rooms import FIRST_ROOM
from sheets.http.errors import answer
from sheets.visit import AS, IN, Visit

P = ParamSpec("P")


def user_of(request: HttpRequest) -> User:
    """`request.user`, typed as logged in. Every view requires a login unless it is marked otherwise."""
    return cast(User, request.user)


def in_dialog(request: HttpRequest) -> bool:
    return request.headers.get("HX-Target") == "dialog"


def back_url(request: HttpRequest) -> str:
    """The page that a form was opened from, or else the campaign's table, or else the home page."""
    wanted = request.POST.get("next") or request.GET.get("next", "")
    if wanted.startswith("/") and wanted.isprintable() and url_has_allowed_host_and_scheme(wanted, None):
        return wanted
    campaign = request.resolver_match and request.resolver_match.kwargs.get("campaign")
    return reverse("table", args=[campaign]) if campaign else reverse("home")


def success_response(request: HttpRequest, destination: str | None = None) -> HttpResponse:
    """The reply to a successful form: a redirect, or for htmx a 204 that makes the page redraw itself."""
    if "HX-Request" not in request.headers:
        return redirect(destination or back_url(request))
    if destination or request.headers.get("HX-Target") == "form-page":
        return HttpResponseClientRedirect(destination or back_url(request))
    return trigger_client_event(HttpResponse(status=204), "played")


def visit_at(request: HttpRequest, address: str) -> Visit:
    """An address with no room means the first, so that a form left open does not follow its sender elsewhere."""
    address, _in, room = address.partition(IN)
    if address.startswith(PUBLIC):
        return Visit(access.seat_of_link(address.removeprefix(PUBLIC)), address, None, room or FIRST_ROOM)
    campaign, borrows, member = address.partition(AS)
    seat = access.seat_of(request.user, campaign)
    visits.note_visit(seat, by_itself="X-Redraw" in request.headers)
    return Visit(access.seat_to_see_as(seat, member) if borrows else seat, address, seat, room or FIRST_ROOM)


def names_a_room(request: HttpRequest) -> bool:
    return bool(request.resolver_match and IN in request.resolver_match.kwargs["campaign"])


def at_home(view: Callable[Concatenate[HttpRequest, Visit, P], HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Like `seated`, for a page that shows the room of the reader's own character unless its address names one."""

    def in_own_room(request: HttpRequest, visit: Visit, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        if not names_a_room(request):
            visit.turn_to(None)
        return view(request, visit, *args, **kwargs)

    return seated(in_own_room)


def seated(view: Callable[Concatenate[HttpRequest, Visit, P], HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Gives the view a reader for the URL's campaign. Anyone without a seat or its public link gets a 404."""

    @login_not_required
    @wraps(view)
    def with_reader(request: HttpRequest, campaign: str, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        response = respond(request, campaign, *args, **kwargs)
        if "Cache-Control" not in response:  # a picture has its own
            add_never_cache_headers(response)
        return response

    def respond(request: HttpRequest, campaign: str, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        if not (request.user.is_authenticated or campaign.startswith(PUBLIC)):
            return redirect_to_login(request.get_full_path())
        visit = visit_at(request, campaign)
        if kwargs.pop("system", None) not in (None, visit.campaign.system_key):
            raise Missing  # a page of another game
        try:
            input_limits.require_utf8(request.META.get("QUERY_STRING", ""))
            input_limits.require_storable(dict(request.GET.lists()))
            if visit.only_looks and request.method == "POST":
                raise Forbidden("only_looking")
            return view(request, visit, *args, **kwargs)
        except Refusal as refusal:
            return answer(request, refusal, visit.wording)

    return with_reader


def page_context(request: HttpRequest, visit: Visit, **context: Any) -> dict[str, Any]:
    # All that a cached fragment may know of the page that it is on.
    reading = {
        "address": visit.address,
        "rules_url": reverse("rules", args=[visit.address]),
        "plain_address": visit.plain_address,
        "is_gm": visit.seat.is_gm,
        "language": get_language(),
        "time_zone": get_current_timezone_name(),
        "times_in_utc": times_in_utc(),
    }
    common = {
        "reading": reading,
        "reader": visit,
        "campaign": visit.campaign,
        "wording": visit.wording,
        "game": visit.game,
        "room": visit.room,
        "own_character": visit.game.own_character,
        "here": request.get_full_path(),
        "is_redrawing": "HX-Request" in request.headers,
        "pulse": pulses.of_seat(visit.own_seat or visit.seat),
    }
    return reading | common | context


def page(request: HttpRequest, visit: Visit, template: str, status: int = 200, **context: Any) -> HttpResponse:
    return render(request, template, page_context(request, visit, **context), status=status)


def waiting_page(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Shown instead of a download that has to queue. The browser retries by itself."""
    response = page(request, visit, "campaign/waiting.html", 202, tab="", pulse=None)
    query = request.GET.copy()
    query[QUEUED] = "1"
    response["Refresh"] = f"1; url=?{query.urlencode()}"
    return response
