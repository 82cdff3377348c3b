"""Members, invite links and house rules."""

from django.conf import settings as django_settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaign.accounts import access
from campaign.campaigns import members
from campaign.http.links import public_link, reaches_others
from campaign.http.problems import validating
from campaign.models import Membership
from campaign.notifications.channels import discord, mail
from campaign.uploads import storing
from campaign.wording.fields import ROLES
from rules.core.refusals import Missing
from sheets.forms.campaign import InviteForm, RoleForm
from sheets.http.errors import turn_down_inline
from sheets.http.once import once
from sheets.http.pages import at_home, back_url, page, seated, success_response, user_of
from sheets.visit import Visit


def settings_page(request: HttpRequest, reader: Visit, invite_form: InviteForm, status: int = 200) -> HttpResponse:
    invites = reader.campaign.invites.live().select_related("seat") if reader.seat.is_gm else []
    return page(
        request,
        reader,
        "campaign/settings.html",
        status,
        tab="settings",
        here=reverse("settings", args=[reader.address]),
        seats=reader.campaign.seats.taken(),
        vacant=reader.campaign.seats.vacant() if reader.seat.is_gm else [],
        roles=ROLES,
        can_leave=not members.is_last_gm(reader.seat),
        invites=[(invite, public_link(request, invite.get_absolute_url())) for invite in invites],
        links_are_local=not reaches_others(),
        invite_form=invite_form,
        pictures=(storing.bytes_used(reader.campaign), storing.most_bytes()) if reader.seat.is_gm else None,
        can_mail=django_settings.MAIL_IS_SET_UP and bool(user_of(request).email),
        public_link=public_link(request, public) if (public := reader.campaign.get_public_url()) else None,
    )


@require_safe
@at_home
def settings(request: HttpRequest, reader: Visit) -> HttpResponse:
    if reader.seat.pk is None:
        raise Missing  # the public link shows the game, and not who is at the table
    return settings_page(request, reader, InviteForm(reader.wording))


@seated
@once()
def invite(request: HttpRequest, reader: Visit) -> HttpResponse:
    access.require_gm(reader.seat)
    if request.method != "POST":  # a live redraw of the page that showed this form's errors
        return redirect("settings", reader.campaign.id)
    if "seat" in request.POST:
        with validating():
            members.invite(reader.seat, members.NewInvite(seat=request.POST["seat"], days=30))
        return redirect("settings", reader.campaign.id)
    form = InviteForm(reader.wording, request.POST)
    if not form.is_valid():
        return settings_page(request, reader, form, 400)
    members.invite(reader.seat, form.result)
    return redirect("settings", reader.campaign.id)


@require_POST
@seated
@once()
def revoke(request: HttpRequest, reader: Visit, code: str) -> HttpResponse:
    members.revoke(reader.seat, code)
    messages.success(request, _("The link is revoked."))
    return redirect("settings", reader.campaign.id)


@require_POST
@seated
@once()
@transaction.atomic
def change_role(request: HttpRequest, reader: Visit, member: str) -> HttpResponse:
    access.require_gm(access.locked_seat_of(request.user, reader.campaign.id))
    form = RoleForm(reader.wording, request.POST, initial={"role": members.taken_seat(reader.seat, member).role})
    if not form.is_valid():
        return turn_down_inline(request, form, form.complaint(), form.status)
    members.change_role(request.user, reader.campaign.id, member, form.result.role)
    messages.success(request, _("Saved."))
    return success_response(request, reverse("settings", args=[reader.campaign.id]))


@require_POST
@once(atomic=False)
@seated
def remove(request: HttpRequest, reader: Visit, member: str) -> HttpResponse:
    members.remove(request.user, reader.campaign.id, member)
    if member == reader.seat.key:
        return redirect("home")
    messages.success(request, _("The member is removed, and the old invite links no longer work."))
    return redirect("settings", reader.campaign.id)


@require_POST
@seated
@once()
def set_mail(request: HttpRequest, reader: Visit) -> HttpResponse:
    if "muted" in request.POST:
        Membership.objects.filter(id=reader.seat.id).update(muted=request.POST["muted"] == "1")
    else:
        mail.subscribe(reader.seat, wanted=request.POST.get("wanted") == "1")
    messages.success(request, _("Saved."))
    return redirect(back_url(request) if "next" in request.POST else reverse("settings", args=[reader.campaign.id]))


@require_POST
@seated
@once()
@transaction.atomic
def set_discord(request: HttpRequest, reader: Visit) -> HttpResponse:
    gm = access.locked_seat_of(request.user, reader.campaign.id)
    discord.set_webhook(gm, gm.campaign.discord_webhook if "test" in request.POST else request.POST.get("webhook"))
    messages.success(
        request, _("A greeting is on its way to the channel.") if gm.campaign.discord_webhook else _("Saved.")
    )
    return success_response(request, reverse("settings", args=[reader.campaign.id]))


@require_POST
@seated
@once()
def publish(request: HttpRequest, reader: Visit) -> HttpResponse:
    members.publish(reader.seat, public=request.POST.get("wanted") == "1")
    return redirect(reverse("settings", args=[reader.campaign.id], fragment="public"))
