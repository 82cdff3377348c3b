"""Where static/draft-store.js keeps what is typed."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_http_methods

from campaign import drafts
from campaign.problems import validating
from rules.refusals import Forbidden
from sheets.views.base import Visit, seated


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


def close_draft(request: HttpRequest, reader: Visit) -> None:
    """Closes the draft that a form was sent from, here, as the reply may never reach its browser."""
    key, _dot, sequence = request.POST.get("draft", "").partition(".")
    if key:
        with validating():
            draft = drafts.SavedDraft.model_validate({"id": key, "sequence": sequence, "content": None})
        drafts.save(reader.seat, draft)
