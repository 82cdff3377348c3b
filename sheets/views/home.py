"""The user's campaigns, and starting another."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaign.campaigns.create import create_campaign, create_sample
from campaign.games.registry import GAMES
from campaign.jobs.troubles import troubles_for
from campaign.log import pulses
from campaign.transfer import importing
from rules.core.refusals import Missing
from sheets.cards import cards_of
from sheets.forms.campaign import NewCampaignForm
from sheets.http.once import once
from sheets.http.pages import user_of


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    seats = user.seats.select_related("campaign").order_by("-id")
    archived = [seat.campaign for seat in seats if seat.campaign.archived]
    cards = cards_of([seat for seat in seats if not seat.campaign.archived])
    return render(
        request,
        "home/home.html",
        {
            "cards": cards,
            "notices": sum(card.calls + card.addressed for card in cards),
            "cut_off": [seat.campaign for seat in seats if seat.is_gm and seat.campaign.lost_its_discord],
            "pulse": pulses.of_home(user, seats),
            "archived": archived,
            "imports": importing.under_way(user),
            "systems": GAMES,
            "troubles": troubles_for(user) if user.is_superuser else None,
        },
    )


def known(system: str) -> str:
    if system not in GAMES:
        raise Missing
    return system


@once()
def new_campaign(request: HttpRequest, system: str) -> HttpResponse:
    form = NewCampaignForm(known(system), request.POST if request.method == "POST" else None)
    if form.is_valid():
        return redirect(create_campaign(user_of(request), form.result))
    return render(request, "home/new_campaign.html", {"form": form, "system": GAMES[system]})


@require_POST
@once(atomic=False)
def sample(request: HttpRequest, system: str) -> HttpResponse:
    return redirect(create_sample(user_of(request), known(system)))
