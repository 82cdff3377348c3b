"""Going from room to room."""

from django import template

from rules.core.rooms import NO_ROOM
from rules.core.views import RoomView
from sheets.forms.readers import read_by
from sheets.moves import Move
from sheets.templatetags.fragments import cached_include
from sheets.visit import Visit

register = template.Library()
register.filter(read_by)


@register.filter
def address_of(reader: Visit, room: str) -> str:
    return reader.address_of(room)


@register.simple_tag(takes_context=True)
def room_tabs(context: template.Context, page: str) -> str:
    """Links to this page in each room. Only the story has the rooms for talk, and those that the reader has left."""
    reader: Visit = context["reader"]
    rooms = [room for room in reader.game.rooms if page == "story" or (room.is_scene and not room.left)]
    if len(rooms) < 2:
        return ""
    current = reader.room.id if page == "story" else reader.scene
    live: list[tuple[RoomView, str, int]] = []
    past: list[tuple[RoomView, str, int]] = []
    for room in rooms:
        # What concerns the whole campaign is counted in one scene alone, so that the rooms add up to the tab.
        unread = reader.unread[room.id] + reader.unread[NO_ROOM] * (room.id == reader.scene)
        is_live = room.is_writable or room.id == current or unread
        (live if is_live else past).append((room, reader.address_of(room.id), unread))
    return cached_include(context, "campaign/rooms.html#tabs", page=page, live=live, past=past, current=current)


@register.filter
def room_named(reader: Visit, key: str | None) -> RoomView | None:
    """The room with this key, unless it is the one in view."""
    return reader.game.room(key) if key and key != reader.room.id else None


@register.filter
def rooms_to_name(move: Move, reader: Visit) -> Move:
    """Names the rooms of a move, unless it is all in the room in view, or in none."""
    rooms = {event.room for event in move.events if event.room}
    if rooms <= {reader.room.id}:
        return move
    return Move(move.events, {key: reader.game.room(key) for key in rooms})
