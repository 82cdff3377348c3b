"""The draft that a form was sent from."""

from django.http import HttpRequest

from campaign.accounts import drafts
from campaign.http.problems import validating
from sheets.visit import Visit


def draft_of(request: HttpRequest) -> tuple[str, str]:
    """The id and the sequence of the draft that a form was sent from, if any."""
    key, _dot, sequence = request.POST.get("draft", "").partition(".")
    return key, sequence


def close_draft(request: HttpRequest, reader: Visit) -> None:
    """Closes the draft on the server, as the browser may never get the reply."""
    key, sequence = draft_of(request)
    if key:
        with validating():
            draft = drafts.SavedDraft.model_validate({"id": key, "sequence": sequence, "content": None})
        drafts.save(reader.seat, draft)
