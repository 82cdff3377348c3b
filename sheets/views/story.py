"""The Story: a room, read downwards, that ends in what its reader can do."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.engine import reading
from campaign.http.problems import validating
from campaign.log.events import EventView
from rules.core.schema import Json
from sheets.forms.choices import living, present
from sheets.games import pages_of
from sheets.http.pages import at_home, back_url, page, seated
from sheets.story.passages import Interest, passages
from sheets.story.window import Span, Window
from sheets.visit import Visit


class Pins(Span):
    """What a page that redraws itself keeps as it was when it was opened, however much has been read since."""

    new: str | None = None  # the event that the line "new" stands before; empty for none
    missed: bool = False  # whether the page has "Since you were here"
    marked: str = ""


def first_new(window: Window, fronts: dict[str, int], pins: Pins) -> EventView | None:
    if pins.new is not None:
        return next((event for event in window.events if event.id == pins.new), None)
    return next((event for event in window.events if event.is_unread(fronts) and not event.mine), None)


def story_page(request: HttpRequest, reader: Visit, marked: str = "") -> HttpResponse:
    with validating():
        pins = Pins.model_validate(request.GET.dict() | ({"at": marked, "marked": marked} if marked else {}))
    fronts = reader.fronts()
    front = min((fronts[room] for room in reader.room.shows if room in fronts), default=None)
    window = Window.of(reader, pins, front)
    front, follows_on = window.where_reading_goes_on(front)
    new = first_new(window, fronts, pins) if (follows_on and not pins.end) or pins.new else None
    is_arrival = pins.new is None and not (pins.marked or pins.end)
    missed = reading.missed(reader, fronts, window.all_since(fronts, reader.room)) if is_arrival else None

    box = {name: request.GET[name] for name in ("to", "reply", "all") if request.GET.get(name)}
    pinned = {"new": new.id if new else "", "missed": bool(missed or pins.missed), "marked": pins.marked}

    def link(query: Json) -> str:
        return reverse("story", args=[reader.address], query=box | query)

    own = [each for each in present(reader) if each.mine] if reader.room.id == reader.scene else []
    character = reader.game.own_character if reader.game.own_character in own else next(reversed(own), None)
    interest = Interest(reader.wording.events, [each.id for each in reader.game.characters if each.mine], pins.marked)
    last_post = next((event for event in reversed(window.events) if event.post and not window.has_later), None)
    return page(
        request,
        reader,
        f"{reader.campaign.system_key}/story.html",
        tab="story",
        here=link({}),
        window=window,
        passages=passages(window.events, interest, new),
        interest=interest,
        marked=pins.marked,
        new=new,
        front=front,
        has_unread=any(reader.unread[room] for room in reader.room.shows),
        follows_on=follows_on,
        missed=missed,
        awaiting={wait.event for wait in reader.awaited_posts if wait.member == reader.seat.name},
        has_missed=pinned["missed"],
        links={
            "same": link(window.same() | pinned),
            "earlier": link(window.with_earlier() | pinned),
            "later": link(window.with_later() | pinned),
            "end": link({"end": True}),
        },
        last_post=last_post,
        last_event=window.events[-1] if window.events else None,
        receipts=reading.receipts(reader, last_post) if reader.seat.is_gm and last_post else {},
        character=character,
        party=[character] if character and not reader.seat.is_gm else [c for c in living(reader) if not c.npc],
        **pages_of(reader.campaign.system_key).story(reader, character),
    )


@require_safe
@at_home
def story(request: HttpRequest, reader: Visit) -> HttpResponse:
    return story_page(request, reader)


@require_safe
@seated
def event(request: HttpRequest, reader: Visit, event: str) -> HttpResponse:
    """An event's lasting link: the story of its room, open at it."""
    reader.turn_to(reader.room_of(event) or None)
    return story_page(request, reader, marked=event)


@require_POST
@seated
def read(request: HttpRequest, reader: Visit) -> HttpResponse:
    if key := request.POST.get("unread"):
        reading.mark(reader, reader.event(key).room or reader.scene, key, unread=True)
        return redirect("home")  # or the post, still on the screen, would be read again at once
    reading.mark(reader, reader.room.id, request.POST.get("event", ""))
    return HttpResponse(status=204) if "HX-Request" in request.headers else redirect(back_url(request))
