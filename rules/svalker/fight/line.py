"""What is saved of a fight: who stands where on the line, their orders, and the round being rolled."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from rules.core.rooms import FIRST_ROOM
from rules.core.schema import Id, Model, Stored, fold
from rules.svalker.items.item import Reach
from rules.svalker.terms import Stat

Position = Annotated[int, Field(ge=-1000, le=1000)]


class Move(StrEnum):
    ATTACK = "attack"
    FULL_ATTACK = "full_attack"
    FULL_DEFENCE = "full_defence"
    APPROACH = "approach"
    RETREAT = "retreat"
    FLEE = "flee"

    @property
    def is_aimed(self) -> bool:
        return self in (Move.ATTACK, Move.FULL_ATTACK, Move.APPROACH)


class Order(Model):
    move: Move
    target: Id | None = None
    reach: Reach | None = Field(default=None, description="By default melee at distance 0, and else ranged.")
    stat: Stat | None = Field(
        default=None, description="Of the attack or, in a move without one, of the defence. The higher by default."
    )
    strike: bool = Field(default=True, description="Whether an approach that arrives goes on to attack.")
    melee_defence: Literal["strength", "agility"] | None = None
    ranged_defence: Literal["instinct", "agility"] | None = None


class Fighter(Model):
    character: str
    side: str
    position: int
    began_at: int
    # Both flags last only for the fighter's first round (S47).
    surprised: bool = False
    sleeping: bool = False
    order: Order | None = None
    last_order: Order | None = None


class Blow(Model):
    """An attack that reaches somebody."""

    attacker: str
    target: str
    reach: Reach
    at: int  # where on the line a melee blow is struck
    damage: int
    attack: str = ""  # the ids of the rolls
    defence: str | None = None


class Stride(Model):
    """A fighter's way this round, unless it is stopped."""

    start: int
    goal: int
    blockers: list[int] = []  # the enemy positions that it breaks through, nearest first (S46)

    def covers(self, position: int) -> bool:
        return min(self.start, self.goal) <= position <= max(self.start, self.goal)

    def progress(self, position: int) -> int:
        return abs(position - self.start)


class Flight(Model):
    runner: str
    pursuer: str | None
    flee: str = ""  # the ids of the rolls
    chase: str | None = None


class Round(Model):
    """What the orders come to, fixed when the dice are thrown."""

    orders: dict[str, Order]  # by character, for those who can act
    strides: dict[str, Stride]
    blows: list[Blow]
    flights: list[Flight]
    present: list[str]
    rolls: list[str] = []

    def leave_out(self, character: str) -> None:
        self.present = [key for key in self.present if key != character]
        self.blows = [blow for blow in self.blows if character not in (blow.attacker, blow.target)]
        self.flights = [flight for flight in self.flights if flight.runner != character]
        for flight in self.flights:
            flight.chase = None if flight.pursuer == character else flight.chase

    def counts(self, roll: str) -> bool:
        """Whether any attack or attempt to flee still uses this roll."""
        pairs = [(blow.attack, blow.defence) for blow in self.blows] + [(run.flee, run.chase) for run in self.flights]
        return any(roll in pair for pair in pairs)


class Fight(Stored):
    id: str = "fight"
    room: str = FIRST_ROOM
    round: int = 1
    fighters: list[Fighter] = []
    rolling: Round | None = None

    def side_named(self, word: str) -> str:
        return next((fighter.side for fighter in self.fighters if fold(fighter.side) == fold(word)), word)

    def fighter(self, character: str | None) -> Fighter | None:
        return next((fighter for fighter in self.fighters if fighter.character == character), None)
