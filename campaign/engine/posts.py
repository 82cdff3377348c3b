"""What members put in the log themselves: posts, whispers and free rolls."""

from dataclasses import replace

from django.utils import timezone

from campaign.engine import addressees
from campaign.engine.handling import Execution, Result
from campaign.log import causes, revisions, search
from campaign.log.append import WrittenEvent
from campaign.models import Event, Post
from campaign.schema.commands import EditPost, FreeRoll, WithdrawPost, WritePost
from campaign.schema.posts import Reason, Voice, can_be_replied_to
from campaign.text.embeds import uploads_in
from campaign.text.prepared import prepared
from rules.common import notation
from rules.core.character import Character, require_in
from rules.core.commands import Role
from rules.core.events import Audience
from rules.core.events import Event as GameEvent
from rules.core.refusals import Forbidden, Invalid, Missing, Refusal, Stale
from rules.core.rooms import RoomKind
from rules.core.schema import Json
from rules.core.seats import Seat
from rules.core.system import require_role


def speaker(run: Execution, key: str | None) -> Character | None:
    if key is None:
        return None
    seat, state = run.seat.as_seat(), run.state
    require_role(seat, Role.PLAYER)
    character: Character | None = state.characters.get(key)
    if character is None or (character.npc and character not in state.seen_by(seat)):
        raise Missing("character", field="character")
    if not seat.is_gm and character.seat != seat.id:
        raise Forbidden("not_yours")
    return character


def begin(run: Execution, command: WritePost | FreeRoll, audience: Audience, params: Json) -> GameEvent:
    """The event of a post or a free roll: in the room given, else its speaker's, else its sender's character's."""
    rooms, character = run.state.rooms, speaker(run, command.character)
    key = command.room or (character.room if character else rooms.home_of(run.seat.key))
    room = rooms.require_writable(key, run.seat.as_seat())
    names, about = {"author": run.seat.name}, ""
    if character:
        if room.kind is RoomKind.SCENE:
            require_in(room.id, character, "character")
        names["name"] = character.name
        is_unseen = character.npc and (not character.in_sight or character.room != room.id)
        about = "" if is_unseen else character.id
    return GameEvent(audience, command.type, run.state.turn, about, names | params).within(rooms, room.id)


def write(run: Execution, post: WritePost) -> Result:
    voice = post.voice or (Voice.OUT_OF_CHARACTER if post.character is None else Voice.IN_CHARACTER)
    if voice is Voice.NARRATION:
        require_role(run.seat.as_seat(), Role.GM)
    if (voice is Voice.IN_CHARACTER) != (post.character is not None):
        raise Invalid("wrong_voice", field="character")
    event = begin(run, post, Audience.EVERYONE, {"voice": voice})
    meant_for = [(replied_to(run, post.reply_to), Reason.REPLY)] if post.reply_to else []
    if post.to:
        named = addressees.members_named(run, post.to, event.room, "to")
        event = whispered(run, replace(event, params=event.params | {"to": [seat.name for seat in named]}), named)
        meant_for += [(seat.id, Reason.WHISPER) for seat in named]
    if awaited := addressees.awaited_by(run, post.awaits, event):
        event = replace(event, params=event.params | {"awaits": [seat.name for seat in awaited]})
        meant_for += [(seat.id, Reason.AWAITS) for seat in awaited]
    return Result([WrittenEvent(**vars(event), text=post.text, reply_to=post.reply_to or "", meant_for=meant_for)])


def whispered(run: Execution, event: GameEvent, named: list[Seat]) -> GameEvent:
    readers = [run.seat.key, *(seat.id for seat in named)]
    if event.audience is Audience.ROOM:  # a GM is not listed, or would keep it after losing that role
        readers = [key for key in readers if key in event.readers]
    return replace(event, audience=Audience.WHISPER, readers=readers)


def replied_to(run: Execution, key: str) -> str:
    """The key of the seat that a reply is meant for: a roll's character's, or else its sender's."""
    event = run.event(key, "reply_to")
    if not can_be_replied_to(event.code, event.params):
        raise Refusal("not_a_post", case="reply", field="reply_to")
    roller = run.state.characters.peek(event.character) if "roll" in event.params else None
    return str(roller.seat) if roller and roller.seat else event.entry.seat.key


def roll(run: Execution, command: FreeRoll) -> Result:
    dice = notation.parse(command.dice)
    label = ", ".join(filter(None, [dice.label, command.label]))
    audience = Audience.GM if command.secret and run.seat.is_gm else Audience.EVERYONE
    event = begin(run, command, audience, {"label": label})
    if command.secret and not run.seat.is_gm:
        event = whispered(run, replace(event, params=event.params | {"secret": True}), [])
    return Result([replace(event, params=event.params | dice.throw(run.dice))])


def own_post(run: Execution, key: str) -> Event:
    """One that its author may still change."""
    seat, event = run.seat, run.event(key, gaps=True)
    if event.retracted:
        raise Refusal("retracted", field="event")
    if not hasattr(event, "post"):
        raise Refusal("not_a_post", field="event")
    if event.entry.seat_id != seat.id:
        raise Forbidden("not_the_author")
    if event.audience.room:
        run.state.rooms.require_writable(event.audience.room, seat.as_seat(), "event")
    return event


def withdraw(run: Execution, command: WithdrawPost) -> Result:
    """Its text is erased for everybody, and its event becomes the gap."""
    event = own_post(run, command.event)
    event.post.delete()
    event.addressees.all().delete()
    event.code, event.character, event.params = "withdrawn", "", {"author": run.seat.name}
    event.save(update_fields=["code", "character", "params"])
    search.save([search.index(run.seat.campaign.wording, event, None)])
    revisions.advance(run.seat.campaign, [event])
    causes.note_changes(run.seat.campaign, [event])
    return Result()


def edit(run: Execution, command: EditPost) -> Result:
    seat, event = run.seat, own_post(run, command.event)
    if command.was not in (None, event.post.text):
        raise Stale("stale", case="text", field="text")
    if command.text != event.post.text:
        # If the seat has passed to another user since, the post must say who edited it.
        editor = "" if seat.name == event.entry.author else seat.name
        html, words = prepared(command.text, classic=False)
        changes = {"text": command.text, "html": html, "classic": False, "edited": timezone.now(), "editor": editor}
        Post.objects.filter(event=event).update(**changes)
        event.post.uploads.set(seat.campaign.uploads.filter(key__in=uploads_in(html)).only("id"))
        addressees.after_edit(run, event, command.text)
        search.save([search.index(seat.campaign.wording, event, words)])
        revisions.advance(seat.campaign, [event])
        causes.note_changes(seat.campaign, [event])
    return Result()
