"""The pages on which a game is played. Each system draws its own."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.engine import reading
from campaign.engine.table import can_be_nudged
from campaign.log.filters import LogQuery
from campaign.models import Membership, digest
from campaign.wording.language import current_language
from rules.core.rooms import FIRST_ROOM
from rules.core.views import CharacterView, RoomView
from sheets.forms.choices import living, pick, present, siblings, whole_party
from sheets.forms.command import is_met
from sheets.games import pages_of
from sheets.http.pages import at_home, page, seated
from sheets.visit import Visit

LATEST = 8
LAST_ARCHIVED = 20


def is_starting(reader: Visit) -> bool:
    """Whether the reader is the GM of a new campaign that has had no roll yet."""
    if not reader.seat.is_gm or reader.game.turn > 1 or reader.campaign.archived:
        return False
    return not (reader.game.characters and reader.log(LogQuery(kind="rolls"), 1).events)


def other_groups(reader: Visit) -> list[tuple[RoomView, list[CharacterView]]]:
    """The living party of each other room that the reader reads."""
    party = whole_party(reader)
    groups = ((room, [each for each in party if each.room == room.id]) for room in reader.game.rooms)
    return [(room, group) for room, group in groups if group and room.id != reader.scene]


def attendance(gm: Visit) -> list[tuple[Membership, bool | None]]:
    """Each other member, and whether they have read the room's latest post; None if it is not theirs to read."""
    posts = gm.latest_posts(gm.scene, 1)
    read = reading.receipts(gm, posts[0]) if posts else {}
    return [(seat, read.get(seat.name)) for seat in gm.campaign.seats.taken().exclude(id=gm.seat.id)]


@require_safe
@at_home
def table(request: HttpRequest, reader: Visit) -> HttpResponse:
    alive, others = living(reader), other_groups(reader)
    members = attendance(reader) if reader.seat.is_gm else None
    theirs = [character for character in alive if character.npc]
    whole_archive = "archive" in request.GET
    archived = reader.archived if whole_archive else reader.last_archived(LAST_ARCHIVED + 1)
    return page(
        request,
        reader,
        f"{reader.campaign.system_key}/table.html",
        tab="table",
        party=[character for character in alive if not character.npc],
        people=[character for character in theirs if character.status == "active" and is_met(character)],
        unmet=[character for character in theirs if character.status == "active" and not is_met(character)],
        # Listed apart, as the enemies that fell in old fights would crowd out the rest.
        fallen=[character for character in theirs if character.status != "active"],
        dead=[character for character in present(reader) if character.status == "dead"],
        scene=reader.find_room(reader.scene),
        is_split=bool(others or reader.game.elsewhere or reader.scene != FIRST_ROOM),
        other_groups=others,
        archived=archived if whole_archive else archived[:LAST_ARCHIVED],
        whole_archive=whole_archive,
        more_archived=not whole_archive and len(archived) > LAST_ARCHIVED,
        starting=is_starting(reader),
        alone=reader.seat.is_gm and len(reader.members) == 1,
        plays=reader.seat.as_seat().plays,
        latest=reader.latest(reader.scene, LATEST),
        attendance=members,
        can_nudge=any(can_be_nudged(seat, reader.state) for seat, _has_read in members or ()),
        last_move=reader.last_move(reader.scene) if reader.seat.is_gm else None,
        **pages_of(reader.campaign.system_key).table(reader),
    )


@require_safe
@seated
def sheet(request: HttpRequest, reader: Visit, character: str) -> HttpResponse:
    reader.follow(character)
    if (subject := reader.game.character(character)) is None:
        absent = pick(reader.game.elsewhere, character, "character")
        return page(request, reader, "campaign/elsewhere.html", tab="table", character=absent)
    if "X-Game" in request.headers and request.headers["X-Game"] == fingerprint(reader, subject):
        # The game is unchanged, as after a post, so send only the latest events and the count of what is unread.
        latest = reader.latest_about(subject.id, LATEST)
        context = {"character": subject, "latest": latest, "fingerprint": request.headers["X-Game"]}
        return page(request, reader, "campaign/sheet.html#only_latest", 200, tab=tab_of(subject), **context)
    return sheet_page(request, reader, subject)


def tab_of(subject: CharacterView) -> str:
    return "sheet" if subject.mine else "table"


def fingerprint(reader: Visit, subject: CharacterView) -> str | None:
    """A digest of all that a sheet shows, except the log. None while it has a decision, which may quote the log."""
    if any(wait.character == subject.id for wait in reader.game.waiting):
        return None
    campaign = (reader.campaign.name, reader.campaign.archived, reader.house_rules)
    left_out_of_json = [getattr(subject, name) for name, field in type(subject).model_fields.items() if field.exclude]
    game = (reader.game.model_dump_json(), reader.game.elsewhere, subject.id, left_out_of_json)
    return digest(repr((current_language(), campaign, reader.seat.as_seat(), game)))


def sheet_page(request: HttpRequest, reader: Visit, subject: CharacterView, **context: Any) -> HttpResponse:
    return page(
        request,
        reader,
        f"{reader.campaign.system_key}/sheet.html",
        tab=tab_of(subject),
        character=subject,
        runs=reader.runs(subject),
        stranger=subject.npc and not reader.seat.is_gm,
        siblings=siblings(reader),
        partners=[each for each in living(reader) if each is not subject and is_met(each) and subject.is_near(each)],
        fingerprint=fingerprint(reader, subject),
        latest=reader.latest_about(subject.id, LATEST),
        **pages_of(reader.campaign.system_key).sheet(reader, subject),
        **context,
    )


@require_safe
@at_home
def rules(request: HttpRequest, reader: Visit) -> HttpResponse:
    text = f"{reader.campaign.system_key}/rules/{current_language()}.html"
    return page(request, reader, "campaign/rules.html", tab="rules", text=text)
