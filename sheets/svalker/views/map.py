"""The map, as a page and as a picture."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from campaign.games.svalker.wording.terms import TERRAINS
from rules.core.refusals import Missing
from rules.svalker.day.action import every_action
from rules.svalker.map import grid
from rules.svalker.terms import Status
from rules.svalker.view import Sheet, WholeView
from sheets.forms.choices import living, present, siblings
from sheets.http.pages import at_home, page
from sheets.svalker import context
from sheets.svalker.buttons import Buttons
from sheets.svalker.forms.choices import world_of
from sheets.svalker.forms.coordinates import SquareField
from sheets.svalker.map_picture import Picture
from sheets.visit import Visit, portrait_url


def steps_to(world: WholeView, character: Sheet | None, goal: grid.Point | None) -> int | None:
    if character is None or character.square is None or goal is None:
        return None
    known = {(square.x, square.y) for square in world.squares if square.open}
    return grid.distances(character.square, known.__contains__).get(goal)


def mover(request: HttpRequest, reader: Visit, world: WholeView) -> Sheet | None:
    """The character whose reachable squares the map marks."""
    here = next(
        (each for each in [world.own_character, *living(reader)] if each and each.mine and each.room == reader.scene),
        None,
    )
    character = world.character(request.GET.get("character", "")) or here
    if isinstance(character, Sheet) and reader.runs(character) and character.status is not Status.DEAD:
        return character
    return None


@require_safe
@at_home
def map_page(request: HttpRequest, reader: Visit) -> HttpResponse:
    reader.follow(request.GET.get("character", ""))
    mode = request.GET.get("mode", "") if reader.seat.is_gm else ""
    mode = mode if mode in ("paint", "players") else ""
    world = world_of(reader.as_the_scene_sees() if mode == "players" else reader)
    if not world.squares:
        return page(request, reader, "svalker/map.html", tab="map")

    character = None if mode else mover(request, reader, world)
    on_the_spot = [action.type_name() for action in every_action() if action.on_the_map]
    # Rest has no button here, but its obstacle explains why no action can be taken.
    buttons = Buttons(reader, character, lambda command: command.type in (*on_the_spot, "travel", "pick_up", "rest"))
    details: dict[str, Any] = {}
    try:
        point = SquareField(world.squares, required=False).clean(request.GET.get("square"))
    except forms.ValidationError as error:
        point, details["typo"] = None, error.messages[0]
    party = [other.square for other in present(reader) if other.square and not other.npc]
    point = point or (character and character.square) or next(iter(party), None)
    square = next((square for square in world.squares if (square.x, square.y) == point), None)
    underfoot = character is not None and square is not None and character.square == point
    ways = buttons.ways()

    kept = {"mode": mode, "character": character.id if character else ""}
    picture = Picture(
        world,
        reach={goal: button.offer.command["type"] for goal, button in ways.items() if not button.obstacle},
        link=lambda label: f"?{urlencode({name: value for name, value in kept.items() if value} | {'square': label})}",
        portraits={key: portrait_url(reader.plain_address, upload) for key, upload in reader.portraits.items()},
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
        actions=buttons.rows(*on_the_spot) if underfoot else [],
        **details,
    )


@require_safe
@at_home
def map_picture(request: HttpRequest, reader: Visit) -> HttpResponse:
    """The picture is meant for sharing, so even the GM gets the players' map, unless the URL has `secrets`."""
    world = world_of(reader if "secrets" in request.GET else reader.as_spectator())
    if not world.squares:
        raise Missing
    with translation.override(reader.campaign.language):
        document = Picture(world).document(f"{reader.campaign.name} · {reader.wording.turns.name(world.turn)}")
    response = HttpResponse(document, content_type="image/svg+xml; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, f"map-{world.turn}.svg") or ""
    return response
