"""What the pages of a campaign have in common."""

import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, cast

from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from campaign import access, limits, pulse, visits
from campaign.models import PUBLIC, Membership, User
from campaign.read import Reader
from rules.refusals import Forbidden, Missing, Refusal
from sheets.log_html import LogHtml
from sheets.pages import pages_of
from sheets.templatetags.quick import url
from sheets.views.errors import answer

P = ParamSpec("P")

AS = "-as-"


class Visit(Reader):
    """A reader with the address that it came by: a campaign's id, its public code, or an id and a seat to see as."""

    def __init__(self, seat: Membership, address: str, own_seat: Membership | None) -> None:
        super().__init__(seat)
        self.address, self.own_seat = address, own_seat
        self.only_looks = own_seat is not seat
        self.pages = pages_of(self.campaign.system_key)


def user_of(request: HttpRequest) -> User:
    """For views behind the login, which is all but those marked otherwise."""
    return cast(User, request.user)


def in_dialog(request: HttpRequest) -> bool:
    return request.headers.get("HX-Target") == "dialog"


def arrive(request: HttpRequest, address: str) -> Visit:
    if address.startswith(PUBLIC):
        return Visit(access.public_seat(address.removeprefix(PUBLIC)), address, None)
    campaign, borrows, member = address.partition(AS)
    seat = access.seat_of(request.user, campaign)
    visits.note_visit(seat)
    return Visit(access.seat_to_see_as(seat, member) if borrows else seat, address, seat)


def seated(view: Callable[Concatenate[HttpRequest, Visit, P], HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Gives the view a reader for the URL's campaign. Anyone without a seat or its public link gets a 404."""

    @login_not_required
    @wraps(view)
    @never_cache
    def with_reader(request: HttpRequest, campaign: str, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        if not (request.user.is_authenticated or campaign.startswith(PUBLIC)):
            return redirect_to_login(request.get_full_path())
        visit = arrive(request, campaign)
        if kwargs.pop("system", None) not in (None, visit.campaign.system_key):
            raise Missing  # a page of another game
        try:
            limits.require_utf8(request.META.get("QUERY_STRING", ""))
            limits.require_storable(dict(request.GET.lists()))
            if visit.only_looks and request.method == "POST":
                raise Forbidden("only_looking")
            return view(request, visit, *args, **kwargs)
        except Refusal as refusal:
            return answer(request, refusal, visit.wording)

    return with_reader


def page(request: HttpRequest, visit: Visit, template: str, status: int = 200, **context: Any) -> HttpResponse:
    common = {
        "reader": visit,
        "address": visit.address,
        "campaign": visit.campaign,
        "wording": visit.wording,
        "game": visit.game,
        "is_gm": visit.seat.is_gm,
        "own_character": visit.game.own_character,
        "here": request.get_full_path(),
        "pulse": pulse.of_seat(visit.own_seat or visit.seat),
        # The same command sent twice from one drawing of a page is carried out once.
        "nonce": secrets.token_urlsafe(12),
    }
    context = {**common, **context}
    context["log_html"] = LogHtml(visit, url("table", visit.address), context["here"], visit.pages.dice)
    return render(request, template, context, status=status)
