"""The actions that have no button of their own on the sheet."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from campaign.games.svalker.wording.actions import PURPOSES
from rules.core.refusals import Forbidden, Missing
from rules.svalker.view import Sheet
from sheets.http.pages import in_dialog, page, seated
from sheets.svalker.buttons import Buttons
from sheets.visit import Visit

MORE_ACTIONS = {
    "check": _("Make a check"),
    "build": _("Build"),
    **{kind: PURPOSES[kind] for kind in ("hunt", "hide", "treat_wounds", "gather")},
}


@require_safe
@seated
def actions(request: HttpRequest, reader: Visit, character: str, kind: str) -> HttpResponse:
    """All of a character's actions of one kind, with their odds."""
    reader.follow(character)
    if (sheet := reader.game.character(character)) is None or kind not in MORE_ACTIONS:
        raise Missing("character" if sheet is None else "")
    if not (isinstance(sheet, Sheet) and reader.runs(sheet)):
        raise Forbidden("not_yours")
    return page(
        request,
        reader,
        "campaign/dialog.html#inside" if in_dialog(request) else "campaign/dialog.html",
        tab="sheet",
        title=MORE_ACTIONS[kind],
        body="svalker/actions.html#checks" if kind == "check" else "svalker/actions.html#all",
        character=sheet,
        choices=Buttons(reader, sheet, lambda command: command.type == kind).by_type[kind],
        here=reverse("sheet", args=[reader.address, character]),
    )
