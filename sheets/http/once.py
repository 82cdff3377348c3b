"""Protection against double submission: a form that is sent again only redirects where it did the first time."""

import json
from collections.abc import Callable
from contextlib import nullcontext
from datetime import timedelta
from functools import wraps
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.models import Submission, digest
from sheets.forms.seen import GUARDS, as_sent
from sheets.http.drafts import draft_of
from sheets.http.pages import success_response, user_of

View = Callable[..., HttpResponseBase]

LONGEST_JOB = timedelta(minutes=20)  # a submission still unfinished after this long is taken to have been killed


def digest_of(request: HttpRequest) -> str | None:
    """Identifies a submission, so that repeats match. A draft's id replaces the nonce, since it survives a reload."""
    nonce = draft_of(request)[0] or request.POST.get("nonce")
    if not nonce or "preview" in request.POST or not request.user.is_authenticated:
        return None
    fields = [*request.GET.lists(), *request.POST.lists()]
    sent = [(name, as_sent(values)) for name, values in fields if name not in GUARDS]
    files = [(file.name, file.size) for name in request.FILES for file in request.FILES.getlist(name)]
    return digest(json.dumps([nonce, request.path, sorted(sent), files]))


def destination_of(response: HttpResponseBase) -> str | None:
    """Empty if the page stays where it is, and None if the form was not carried out."""
    stays = "" if response.status_code == 204 else None
    return response.get("Location") or response.get("HX-Redirect") or stays


def again(request: HttpRequest, first: Submission) -> HttpResponseBase:
    if first.destination is None:
        messages.info(request, _("That is still being done. Reload this page in a minute."))
        return success_response(request, reverse("home"))
    messages.info(request, _("That had already been sent, so it was not done twice."))
    return success_response(request, first.destination)


def once(*, atomic: bool = True) -> Callable[[View], View]:
    """Makes a view carry out each submission only once. Use `atomic=False` for a long job with its own transactions.

    If atomic, put it below `@seated`, whose write to the seat must not come before the campaign's lock in a
    transaction.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def at_most_once(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if (sending := digest_of(request)) is None:
                return view(request, *args, **kwargs)
            submissions = user_of(request).submissions
            if "only_asks" in request.POST:  # the page lost the reply, and asks whether the form was carried out
                done = get_object_or_404(submissions.exclude(destination=None), digest=sending)
                return success_response(request, done.destination)
            with transaction.atomic() if atomic else nullcontext():
                submission, is_first = submissions.get_or_create(digest=sending)
                is_abandoned = submission.destination is None and submission.created < timezone.now() - LONGEST_JOB
                if not (is_first or is_abandoned):
                    return again(request, submission)
                try:
                    response = view(request, *args, **kwargs)
                except Exception:
                    if not atomic:
                        submission.delete()
                    raise
                submission.destination = destination_of(response)
                if submission.destination is None:
                    submission.delete()
                else:
                    submission.save()
                return response

        return at_most_once

    return decorate
