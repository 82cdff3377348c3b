"""What members put in the log themselves: posts, whispers, lines of story and free rolls."""

from django.db.models import Q
from django.utils import timezone

from campaign.engine import undo
from campaign.log import revisions, search
from campaign.log.append import Writing
from campaign.log.prepared import prepared
from campaign.log.reader import visible_to
from campaign.models import Campaign, Membership, Post, caseless, spaced
from campaign.models import Event as EventRow
from campaign.schema.commands import EditPost, FreeRoll, Retract, Voice, WritePost
from campaign.wording import wording_of
from rules.common import notation
from rules.core.commands import Command, Role
from rules.core.dice import Dice
from rules.core.events import Audience, Event
from rules.core.refusals import Forbidden, Invalid, Missing, Refusal, Stale
from rules.core.schema import Json
from rules.core.state import State
from rules.core.system import require_role


def speaker(seat: Membership, state: State, key: str | None) -> tuple[str, Json]:
    """The character that an event is filed under, and the names that it shows."""
    if key is None:
        return "", {"author": seat.name}
    require_role(seat.as_seat(), Role.PLAYER)
    character = state.characters.get(key)
    if character is None or not (character.in_sight or seat.is_gm):
        raise Missing("character", field="character")
    if not seat.is_gm and character.seat != seat.key:
        raise Forbidden("not_yours")
    return character.id if character.in_sight else "", {"author": seat.name, "name": character.name}


def write(seat: Membership, state: State, post: WritePost) -> Event:
    voice = post.voice or (Voice.OUT_OF_CHARACTER if post.character is None else Voice.IN_CHARACTER)
    if voice is Voice.NARRATION:
        require_role(seat.as_seat(), Role.GM)
    if (voice is Voice.IN_CHARACTER) != (post.character is not None):
        raise Invalid("wrong_voice", field="character")
    character, params = speaker(seat, state, post.character)
    params["voice"] = voice
    if post.to is None:
        return Writing(Audience.EVERYONE, "post", state.turn, character, params, text=post.text)

    members = {caseless(member.name): member for member in seat.campaign.seats.taken()}
    if unknown := [name for name in post.to if caseless(name) not in members]:
        raise Missing("addressee", field="to", name=unknown[0])
    named = list(dict.fromkeys(members[caseless(name)] for name in post.to))
    readers = spaced({member.key for member in (seat, *named)})
    params["to"] = [member.name for member in named]
    return Writing(Audience.WHISPER, "post", state.turn, character, params, text=post.text, recipients=readers)


def text_of(command: Command) -> str:
    """What it puts in the log in the sender's own words, if anything."""
    return command.text if isinstance(command, WritePost | EditPost) else getattr(command, "story", "")


def with_story(seat: Membership, command: Command, events: list[Event]) -> list[Event]:
    """The sender's description comes just before what it describes, and is for those who may know of that."""
    if not (text := getattr(command, "story", "")):
        return events
    place, deed = next((place, event) for place, event in enumerate(events) if not event.in_passing)
    if deed.character and command.sender is not Role.GM:
        params = {"author": seat.name, "name": deed.params["name"], "voice": Voice.IN_CHARACTER}
    else:
        params = {"author": seat.name, "voice": Voice.NARRATION if seat.is_gm else Voice.OUT_OF_CHARACTER}
    story = Writing(deed.audience, "story", deed.turn, deed.character, params, in_passing=True, text=text)
    return [*events[:place], story, *events[place:]]


def roll(seat: Membership, state: State, command: FreeRoll, dice: Dice) -> Event:
    if command.secret:
        require_role(seat.as_seat(), Role.GM)
    character, params = speaker(seat, state, command.character)
    params |= {"label": command.label, **notation.parse(command.dice).throw(dice)}
    return Event(Audience.GM if command.secret else Audience.EVERYONE, "free_roll", state.turn, character, params)


def find(seat: Membership, key: str) -> EventRow:
    if (event := visible_to(seat).select_related("entry", "post").filter(key=key).first()) is None:
        raise Missing("event", field="event")
    return event


def edit(seat: Membership, command: EditPost) -> None:
    event = find(seat, command.event)
    if event.retracted:
        raise Refusal("retracted", field="event")
    if not hasattr(event, "post"):
        raise Refusal("not_a_post", field="event")
    if event.entry.seat_id != seat.id:
        raise Forbidden("not_the_author")
    if command.was not in (None, event.post.text):
        raise Stale("stale", case="text", field="text")
    if command.text != event.post.text:
        # Nobody can tell the author under a new name from their successor in the seat, so the post names either.
        editor = "" if seat.name == event.entry.author else seat.name
        html, words = prepared(command.text)
        Post.objects.filter(event=event).update(text=command.text, html=html, edited=timezone.now(), editor=editor)
        search.save([search.index(wording_of(seat.campaign), event, words)])
        revisions.stir(seat.campaign, [event])


def retract(seat: Membership, state: State, command: Retract) -> None:
    events = [find(seat, key) for key in command.everything]
    waiting = {wait.roll for wait in seat.campaign.system.view(state, seat.as_seat()).waiting}
    # A roll is also told while it waits.
    echoes = Q(id__in=[event.id for event in events])
    for event in events:
        if isinstance(event.params.get("roll"), dict):
            if event.params["roll"]["id"] in waiting and not command.restore:
                raise Refusal("still_waits")
            echoes |= Q(turn=event.turn, params__roll__id=event.params["roll"]["id"])
    events = list(seat.campaign.events.filter(echoes))
    EventRow.objects.filter(id__in=[event.id for event in events]).update(retracted=not command.restore)
    revisions.stir(seat.campaign, events + retract_undoings(seat.campaign, events))


def retract_undoings(campaign: Campaign, events: list[EventRow]) -> list[EventRow]:
    """The line of an undo is hidden while any event that it quotes is. Returns those that quote one of these."""
    keys, lines = {event.key for event in events}, []
    for line in campaign.events.filter(code="undo", id__gt=min(event.id for event in events)):
        if keys & (quoted := undo.quoted_by(line)):
            line.retracted = campaign.events.filter(key__in=quoted, retracted=True).exists()
            lines.append(line)
    EventRow.objects.bulk_update(lines, ["retracted"])
    return lines
