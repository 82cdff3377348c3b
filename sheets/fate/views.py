"""The pages that only Fate has."""

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_safe

from campaign.accounts import access
from rules.fate.characters import skills
from sheets.fate import context, drawing, links
from sheets.fate.forms.choices import game_of, mob_names
from sheets.http.pages import at_home, page, seated
from sheets.visit import Visit


@require_safe
@at_home
def conflict(request: HttpRequest, reader: Visit) -> HttpResponse:
    game = game_of(reader)
    order = [fighter.character for fighter in game.conflict.fighters] if game.conflict else []
    return page(
        request,
        reader,
        "fate/conflict.html",
        tab="conflict",
        conflict=game.conflict,
        zones=drawing.draw(game.conflict) if game.conflict else [],
        plain=links.plain_links(game.conflict) if game.conflict else None,
        # Each fighter, with the order that would move it up by one.
        order=[(key, [*order[: place - 1], key] if place else None) for place, key in enumerate(order)],
        decisions=context.decisions_here(reader),
        advantages=context.advantages(reader),
        latest=reader.latest(reader.scene, 16),
        posts=reader.latest_posts(reader.scene, 3),
        last_move=reader.last_move(reader.scene) if reader.seat.is_gm else None,
    )


@require_safe
@seated
def setting(request: HttpRequest, reader: Visit) -> HttpResponse:
    access.require_gm(reader.seat)
    own = [skill for skill in game_of(reader).skills if skill not in skills.MUNDANE | skills.MAGIC]
    names = mob_names(reader)
    mobs = [(names[mob.id], mob) for mob in game_of(reader).mobs]
    return page(request, reader, "fate/setting.html", tab="table", own_skills=own, mobs=mobs)


urlpatterns = [path("conflict/", conflict, name="conflict"), path("mobs/", setting, name="mobs")]
