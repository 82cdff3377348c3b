"""Export and import."""

from typing import IO, cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from campaign.accounts import access, rate_limit
from campaign.http import input_limits
from campaign.http.problems import problem_of
from campaign.server.lanes import MUST_WAIT
from campaign.transfer import exporting, importing
from rules.core.refusals import Invalid, Refusal
from sheets.http.once import once
from sheets.http.pages import seated, success_response, user_of, waiting_page
from sheets.visit import Visit


@require_safe
@seated
def export(request: HttpRequest, reader: Visit) -> HttpResponseBase:
    access.require_gm(reader.seat)
    if request.META.get(MUST_WAIT):
        return waiting_page(request, reader)
    rate_limit.count_request(user_of(request))
    return exporting.download(reader.campaign)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@once(atomic=False)
def import_campaign(request: HttpRequest) -> HttpResponse:
    context = {"largest": input_limits.LARGEST_IMPORT, "imports": importing.under_way(user_of(request))}
    too_large = _("This file is over %(megabytes)s MB. Whoever runs the server can import it from the command line.")
    context["too_large"] = too_large % {"megabytes": input_limits.LARGEST_IMPORT // input_limits.MEGABYTE}
    from_script = "HX-Request" in request.headers
    if request.method != "POST":
        return render(request, "home/import.html#running" if from_script else "home/import.html", context)
    try:
        if "file" not in request.FILES:
            raise Invalid("no_file")
        campaign = importing.import_campaign(user_of(request), cast(IO[bytes], request.FILES.getlist("file")[0]))
    except Refusal as refusal:
        if from_script:
            raise
        problem = problem_of(refusal, None)
        return render(request, "home/import.html", {**context, "problem": problem.message}, status=problem.status)
    messages.success(request, _("The campaign is here. Invite the players back to their seats."))
    return success_response(request, reverse("settings", args=[campaign.id]))
