"""Where static/js/draft-store.js keeps what is typed."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_http_methods

from campaign.accounts import drafts
from campaign.http.problems import validating
from rules.core.refusals import Forbidden
from sheets.http.visit import Visit, seated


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


def draft_of(request: HttpRequest) -> tuple[str, str]:
    """The id and the sequence of the draft that a form was sent from, if any."""
    key, _dot, sequence = request.POST.get("draft", "").partition(".")
    return key, sequence


def close_draft(request: HttpRequest, reader: Visit) -> None:
    """It is closed here, as the reply may never reach its browser."""
    key, sequence = draft_of(request)
    if key:
        with validating():
            draft = drafts.SavedDraft.model_validate({"id": key, "sequence": sequence, "content": None})
        drafts.save(reader.seat, draft)
