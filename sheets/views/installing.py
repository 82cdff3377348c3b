"""What lets the site be installed on a phone, besides its static manifest and icons."""

from django.contrib.auth.decorators import login_not_required
from django.contrib.staticfiles.views import serve
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe


@login_not_required
@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponseBase:
    """It is served from the root, as it can act only on pages under its own address."""
    return serve(request, "js/service-worker.js", insecure=True)


@login_not_required
@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    """The browser keeps it, so it is drawn without the request, and says nothing of the user."""
    return HttpResponse(render_to_string("offline.html"))
