"""The two ways in which a page sends a command: a button that carries a whole one, and a form that is filled in."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event

from campaign import access
from campaign.commands import command_reader
from campaign.models import Entry
from campaign.play import play
from campaign.problems import problem_of, validating
from rules.commands import Command
from rules.refusals import Missing, Refusal
from rules.system import require_role
from sheets.forms.command import CommandForm
from sheets.forms.fields import Words
from sheets.log_html import JUST_PLAYED
from sheets.pages import forms_of
from sheets.templatetags.quick import url
from sheets.views.base import Visit, in_dialog, page, seated
from sheets.views.errors import refuse
from sheets.views.game import sheet_page


def send(request: HttpRequest, reader: Visit, command: Command) -> Entry:
    nonce = request.POST.get("nonce", "")
    key = nonce and nonce + command.canonical()
    return play(request.user, reader.campaign.id, command, key=key)


def way_back(request: HttpRequest, reader: Visit) -> str:
    wanted = request.POST.get("next") or request.GET.get("next", "")
    local = wanted.startswith("/") and wanted.isprintable() and url_has_allowed_host_and_scheme(wanted, None)
    return wanted if local else reader.campaign.get_absolute_url()


def carry_on(request: HttpRequest, reader: Visit, destination: str | None = None) -> HttpResponse:
    if "HX-Request" not in request.headers:
        return redirect(destination or way_back(request, reader))
    if destination:
        return HttpResponseClientRedirect(destination)
    return trigger_client_event(HttpResponse(status=204), "played")


@require_POST
@seated
def press(request: HttpRequest, reader: Visit) -> HttpResponse:
    with validating(tagged=True):
        schema = command_reader(reader.campaign.system_key)
        command = schema.validate_json(request.POST.get("command", ""))
        # A button with an empty `story` takes it from the page's box.
        if "story" in command.model_fields_set and (story := Words().to_python(request.POST.get("story"))):
            command = schema.validate_python(command.model_dump(exclude_unset=True) | {"story": story})
    entry = send(request, reader, command)
    if sheet := redrawn_sheet(request, entry):
        return trigger_client_event(sheet, "played")
    messages.add_message(request, JUST_PLAYED, entry.key)
    return carry_on(request, reader)


def redrawn_sheet(request: HttpRequest, entry: Entry) -> HttpResponse | None:
    """Most buttons are pressed on a sheet, and often on a slow line, so the reply brings the new one with it."""
    here, seat = request.headers.get("X-Page"), entry.seat
    visit = Visit(seat, seat.campaign_id, seat)
    if not (here and here.startswith(f"{url('table', visit.address)}characters/")):
        return None
    subject = next((each for each in visit.game.characters if here == url("sheet", visit.address, each.id)), None)
    return sheet_page(request, visit, subject, here=here, played_entry=entry.key) if subject else None


@seated
def fill_in(request: HttpRequest, reader: Visit, name: str) -> HttpResponse:
    if (form_class := forms_of(reader.campaign.system_key).get(name)) is None:
        raise Missing
    require_role(reader.seat.as_seat(), form_class.sender())
    if request.method != "POST" or "preview" in request.POST:
        return show(
            request, reader, form_class(reader, request.GET, request.POST if request.method == "POST" else None)
        )
    if not form_class.rewrites:
        return submit(request, reader, form_class(reader, request.GET, request.POST))
    # Nobody may write between the form's look at the saved texts and its command.
    with transaction.atomic():
        access.lock(reader.campaign.id)
        reader.campaign.refresh_from_db()
        return submit(request, reader, form_class(reader, request.GET, request.POST))


def submit(request: HttpRequest, reader: Visit, form: CommandForm) -> HttpResponse:
    status = 409 if any(form.has_error(name, "stale") for name in form.errors) else 400
    if form.is_valid() and form.idle:
        return carry_on(request, reader)
    if form.is_valid():
        try:
            entry = send(request, reader, form.result)
        except Refusal as refusal:
            problem = problem_of(refusal, reader.wording)
            form.add_error(refusal.field if refusal.field in form.fields else None, problem.message)
            status = problem.status
        else:
            if form.announces:
                messages.add_message(request, JUST_PLAYED, entry.key)
            return carry_on(request, reader, form.destination(entry))
    if "HX-Request" in request.headers and not in_dialog(request):
        return refuse(request, status, form.complaint())
    return show(request, reader, form, status)


def show(request: HttpRequest, reader: Visit, form: CommandForm, status: int = 200) -> HttpResponse:
    template = "command.html#form" if in_dialog(request) else form.page_template
    back = way_back(request, reader)
    return page(request, reader, template, status, form=form, back=back, tab=form.tab, in_dialog=in_dialog(request))
