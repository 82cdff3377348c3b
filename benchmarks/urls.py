from django.http import HttpRequest, HttpResponse
from django.template import engines
from django.urls import path

from campaign.config import urls

BARE = engines["django"].from_string("<!doctype html><title>Floor</title><p>{{ user.username }}</p>")


def floor(request: HttpRequest) -> HttpResponse:
    """The least that a logged-in page can cost: the middleware, the session, the user and a template."""
    return HttpResponse(BARE.render(request=request))


urlpatterns = [path("floor/", floor), *urls.urlpatterns]
