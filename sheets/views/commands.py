"""The two ways in which a page sends a command: a button that carries a whole one, and a form that is filled in."""

from functools import wraps
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse
from django.urls import is_valid_path
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from campaign.accounts import access
from campaign.engine.execute import execute
from campaign.engine.schemas import command_reader
from campaign.http.problems import Malformed, problem_of, validating
from campaign.models import Entry, digest
from campaign.schema.fields import LONGEST_PAGE
from campaign.text.prepared import prepared
from rules.core.play import GameCommand
from rules.core.refusals import Missing, Refusal
from rules.core.system import require_role
from sheets.forms.command import CommandForm
from sheets.forms.fields import Words
from sheets.forms.posts import PostForm
from sheets.forms.readers import StoryBox
from sheets.games import forms_of
from sheets.http.drafts import close_draft, draft_of
from sheets.http.errors import turn_down_inline
from sheets.http.once import View, once
from sheets.http.pages import back_url, in_dialog, page_context, seated, success_response
from sheets.moves import JUST_PLAYED
from sheets.views.game import sheet_page
from sheets.visit import IN, Visit


@require_POST
@seated
def press(request: HttpRequest, reader: Visit) -> HttpResponse:
    with validating(tagged=True):
        schema = command_reader(reader.campaign.system_key)
        command = schema.validate_json(request.POST.get("command", ""))
        fields = command.model_dump(exclude_unset=True)
        if isinstance(command, GameCommand) and request.POST.get("turn"):
            fields["turn"] = request.POST["turn"]
        # A button with an empty `story` takes it from the page's box.
        if story := "story" in fields and Words().to_python(request.POST.get("story")):
            fields["story"] = story
        command = schema.validate_python(fields)
    nonce = (story and draft_of(request)[0]) or request.POST.get("nonce", "")
    key = nonce and nonce + command.canonical()
    if "only_asks" in request.POST:  # the page lost the reply, and asks whether the command was carried out
        get_object_or_404(reader.seat.entries, idempotency_key=digest(key))
    elif story:
        reader.follow(fields.get("character") or "")
        if not (box := StoryBox(reader, request.POST.get("seen", "{}"))).is_valid():
            return turn_down_inline(request, box, " ".join(map(str, box.non_field_errors())), box.status)
    entry = execute(request.user, reader.campaign.id, command, key=key)
    if story:
        close_draft(request, reader)
    if sheet := redrawn_sheet(request, entry):
        return trigger_client_event(sheet, "played")
    messages.add_message(request, JUST_PLAYED, entry.key)
    return success_response(request)


def redrawn_sheet(request: HttpRequest, entry: Entry) -> HttpResponse | None:
    """If the button was pressed on a sheet, returns the updated sheet, which saves a round trip."""
    here, seat = request.headers.get("X-Page", ""), entry.seat
    page = is_valid_path(here)
    if not page or page.url_name != "sheet" or page.kwargs["campaign"].partition(IN)[0] != seat.campaign_id:
        return None
    visit = Visit(seat, seat.campaign_id, seat, None)
    visit.follow(page.kwargs["character"])
    subject = visit.game.character(page.kwargs["character"])
    return sheet_page(request, visit, subject, here=here, played_entry=entry.key) if subject else None


def prepares_texts(view: View) -> View:
    """Renders and caches a form's texts before `once` or the view opens a transaction, to keep the lock short."""

    @wraps(view)
    def with_texts_prepared(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.POST and "preview" not in request.POST and request.user.is_authenticated:
            for name in ("text", "gm_text", "story", "description"):
                if (text := Words().to_python(request.POST.get(name))) and len(text) <= LONGEST_PAGE:
                    prepared(text, classic=False)
        return view(request, *args, **kwargs)

    return with_texts_prepared


@prepares_texts
@seated
@once()
def fill_in(request: HttpRequest, reader: Visit, name: str) -> HttpResponse:
    if (form_class := forms_of(reader.campaign.system_key).get(name)) is None:
        raise Missing
    require_role(reader.seat.as_seat(), form_class.sender())
    if request.method != "POST" or "preview" in request.POST:
        follow_its_character(request, reader)
        form = form_class(reader, request.GET, request.POST if request.method == "POST" else None)
        return show(request, reader, form).render()
    # Lock first, so that the game cannot change between validating the form and running its command.
    with transaction.atomic():
        access.lock(reader.campaign.id)
        reader.campaign.refresh_from_db()
        follow_its_character(request, reader)
        return submit(request, reader, form_class(reader, request.GET, request.POST))


def follow_its_character(request: HttpRequest, reader: Visit) -> None:
    """A form about a character is about that character's room, wherever it was opened."""
    if key := request.GET.get("character") or request.GET.get("target"):
        reader.follow(key)


def submit(request: HttpRequest, reader: Visit, form: CommandForm) -> HttpResponse:
    if not form.is_valid():
        return turn_down(request, reader, form, form.status)
    try:
        entry = None if form.idle else execute(request.user, reader.campaign.id, form.result)
    except Refusal as refusal:
        problem = problem_of(refusal, reader.wording)
        form.add_error(refusal.field if refusal.field in form.fields else None, problem.message)
        return turn_down(request, reader, form, problem.status)
    close_draft(request, reader)
    if entry and form.announces:
        messages.add_message(request, JUST_PLAYED, entry.key)
    return success_response(request, form.destination(entry) if entry else None)


def turn_down(request: HttpRequest, reader: Visit, form: CommandForm, status: int) -> HttpResponse:
    """Draws the form again with its errors, unless it is part of a page or would come back without some inputs."""
    redraws = request.headers.get("HX-Target") in ("dialog", "form-page") and not form.closed
    if redraws or "HX-Request" not in request.headers:
        return show(request, reader, form, status)
    return turn_down_inline(request, form, form.complaint(), status)


def show(request: HttpRequest, reader: Visit, form: CommandForm, status: int = 200) -> TemplateResponse:
    """A `TemplateResponse` is rendered after the view returns, and so after the campaign's lock is released."""
    template = "campaign/command.html#form" if in_dialog(request) else form.page_template
    back = back_url(request)
    context = page_context(request, reader, form=form, back=back, tab=form.tab, in_dialog=in_dialog(request))
    return TemplateResponse(request, template, context, status=status)


@require_POST
@seated
def preview(request: HttpRequest, reader: Visit) -> HttpResponse:
    text = request.POST.get(request.POST.get("previewed", "text"), "")
    if not (form := PostForm(reader, {}, {"text": text, "preview": True})).is_valid():
        raise Malformed({"": [form.complaint()]})
    return HttpResponse(reader.as_it_will_read(form.result.text))
