"""What the pages of a campaign have in common."""

import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, cast

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from campaign import access
from campaign.models import User
from campaign.read import Reader
from rules.refusals import Missing

P = ParamSpec("P")


def user_of(request: HttpRequest) -> User:
    """For views behind the login, which is all but those marked otherwise."""
    return cast(User, request.user)


def seated(view: Callable[Concatenate[HttpRequest, Reader, P], HttpResponse]) -> Callable[..., HttpResponse]:
    """Gives the view a reader for the user's seat in the URL's campaign. Anyone without a seat gets a 404."""

    @wraps(view)
    @never_cache
    def with_reader(request: HttpRequest, campaign: str, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        seat = access.seat_of(request.user, campaign)
        if kwargs.pop("system", None) not in (None, seat.campaign.system_key):
            raise Missing  # a page of another game
        reader = Reader(seat)
        request.wording = reader.wording  # type: ignore[attr-defined]  # for the refusals that are the game's own
        return view(request, reader, *args, **kwargs)

    return with_reader


def page(request: HttpRequest, reader: Reader, template: str, status: int = 200, **context: Any) -> HttpResponse:
    common = {
        "reader": reader,
        "campaign": reader.campaign,
        "wording": reader.wording,
        "game": reader.game,
        "is_gm": reader.seat.is_gm,
        "own_character": reader.game.own_character,
        "here": request.get_full_path(),
        # The same command sent twice from one drawing of a page is carried out once.
        "nonce": secrets.token_urlsafe(12),
    }
    return render(request, template, common | context, status=status)
