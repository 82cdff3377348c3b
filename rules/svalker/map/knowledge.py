"""What each room knows of the map.

There is one true map. A private room may know squares that others do not. When it changes what is on a square, the
others keep a copy of the square's contents as they last were, until a character of theirs stands there. The open rooms
share one such copy, and a private room with none of its own sees theirs.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from rules.core.rooms import NO_ROOM
from rules.svalker.items.item import Item
from rules.svalker.map import grid
from rules.svalker.map.place import Contents, Place, Square
from rules.svalker.state import Game


def contents_of(square: Square) -> Contents:
    return Contents(**square.pick(Contents)).model_copy(deep=True)


def last_seen(square: Square, room: str) -> Contents | None:
    return square.last_seen_by.get(room, square.last_seen)


def as_seen(square: Square, room: str) -> Square:
    """For looking at, and not for changing."""
    return square.model_copy(update=dict(old)) if (old := last_seen(square, room)) else square


def learn(game: Game, square: Square, room: str) -> None:
    if game.rooms.is_private(room):
        square.known_to = sorted({*square.known_to, room})
    else:
        square.open = True


def remember(game: Game, square: Square, room: str, contents: Contents | None) -> None:
    if game.rooms.is_private(room):
        square.last_seen_by[room] = contents
    else:
        square.last_seen = contents
        if contents is None:
            square.last_seen_by = {}  # what an open room knows, everybody knows


def any_private(game: Game) -> bool:
    return any(room.private for room in game.rooms)


def look_around(game: Game) -> None:
    """After each command: whoever of the party stands on a known square shows their room how it really is."""
    if not any_private(game):
        return
    game.fetch_places()
    for character in game.party:
        square = character.square and game.squares.peek(grid.key(character.square))
        if square and square.is_known_in(character.room) and last_seen(square, character.room):
            remember(game, square, character.room, None)


def carried_over(remembered: list[Any], before: list[Any], after: list[Any]) -> list[Any]:
    """Makes the change from `before` to `after` in a list that may differ from both."""
    old, things = {thing.id: thing for thing in before}, {thing.id: thing for thing in remembered}
    for key in old.keys() - {thing.id for thing in after}:
        things.pop(key, None)
    for thing in after:
        if isinstance(thing, Item) and (was := old.get(thing.id)) and thing.quantity > was.quantity:
            # Only what was added to the stack, or it would show what a private room had put there.
            known = things[thing.id].quantity if thing.id in things else 0
            things[thing.id] = thing.model_copy(update={"quantity": known + thing.quantity - was.quantity})
        elif thing.id not in old or (thing.id in things and thing != old[thing.id]):
            things[thing.id] = thing
    return list(things.values())


def brought_up_to_date(remembered: Contents | None, before: Contents, after: Contents) -> Contents | None:
    return remembered and Contents(
        items=carried_over(remembered.items, before.items, after.items),
        buildings=carried_over(remembered.buildings, before.buildings, after.buildings),
        works=carried_over(remembered.works, before.works, after.works),
        searched=remembered.searched if after.searched == before.searched else after.searched,
    )


@contextmanager
def changing(game: Game, place: Place, room: str) -> Iterator[None]:
    """Wraps any change to what is on a place. A private room's change is its own, and any other is everybody's."""
    if not (isinstance(place, Square) and any_private(game)):
        yield
        return
    before = contents_of(place)
    yield
    if (after := contents_of(place)) == before:
        return
    if game.rooms.is_private(room):
        own = brought_up_to_date(last_seen(place, room), before, after)
        place.last_seen_by = {other: seen or before for other, seen in place.last_seen_by.items()} | {room: own}
        place.last_seen = place.last_seen or before
    else:
        place.last_seen = brought_up_to_date(place.last_seen, before, after)
        place.last_seen_by = {key: brought_up_to_date(seen, before, after) for key, seen in place.last_seen_by.items()}


def share(game: Game, source: str, target: str) -> list[Square]:
    """Gives one room the map of a private one. Returns the squares that are new to it."""
    new = []
    for square in game.squares:
        if square.is_known_in(source):
            is_new, seen = not square.is_known_in(target), last_seen(square, source)
            if is_new:
                learn(game, square, target)
                new.append(square)
            if (is_new or seen is None) and seen != last_seen(square, target):
                remember(game, square, target, seen)
    return sorted(new, key=lambda square: (square.y, square.x))


def forget(game: Game, room: str) -> None:
    """For a room that is private no longer."""
    for square in game.squares:
        square.known_to = [other for other in square.known_to if other != room]
        square.last_seen_by.pop(room, None)


def viewpoints(square: Square) -> list[str]:
    """The rooms that may see a square each in its own way. `NO_ROOM` stands for everybody."""
    return [NO_ROOM, *sorted({*square.known_to, *square.last_seen_by})]


def onlookers(square: Square, sees: Callable[[Square], bool]) -> list[str]:
    """The rooms that know a square and see something on it: just `NO_ROOM`, if everybody does."""
    rooms = [room for room in viewpoints(square) if square.is_known_in(room) and sees(as_seen(square, room))]
    return [NO_ROOM] if NO_ROOM in rooms else rooms
