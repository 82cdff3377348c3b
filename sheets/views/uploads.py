"""Sending a picture, and fetching one."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaign.engine.execute import execute
from campaign.uploads import storing
from campaign.uploads.access import picture_response
from rules.common.portraits import SetPortrait
from rules.core.refusals import Forbidden
from sheets.forms.choices import pick
from sheets.http.pages import seated
from sheets.visit import Visit


@require_POST
@seated
def add(request: HttpRequest, reader: Visit) -> HttpResponse:
    """With a `character`, it becomes that one's portrait."""
    key = request.POST.get("character")
    if key and not reader.runs(pick(reader.game.characters, key, "character")):
        raise Forbidden("not_yours")
    files = request.FILES.getlist("file")
    upload = storing.add(request.user, reader.campaign.id, files[0].read() if files else b"")
    if key and reader.portraits.get(key) != upload.key:
        execute(request.user, reader.campaign.id, SetPortrait(character=key, upload=upload.key))
    if key and "HX-Request" not in request.headers:
        return redirect("sheet", reader.address, key)
    return JsonResponse({"id": upload.key}, status=201)


@require_safe
@seated
def fetch(request: HttpRequest, reader: Visit, upload: str) -> HttpResponse:
    return picture_response(reader.uploads, upload, small="small" in request.GET)
