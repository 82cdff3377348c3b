from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from campaign.problems import problem_of
from rules.refusals import Refusal
from sheets.views.errors import refuse


class Middleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response


class PreferencesMiddleware(Middleware):
    """Puts the user's own language and time zone before the browser's."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # A poll must cost one query, and looking up the user would be two more.
        if request.path.startswith(("/pulse/", "/api/")):
            return self.get_response(request)
        user = request.user
        if not user.is_authenticated:
            return self.get_response(request)
        if user.language:
            translation.activate(user.language)
        with timezone.override(user.time_zone or None):
            return self.get_response(request)


class RefusalMiddleware(Middleware):
    """Answers a refusal with its cause, wherever in a view it comes from."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        # Following this redirect would throw away what is typed on the page.
        to_login = isinstance(response, HttpResponseRedirect) and response.url.startswith(reverse("login"))
        if to_login and "HX-Request" in request.headers:
            return refuse(request, 401, _("You are logged out. Log in in another tab, then try again here."))
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refusal):
            return None
        problem = problem_of(error, None)
        return refuse(request, problem.status, problem.message)
