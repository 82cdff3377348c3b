"""What all rolls have in common: a roll is saved while it waits, and takes effect ("lands") when it closes."""

from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import Field

from rules.core.events import Audience
from rules.core.payloads import RollPayload
from rules.core.play import AnyPlay, GameCommand
from rules.core.refusals import Forbidden, Missing, Refusal, Stale
from rules.core.schema import Id, Json, Stored
from rules.core.state import State

F = TypeVar("F", bound=Callable[..., None])


class BaseRoll(Stored):
    character: str
    faces: list[int] | None = None
    by_hand: bool = False
    difficulty: int | None = None
    secret_difficulty: bool = False
    secret: bool = False
    label: str = ""
    amendments: list[str] = []  # an id for each of the GM's, as a count would repeat after an undo

    @property
    def amended(self) -> str:
        return self.amendments[-1] if self.amendments else "never"


R = TypeVar("R", bound=BaseRoll)


class Effects(dict[str, Callable[..., None]]):
    """Maps a roll's purpose to the function that applies its result, as a saved roll cannot hold a callback."""

    def __init__(self) -> None:
        self.foreseeable: set[str] = set()

    def of(self, purpose: str, *, foreseeable: bool = False) -> Callable[[F], F]:
        """Registers an effect. A `foreseeable` one uses no secret, so a player may preview it while the roll waits."""
        if foreseeable:
            self.foreseeable.add(purpose)

        def register(effect: F) -> F:
            self[purpose] = effect
            return effect

        return register


class BaseRollCommand(GameCommand):
    roll: Id
    amended: Id | None = Field(
        default=None, description="The roll's, as the sender saw it. If the GM has amended it since, this is refused."
    )

    def require_as_seen(self, roll: BaseRoll) -> None:
        if self.amended not in (None, roll.amended):
            raise Stale("stale", case="roll", field="amended")


def claim(play: AnyPlay, roll: R | None, is_public: Callable[[Any, R], bool]) -> R:
    """Returns the waiting roll, or refuses if it does not exist or the sender may not decide on it."""
    if roll is None or not (play.actor.is_gm or is_public(play.game, roll)):
        raise Missing("roll", field="roll")
    if not play.reads(play.game.characters[roll.character].room):
        raise Missing("roll", field="roll")
    if not play.runs(play.game.characters[roll.character]):
        raise Forbidden("not_yours")
    play.rolls.append(roll)
    return roll


def enter_faces(roll: BaseRoll, faces: list[int], wanted: int) -> None:
    if roll.faces is not None:
        raise Refusal("already_rolled")
    if len(faces) != wanted:
        raise Refusal("wrong_dice", field="faces", wanted=wanted, given=len(faces))
    roll.faces = list(faces)


def require_dice(game: State, roll: BaseRoll) -> None:
    if roll.faces is None:
        raise Refusal("roll_open", name=game.characters[roll.character].name)


def tell_of_roll(
    play: AnyPlay,
    code: str,
    roll: BaseRoll,
    *,
    view: Callable[..., RollPayload],
    public: bool,
    target: str | None,
    result: Json,
    gm: Json | None,
) -> None:
    """Logs a roll with its dice and modifiers. The GM's version goes in the GM's parameters, if it differs."""
    if not play.logs_rolls:
        return
    game = play.game
    known, true = view(game, roll, gm=False).dump(), view(game, roll, gm=True).dump()
    private = ({"roll": true} if true != known else {}) | (gm or {})
    owner, other = game.characters[roll.character], game.characters[target] if target else None
    play.tell(Audience.EVERYONE if public else Audience.GM, code, owner, other, gm=private, roll=known, **result)
