"""The World: articles, the people met, and one's own notes."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.articles.reading import VERSIONS_A_PAGE, Heading, VersionQuery
from campaign.http.problems import validating
from rules.core.records import by_name
from sheets.forms.command import is_met
from sheets.http.pages import at_home, page
from sheets.visit import Visit


def shelf_of(article: Heading) -> str:
    if article.owner:
        return "notes" if article.mine else "others_notes"
    return "secret" if article.secret else "published"


@require_safe
@at_home
def world(request: HttpRequest, reader: Visit) -> HttpResponse:
    shelves: dict[str, list[Heading]] = {}
    for article in reader.articles.headings:
        shelves.setdefault(shelf_of(article), []).append(article)
    # Spawned enemies would crowd out the people who matter, so the beaten are left out.
    people = by_name(each for each in reader.game.characters if each.npc and each.status == "active")
    met, unmet = [each for each in people if is_met(each)], [each for each in people if not is_met(each)]
    return page(request, reader, "world/world.html", tab="world", articles=shelves, met=met, unmet=unmet)


@require_safe
@at_home
def article(request: HttpRequest, reader: Visit, article: str) -> HttpResponse:
    return page(
        request,
        reader,
        "world/article.html",
        tab="world",
        article=reader.article(article),
        readers=reader.articles.readers_of(article) if reader.seat.is_gm else None,
        linked_from=reader.linking_to(article),
        rooms=[room for room in reader.game.rooms if room.is_writable],
    )


@require_safe
@at_home
def versions(request: HttpRequest, reader: Visit, article: str) -> HttpResponse:
    with validating():
        skip = VersionQuery.model_validate({"skip": request.GET.get("skip", 0)}).skip
    found = reader.articles.versions(article, skip)
    earlier = skip + VERSIONS_A_PAGE if len(found) == VERSIONS_A_PAGE else None
    context = {"article": reader.articles.get(article), "versions": found, "earlier": earlier}
    return page(request, reader, "world/versions.html", 200, tab="world", **context)
