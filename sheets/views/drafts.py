"""Where static/js/draft-store.js keeps what is typed."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_http_methods

from campaign.accounts import drafts
from campaign.http.problems import validating
from rules.core.refusals import Forbidden
from sheets.http.pages import seated
from sheets.visit import Visit


@require_http_methods(["GET", "POST"])
@seated
def own_drafts(request: HttpRequest, reader: Visit) -> HttpResponse:
    # A tab that was left open must not hand its drafts to whoever has logged in since.
    if reader.only_looks or request.GET.get("user", reader.seat.name) != reader.seat.name:
        raise Forbidden("only_looking")
    if request.method == "GET":
        return JsonResponse(drafts.of(reader.seat).dump())
    with validating():
        draft = drafts.SavedDraft.model_validate_json(request.POST.get("draft", ""))
    drafts.save(reader.seat, draft)
    return HttpResponse(status=204)
