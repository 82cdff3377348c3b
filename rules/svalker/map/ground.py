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
        # Labels wrap around, so a distant point's label could name a real square. Report its coordinates instead.
        plain = max(map(abs, point)) < grid.ROWS
        raise Refusal("off_map", field=field, square=grid.label(point) if plain else list(point))
    return square


def known_place(game: Game, character: Svalker) -> Place:
    """The character's place. Refuses if it is hidden, as the GM can hide a square with somebody on it."""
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
    # On a hidden square, always refuse: otherwise a player could probe for whether an enemy is there.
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
    """Event parameters for a list of squares: the first few labels, and the count."""
    return {"squares": [square.label for square in squares[:12]], "count": len(squares)}


def arrive(play: Play, character: Svalker, square: Square | None) -> None:
    """Moves a character. Only the GM is told of unseen enemies there, and decides whether to reveal them."""
    play.game.place_of(character)  # depend on the old square, so that undo cannot return to an erased one
    character.square, character.got_away = square.point if square else None, False
    if character.npc or square is None:
        return
    for other in play.game.characters:
        if other.npc and other.square == square.point and not (other.dead or other.in_sight):
            play.tell(Audience.GM, "comes_upon", character, other=other.name, square=square.label)


def place_by_hand(play: Play, character: Svalker, point: grid.Point | None) -> None:
    """The GM places a character. Placing a party member reveals the square."""
    square = None if point is None else on_the_map(play.game, point)
    if square and not character.npc:
        reveal(play, [square])
    arrive(play, character, square)


def leave_behind(play: Play, character: Svalker) -> None:
    """Drops the character's items, except innate ones, where it stands."""
    place, gear = play.game.place_of(character), [item for item in character.items if not item.innate]
    if gear:
        pack.tell_of_all(play, character.witnesses if place.open else Audience.GM, "leaves_behind", character, gear)
    for item in gear:
        pack.move(play, character, item, place, item.quantity)
