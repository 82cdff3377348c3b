"""Health and dice, as charts."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.engine import statistics
from sheets import charts
from sheets.http.pages import at_home, page
from sheets.visit import Visit


@require_safe
@at_home
def health_and_dice(request: HttpRequest, reader: Visit) -> HttpResponse:
    faces = reader.campaign.system.faces
    health = [
        (reader.game.character(key), charts.health_chart(turns))
        for key, turns in statistics.health(reader).items()
        if turns
    ]
    dice = [(player, charts.dice_chart(tally, faces)) for player, tally in statistics.dice(reader).items()]
    return page(request, reader, "campaign/charts.html", tab="log", health=health, dice=dice, signed_faces=faces[0] < 0)
