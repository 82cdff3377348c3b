"""Where an open page asks whether it is out of date."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.log import pulses


@require_safe
@login_not_required
def poll(request: HttpRequest, drawn: str) -> HttpResponse:
    """205 tells the page to redraw. Under `serve`, campaign/server/news.py answers instead, with a long poll."""
    is_news = (seen := pulses.read(drawn)) is None or pulses.outdated({seen})
    return HttpResponse(status=205 if is_news else 204, headers={"Cache-Control": "no-store"})
