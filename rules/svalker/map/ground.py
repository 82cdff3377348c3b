"""Where a character stands, and what it finds there."""

from rules.core.events import Audience
from rules.core.refusals import Refusal
from rules.core.schema import Json
from rules.svalker.characters.character import Svalker
from rules.svalker.items import pack
from rules.svalker.map import grid
from rules.svalker.map.place import Place, Square
from rules.svalker.play import Play
from rules.svalker.state import Game


def on_the_map(game: Game, point: grid.Point, field: str = "square") -> Square:
    if (square := game.square(point)) is None:
        # Far out, labels come round again, and would name a square that is on the map.
        plain = max(map(abs, point)) < grid.ROWS
        raise Refusal("off_map", field=field, square=grid.label(point) if plain else list(point))
    return square


def known_place(game: Game, character: Svalker) -> Place:
    """The GM may have hidden a square again with somebody on it."""
    place = game.place_of(character)
    if not place.open:
        raise Refusal("not_open", case="underfoot", name=character.name)
    return place


def known_square(game: Game, character: Svalker) -> Square:
    place = known_place(game, character)
    if not isinstance(place, Square):
        raise Refusal("not_here", case="no_square", name=character.name)
    return place


def require_together(play: Play, character: Svalker, other: Svalker, field: str) -> None:
    # In the fog, a player must not find out by trying whether an enemy is there too.
    unseen = other.npc and not (play.actor.is_gm or play.game.place_of(character).open)
    if unseen or character.square != other.square:
        raise Refusal("not_here", field=field, name=other.name)


def onlookers(place: Place) -> Audience:
    return Audience.EVERYONE if place.open else Audience.GM


def reveal(play: Play, squares: list[Square]) -> None:
    if opened := [square for square in squares if not square.open]:
        for square in opened:
            square.open = True
        play.tell(Audience.EVERYONE, "squares_open", **listed(opened))


def listed(squares: list[Square]) -> Json:
    """Enough of them for a sentence."""
    return {"squares": [square.label for square in squares[:12]], "count": len(squares)}


def arrive(play: Play, character: Svalker, square: Square | None) -> None:
    """Whether the party learns of an enemy there is for the GM to say, so it is the GM who is told."""
    play.game.place_of(character)  # read, so that no undo takes it back to a square that has since been erased
    character.square, character.got_away = square.point if square else None, False
    if character.npc or square is None:
        return
    for other in play.game.characters:
        if other.npc and other.square == square.point and not (other.dead or other.in_sight):
            play.tell(Audience.GM, "comes_upon", character, other=other.name, square=square.label)


def place_by_hand(play: Play, character: Svalker, point: grid.Point | None) -> None:
    """A square that a member of the party is put on is known from then on."""
    square = None if point is None else on_the_map(play.game, point)
    if square and not character.npc:
        reveal(play, [square])
    arrive(play, character, square)


def leave_behind(play: Play, character: Svalker) -> None:
    """All that a character carries falls where it is."""
    place, gear = play.game.place_of(character), [item for item in character.items if not item.innate]
    if gear:
        pack.tell_of_all(play, character.witnesses if place.open else Audience.GM, "leaves_behind", character, gear)
    for item in gear:
        pack.move(play, character, item, place, item.quantity)
