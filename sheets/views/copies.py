"""The log, to take elsewhere: as text for a forum, and as a chronicle."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.views.decorators.http import require_safe

from campaign.accounts import rate_limit
from campaign.copies import chronicle, forum
from campaign.http.problems import validating
from campaign.server.lanes import MUST_WAIT
from sheets.http.pages import in_dialog, page, seated, waiting_page
from sheets.visit import Visit


@require_safe
@seated
def copy(request: HttpRequest, reader: Visit) -> HttpResponse:
    with validating():
        query = forum.CopyQuery.model_validate({name: value for name, value in request.GET.items() if value})
    template = "log/copy.html#form" if in_dialog(request) else "log/copy.html"
    text = forum.copy(reader, query)
    return page(request, reader, template, tab="log", query=query, text=text, in_dialog=in_dialog(request))


@require_safe
@seated
def download_chronicle(request: HttpRequest, reader: Visit) -> HttpResponseBase:
    if request.META.get(MUST_WAIT):
        return waiting_page(request, reader)
    rate_limit.count_request(request.user if request.user.is_authenticated else reader.campaign)
    return chronicle.download(reader, secrets="secrets" in request.GET)
