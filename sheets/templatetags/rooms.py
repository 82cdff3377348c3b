"""Going from room to room."""

from django import template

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
    """Links to this page in each room. Only the log has the rooms for talk, and those that the reader has left."""
    reader: Visit = context["reader"]
    rooms = [room for room in reader.game.rooms if page == "log" or (room.is_scene and not room.left)]
    if len(rooms) < 2:
        return ""
    current = reader.room.id if page == "log" else reader.scene
    live = [(room, reader.address_of(room.id)) for room in rooms if room.is_writable or room.id == current]
    past = [(room, reader.address_of(room.id)) for room in rooms if not (room.is_writable or room.id == current)]
    return cached_include(context, "campaign/rooms.html#tabs", page=page, live=live, past=past, current=current)


@register.filter
def rooms_to_name(move: Move, reader: Visit) -> Move:
    """Names the rooms of a move, unless it is all in the room in view, or in none."""
    rooms = {event.room for event in move.events if event.room}
    if rooms <= {reader.room.id}:
        return move
    return Move(move.events, {key: reader.game.room(key) for key in rooms})
