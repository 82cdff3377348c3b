"""The GM's look ahead, at a fight that is not yet started and at the coming week."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaign.http.problems import problem_of
from rules.core.commands import Command, Role
from rules.core.refusals import Refusal
from rules.core.schema import Json
from rules.core.system import require_role
from rules.svalker.day.end_of_day import EndTurn
from sheets.http.pages import in_dialog, page, seated
from sheets.svalker.forms.fight import StartFightForm
from sheets.visit import Visit


def look(reader: Visit, command: Command) -> Json:
    try:
        return {"outlook": reader.look_ahead(command)}
    except Refusal as refusal:
        return {"obstacle": problem_of(refusal, reader.wording).message}


@seated
@require_POST
def fight_ahead(request: HttpRequest, reader: Visit) -> HttpResponse:
    """It is sent the form Start a fight, as that stands."""
    require_role(reader.viewer, Role.GM)
    data = request.POST.copy()
    data["preview"] = data["apart"] = "on"
    form = StartFightForm(reader, request.GET, data)
    context = look(reader, form.result) if form.is_valid() else {"obstacle": form.complaint()}
    return page(request, reader, "svalker/ahead.html#fight", **context)


@require_safe
@seated
def week_ahead(request: HttpRequest, reader: Visit) -> HttpResponse:
    require_role(reader.viewer, Role.GM)
    return page(
        request,
        reader,
        "campaign/dialog.html#inside" if in_dialog(request) else "campaign/dialog.html",
        tab="table",
        title=_("A week ahead"),
        body="svalker/ahead.html#week",
        here=reverse("table", args=[reader.address]),
        **look(reader, EndTurn()),
    )
