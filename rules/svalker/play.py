"""One command being resolved: who sent it, the dice, and the events so far."""

from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, ClassVar

from rules.commands import Command, Role
from rules.dice import BlankDice, Dice
from rules.refusals import Forbidden, Missing, Refusal
from rules.schema import Json
from rules.svalker.character import Svalker
from rules.svalker.state import Game, Roll
from rules.system import Audience, DiceMode, Event, Seat


class Play:
    def __init__(self, game: Game, actor: Seat, dice: Dice) -> None:
        self.game, self.actor, self.dice = game, actor, dice
        self.events: list[Event] = []
        self.created: str | None = None
        self.rolls: list[Roll] = []  # those that the command made or touched
        self._backdated: int | None = None

    def draw(self, dice: int) -> list[int] | None:
        """None when the faces are to come from real dice."""
        if dice and self.game.house_rules.dice is DiceMode.TABLE:
            return None
        return [self.dice.roll() for _ in range(dice)]

    @property
    def turn(self) -> int:
        return self._backdated or self.game.turn

    @contextmanager
    def during(self, turn: int) -> Iterator[None]:
        """What a late roll brings about belongs to the day that it was made on."""
        outer, self._backdated = self._backdated, turn
        try:
            yield
        finally:
            self._backdated = outer

    def tell(
        self,
        audience: Audience,
        code: str,
        about: Svalker | None = None,
        other: Svalker | None = None,
        /,
        gm: Json | None = None,
        **params: Any,
    ) -> None:
        named = {"name": about.name} if about else {}
        first, second = about.id if about else "", other.id if other and other.in_sight else ""
        self.events.append(Event(audience, code, self.turn, first, named | params, gm or {}, second))

    def way_is_clear(self) -> None:
        """All that has happened so far was in passing; the command itself starts here."""
        self.events = [replace(event, in_passing=True) for event in self.events]
        self.rolls.clear()

    def runs(self, character: Svalker) -> bool:
        return self.actor.is_gm or (self.actor.role is Role.PLAYER and character.seat == self.actor.id)

    def character(self, key: str, field: str = "character") -> Svalker:
        """A character that the sender may act for."""
        character = self.game.characters.get(key)
        if character is None or not (character.in_sight or self.actor.is_gm):
            raise Missing("character", field=field)
        if not self.runs(character):
            raise Forbidden("not_yours")
        return character

    def counterpart(self, character: Svalker, key: str, field: str) -> Svalker:
        """The other party to what `character` does. An enemy who has dealings with the party is met."""
        other = self.game.characters.get(key)
        if other is None or (other.npc and other.hidden and not self.actor.is_gm):
            raise Missing("character", field=field)
        require_alive(other, field)
        if character.npc != other.npc:
            (character if character.npc else other).met = True
        return other


class Rehearsal(Play):
    """A command tried on a draft that is then dropped. Its rolls open, and stay without faces."""

    def __init__(self, game: Game, actor: Seat) -> None:
        super().__init__(game.afresh(), actor, BlankDice())

    def draw(self, dice: int) -> None:
        return None


class SvalkerCommand(Command):
    @abstractmethod
    def apply(self, play: Play) -> None: ...


class GmCommand(SvalkerCommand):
    sender: ClassVar[Role] = Role.GM


def require_alive(character: Svalker, field: str = "") -> None:
    if character.dead:
        raise Refusal("cannot_act", case="dead", field=field, name=character.name)


def require_standing(character: Svalker) -> None:
    """S36."""
    require_alive(character)
    if not character.hp:
        raise Refusal("cannot_act", case="dying", name=character.name)


def witnesses_of(one: Svalker, other: Svalker) -> Audience:
    """Who sees what passes between two characters."""
    unseen = one.npc and other.npc and not (one.in_sight and other.in_sight)
    return Audience.GM if unseen else Audience.EVERYONE
