from collections.abc import Callable
from datetime import UTC

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from campaign.accounts import rate_limit
from campaign.accounts.time_zones import time_zones
from campaign.http import input_limits, problems
from campaign.server.handler import BODY_FAULT
from rules.core.refusals import Refusal
from sheets.http.errors import answer, refuse


class Middleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)


class ProxyMiddleware(Middleware):
    """With an HTTPS address, all requests come through the proxy, so a missing X-Forwarded-Proto means HTTPS."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if settings.BEHIND_HTTPS:
            request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        return self.get_response(request)


class SizeMiddleware(Middleware):
    """Refuses a body by its length, before anything parses it. Django's own limit leaves uploads out."""

    def process_view(self, request: HttpRequest, *_view: object) -> HttpResponse | None:
        if isinstance(fault := request.META.get(BODY_FAULT), Refusal):
            return answer(request, fault)
        if fault:
            raise fault
        length = request.META.get("CONTENT_LENGTH") or "0"
        limit = input_limits.largest_body(getattr(request.resolver_match, "view_name", ""))
        return answer(request, problems.TooLarge(limit)) if length.isdecimal() and int(length[:18]) > limit else None


class PreferencesMiddleware(Middleware):
    """Puts the user's own language and time zone before the browser's."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path.startswith("/api/"):
            return self.get_response(request)
        user, zone = request.user, request.COOKIES.get("time_zone")  # the pages' script sets it
        if user.is_authenticated:
            zone = user.time_zone or zone
            if user.language:
                translation.activate(user.language)
        with timezone.override(zone if zone in time_zones() else UTC):
            return self.get_response(request)


class RefusalMiddleware(Middleware):
    """Turns a `Refusal` raised anywhere in a view into an error reply."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        # Following this redirect would throw away what is typed on the page.
        to_login = isinstance(response, HttpResponseRedirect) and response.url.startswith(reverse("login"))
        if to_login and "HX-Request" in request.headers:
            return refuse(request, 401, _("You are logged out. Log in in another tab, then try again here."))
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return answer(request, error) if isinstance(error, Refusal) else None


class RateMiddleware(Middleware):
    """Holds each user to the rate limit."""

    def process_view(self, request: HttpRequest, *_view: object) -> HttpResponse | None:
        # The API counts its own requests, after authentication. Previews are exempt, as each keystroke sends one.
        writes = request.method == "POST" and not request.path.startswith("/api/")
        previews = writes and getattr(request.resolver_match, "url_name", "") == "fill_in" and "preview" in request.POST
        try:
            if writes and not previews and request.user.is_authenticated:
                rate_limit.count_request(request.user)
        except problems.TooOften as refusal:
            return answer(request, refusal)
        return None
