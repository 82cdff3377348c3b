"""The pages that only Svalker has."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from campaign.accounts import access
from campaign.games.svalker.wording import terms
from campaign.games.svalker.wording.terms import TERRAINS
from rules.core.refusals import Forbidden, Missing
from rules.svalker.day.craft import unmade
from rules.svalker.map import grid
from rules.svalker.map.place import Terrain
from rules.svalker.terms import Status
from rules.svalker.view import Sheet, WholeView
from sheets.forms.choices import siblings
from sheets.http.visit import Visit, in_dialog, page, seated
from sheets.svalker import context
from sheets.svalker.buttons import Buttons
from sheets.svalker.forms.choices import game_of, world_of
from sheets.svalker.forms.coordinates import SquareField
from sheets.svalker.map_picture import Picture

ON_THE_MAP = {"travel", "search", "identify", "gather", "build", "pick_up", "rest"}
MORE_ACTIONS = {
    "check": _("Make a check"),
    "build": _("Build"),
    **{kind: terms.PURPOSES[kind] for kind in ("hunt", "hide", "treat_wounds", "gather")},
}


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


@require_safe
@seated
def actions(request: HttpRequest, reader: Visit, character: str, kind: str) -> HttpResponse:
    """All of a character's actions of one kind, with their odds."""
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
        here=reverse("sheet", args=[reader.campaign.id, character]),
    )


def steps_to(world: WholeView, character: Sheet | None, goal: grid.Point | None) -> int | None:
    if character is None or character.square is None or goal is None:
        return None
    known = {(square.x, square.y) for square in world.squares if square.open}
    return grid.distances(character.square, known.__contains__).get(goal)


def mover(request: HttpRequest, reader: Visit, world: WholeView) -> Sheet | None:
    """Whose reach the map marks."""
    character = world.character(request.GET.get("character", "")) or world.own_character
    if isinstance(character, Sheet) and reader.runs(character) and character.status is not Status.DEAD:
        return character
    return None


@require_safe
@seated
def map_page(request: HttpRequest, reader: Visit) -> HttpResponse:
    mode = request.GET.get("mode", "") if reader.seat.is_gm else ""
    mode = mode if mode in ("paint", "players") else ""
    world = world_of(reader.as_spectator() if mode == "players" else reader)
    if not world.squares:
        return page(request, reader, "svalker/map.html", tab="map")

    character = None if mode else mover(request, reader, world)
    buttons = Buttons(reader, character, lambda command: command.type in ON_THE_MAP)
    details: dict[str, Any] = {}
    try:
        point = SquareField(world.squares, required=False).clean(request.GET.get("square"))
    except forms.ValidationError as error:
        point, details["typo"] = None, error.messages[0]
    party = [other.square for other in world.characters if other.square and not other.npc]
    point = point or (character and character.square) or next(iter(party), None)
    square = next((square for square in world.squares if (square.x, square.y) == point), None)
    underfoot = character is not None and square is not None and character.square == point
    ways = buttons.ways()

    kept = {"mode": mode, "character": character.id if character else ""}
    picture = Picture(
        world,
        reach={goal: button.offer.command["type"] for goal, button in ways.items() if not button.obstacle},
        link=lambda label: f"?{urlencode({name: value for name, value in kept.items() if value} | {'square': label})}",
        chosen=square.label if square else "",
        holes=mode == "paint",
    )
    return page(
        request,
        reader,
        "svalker/map.html#square" if request.headers.get("HX-Target") == "square" else "svalker/map.html",
        tab="map",
        mode=mode,
        edits=reader.seat.is_gm and mode != "players",
        picture=picture,
        terrains=TERRAINS,
        character=character,
        siblings=siblings(reader),
        decisions=context.decisions(reader, character),
        buttons=buttons,
        square=square,
        off_map=point is not None and square is None,
        standing=picture.standing.get(point, []) if point else [],
        underfoot=underfoot,
        steps=None if underfoot or point in ways else steps_to(world, character, point),
        way=ways.get(point) if point else None,
        actions=buttons.rows("search", "identify", "gather", "build") if underfoot else [],
        **details,
    )


@require_safe
@seated
def map_picture(request: HttpRequest, reader: Visit) -> HttpResponse:
    """It is for pasting where the players read, so even the GM gets their map unless asking for the secrets."""
    world = world_of(reader if "secrets" in request.GET else reader.as_spectator())
    if not world.squares:
        raise Missing
    with translation.override(reader.campaign.language):
        document = Picture(world).document(f"{reader.campaign.name} · {reader.wording.turn % {'turn': world.turn}}")
    response = HttpResponse(document, content_type="image/svg+xml; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, f"map-{world.turn}.svg") or ""
    return response
