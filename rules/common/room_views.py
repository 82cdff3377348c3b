"""The rooms, and the characters that are out of sight in them, as one seat may see them."""

from rules.common.players import player_of
from rules.core.rooms import Label, Room
from rules.core.schema import Json
from rules.core.seats import Seat
from rules.core.state import State
from rules.core.views import Elsewhere, RoomView


def room_view(game: State, room: Room, round: int | None) -> RoomView:
    view = RoomView(
        **room.pick(Label), id=room.id, kind=room.kind, private=room.private, closed=room.closed, round=round
    )
    if room.private:
        readers = set(game.rooms.readers(room))
        view.readers = [seat.name for seat in game.context.seats() if seat.id in readers and not seat.is_gm]
        view.members = [seat.name for seat in game.context.seats() if seat.id in room.members and not seat.is_gm]
    return view


def as_it_was_left(room: Room, viewer: Seat) -> RoomView:
    label = room.old_labels.get(viewer.id, room)
    return RoomView(**label.pick(Label), id=room.id, kind=room.kind, private=True, left=True)


def rooms_and_absent(game: State, viewer: Seat) -> Json:
    """The fields `rooms` and `elsewhere` of a game's view."""
    read, rounds = game.rooms.read_by(viewer), game.rounds()
    rooms = [
        room_view(game, room, rounds.get(room.id)) if room.id in read else as_it_was_left(room, viewer)
        for room in game.rooms
        if room.id in read or viewer.id in room.known_to
    ]
    elsewhere = [
        Elsewhere(
            id=each.id,
            name=each.name,
            portrait=each.portrait,
            player=player.name if (player := player_of(game, each)) else None,
        )
        for each in game.characters
        if each.room not in read and not each.npc
    ]
    return {"rooms": rooms, "elsewhere": elsewhere}


def room_of_main_fight(game: State, viewer: Seat) -> str | None:
    """For a caller who names no room: the fight that their character is in, or else the first that they may see."""
    read, rounds = game.rooms.read_by(viewer), game.rounds()
    own = (each.room for each in game.characters if each.fighting and each.seat == viewer.id)
    return next(own, None) or next((room.id for room in game.rooms if room.id in rounds and room.id in read), None)
