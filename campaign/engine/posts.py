"""What members put in the log themselves: posts, whispers and free rolls."""

from django.utils import timezone

from campaign.engine.handling import Execution, Result
from campaign.log import revisions, search, visibility
from campaign.log.append import WrittenEvent
from campaign.models import Event, Membership, Post, caseless
from campaign.schema.commands import EditPost, FreeRoll, WritePost
from campaign.schema.posts import Voice
from campaign.text.prepared import prepared
from rules.common import notation
from rules.core.commands import Role
from rules.core.events import Audience
from rules.core.events import Event as GameEvent
from rules.core.refusals import Forbidden, Invalid, Missing, Refusal, Stale
from rules.core.schema import Json
from rules.core.state import State
from rules.core.system import require_role


def speaker(seat: Membership, state: State, key: str | None) -> tuple[str, Json]:
    """The id of the character to file the event under, and the author's and character's names to show."""
    if key is None:
        return "", {"author": seat.name}
    require_role(seat.as_seat(), Role.PLAYER)
    character = state.characters.get(key)
    if character is None or not (character.in_sight or seat.is_gm):
        raise Missing("character", field="character")
    if not seat.is_gm and character.seat != seat.key:
        raise Forbidden("not_yours")
    return character.id if character.in_sight else "", {"author": seat.name, "name": character.name}


def write(run: Execution, post: WritePost) -> Result:
    seat, state = run.seat, run.state
    voice = post.voice or (Voice.OUT_OF_CHARACTER if post.character is None else Voice.IN_CHARACTER)
    if voice is Voice.NARRATION:
        require_role(seat.as_seat(), Role.GM)
    if (voice is Voice.IN_CHARACTER) != (post.character is not None):
        raise Invalid("wrong_voice", field="character")
    character, params = speaker(seat, state, post.character)
    params["voice"] = voice
    if post.to is None:
        return Result([WrittenEvent(Audience.EVERYONE, "post", state.turn, character, params, text=post.text)])

    members = {caseless(member.name): member for member in seat.campaign.seats.taken()}
    if unknown := [name for name in post.to if caseless(name) not in members]:
        raise Missing("addressee", field="to", name=unknown[0])
    named = list(dict.fromkeys(members[caseless(name)] for name in post.to))
    params["to"] = [member.name for member in named]
    return Result(
        [WrittenEvent(Audience.WHISPER, "post", state.turn, character, params, text=post.text, readers=(seat, *named))]
    )


def roll(run: Execution, command: FreeRoll) -> Result:
    seat, state = run.seat, run.state
    if command.secret:
        require_role(seat.as_seat(), Role.GM)
    character, params = speaker(seat, state, command.character)
    params |= {"label": command.label, **notation.parse(command.dice).throw(run.dice)}
    audience = Audience.GM if command.secret else Audience.EVERYONE
    return Result([GameEvent(audience, "free_roll", state.turn, character, params)])


def find(seat: Membership, key: str) -> Event:
    events = visibility.events_and_gaps(seat).select_related("audience", "entry", "post")
    if (event := events.filter(key=key).first()) is None:
        raise Missing("event", field="event")
    return event


def edit(run: Execution, command: EditPost) -> Result:
    seat = run.seat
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
        # If the seat has passed to another user since, the post must say who edited it.
        editor = "" if seat.name == event.entry.author else seat.name
        html, words = prepared(command.text)
        Post.objects.filter(event=event).update(text=command.text, html=html, edited=timezone.now(), editor=editor)
        search.save([search.index(seat.campaign.wording, event, words)])
        revisions.advance(seat.campaign, [event])
    return Result()
