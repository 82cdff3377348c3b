"""The GM's lists: items, recipes and beasts."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.accounts import access
from campaign.games.svalker.wording.terms import TERRAINS
from rules.svalker.day.craft import unmade
from rules.svalker.map.place import Terrain
from sheets.http.pages import page, seated
from sheets.svalker.forms.choices import game_of
from sheets.visit import Visit


@require_safe
@seated
def catalogue(request: HttpRequest, reader: Visit) -> HttpResponse:
    access.require_gm(reader.seat)
    return page(request, reader, "svalker/catalogue.html", tab="table")


@require_safe
@seated
def book(request: HttpRequest, reader: Visit) -> HttpResponse:
    access.require_gm(reader.seat)
    yields = game_of(reader).terrain_yields
    terrains = [(terrain, TERRAINS[terrain], yields.get(terrain, [])) for terrain in Terrain]
    lacking = sorted(unmade(game_of(reader).recipes))
    return page(request, reader, "svalker/book.html", tab="table", terrains=terrains, unmade=lacking)


@require_safe
@seated
def bestiary(request: HttpRequest, reader: Visit) -> HttpResponse:
    access.require_gm(reader.seat)
    return page(request, reader, "svalker/bestiary.html", tab="table")
