"""Archiving and deleting a campaign."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from campaign.accounts import access
from campaign.campaigns import lifecycle
from sheets.http.once import once
from sheets.http.pages import page, seated
from sheets.visit import Visit


@require_POST
@seated
@once()
def set_archived(request: HttpRequest, reader: Visit) -> HttpResponse:
    lifecycle.set_archived(request.user, reader.campaign.id, archived=request.POST.get("wanted") == "1")
    return redirect("settings", reader.campaign.id)


@require_http_methods(["GET", "HEAD", "POST"])
@once(atomic=False)
@seated
def delete(request: HttpRequest, reader: Visit) -> HttpResponse:
    access.require_gm(reader.seat)
    if request.method != "POST":
        return page(request, reader, "campaign/delete.html", tab="settings")
    lifecycle.delete(request.user, reader.campaign.id)
    messages.success(request, _("The campaign is deleted."))
    return redirect("home")
