"""What concerns a user, and the channels by which they are told."""

import re

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaign.http.problems import problem_of, validating
from campaign.log import pulses
from campaign.models import Channel, User, digest
from campaign.notifications import notices, personal, wishes
from campaign.notifications.channels import mail, push, telegram
from campaign.schema.notifications import Wishes
from rules.core.refusals import Refusal
from sheets.forms.notifications import WishesForm
from sheets.http.pages import user_of

# The first that a User-Agent has: a browser also names those that it imitates.
BROWSERS = {"Firefox": "Firefox", "Edg": "Edge", "YaBrowser": "Yandex", "Chrom": "Chrome", "Safari": "Safari"}
SYSTEMS = re.compile("Android|iPhone|iPad|Windows|Mac|Linux(?!; Android)")


@require_safe
@never_cache
def inbox(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    pulse = pulses.of_home(user, user.seats.all())
    return render(request, "notifications/inbox.html", {"notices": notices.on_the_site(user), "pulse": pulse})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def settings(request: HttpRequest) -> HttpResponse:
    user = User.objects.get(pk=user_of(request).pk)
    form = WishesForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with validating():
            wished = Wishes(**form.cleaned_data)
        wishes.save(user, wished, timezone.get_current_timezone_name())
        messages.success(request, _("Saved."))
        return redirect("notifications")
    channels = personal.channels_of(user)
    context = {
        "form": form,
        "channels": channels,
        "can_mail": not channels.mail.obstacle,
        "push_key": push.public_key(),
        # By these a browser finds itself in the list.
        "digests": {each.key: digest(each.address) for each in user.subscriptions.filter(channel=Channel.PUSH)}.items(),
        "telegram_link": telegram.link_of(user),
        "seats": user.seats.filter(campaign__archived=False).select_related("campaign").order_by("-id"),
        "zone": wishes.zone_of(user) if user.quiet_from else timezone.get_current_timezone_name(),
    }
    return render(request, "notifications/settings.html", context, status=form.status if form.errors else 200)


def device_name(request: HttpRequest) -> str:
    agent = request.headers.get("User-Agent", "")
    browser = next((name for mark, name in BROWSERS.items() if mark in agent), _("A browser"))
    return ", ".join([browser, *SYSTEMS.findall(agent)[:1]])


@require_POST
def change(request: HttpRequest) -> HttpResponse:
    """Each button of the page sends one of these. Pressing it twice does no harm."""
    user, given = user_of(request), request.POST
    try:
        if "device" in given:
            with validating():
                push.subscribe(user, push.Device.model_validate_json(given["device"]), device_name(request))
        if "remove" in given:
            personal.remove(user, given["remove"][:12].replace("\0", ""))
        if "link" in given:
            telegram.make_link(user)
        if "test" in given:
            personal.send_test(user, given["test"])
            messages.success(request, _("A test is on its way. If it does not come, reload this page to see why."))
        if "seen_errors" in given:
            user.failed_channels.all().delete()
    except Refusal as refusal:
        messages.error(request, problem_of(refusal, None).message)
        return redirect("notifications")
    return redirect(reverse("notifications", fragment="telegram" if "link" in given else None))


@login_not_required
@csrf_exempt  # a mail program sends this itself, and the link is signed
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, signed: str) -> HttpResponse:
    """Opening the link changes nothing, as mail servers open links to check them."""
    user = mail.user_of_link(signed)
    if request.method == "POST":
        mail.switch_off(user)
    return render(request, "notifications/unsubscribe.html", {"is_on": user.seats.filter(wants_mail=True).exists()})
