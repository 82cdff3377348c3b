"""Every error of the API has one shape: a code, a message, and the fields at fault."""

from typing import Any, NoReturn

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions
from rest_framework.response import Response

from campaign.http.problems import Problem, problem_of
from rules.core.refusals import Refusal


@csrf_exempt
@login_not_required
def no_slash(request: HttpRequest, path: str) -> NoReturn:
    """A 404 instead of APPEND_SLASH's redirect, which would turn a client's POST into a GET."""
    raise Http404


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    headers: dict[str, str] = {}
    match error:
        case Refusal():
            problem = problem_of(error, context["view"].wording)
            headers = problem.headers
        case exceptions.NotAuthenticated() | exceptions.AuthenticationFailed():
            message = _("Send a valid API token, as “Authorization: Token …”.")
            problem = Problem(status=401, code="unauthorized", message=message)
            headers["WWW-Authenticate"] = "Token"
        case exceptions.APIException():
            problem = Problem(status=error.status_code, code=error.default_code, message=str(error.detail))
        case _:
            return None
    return Response(problem.body(), status=problem.status, headers=headers)
