"""All randomness in the rules comes from a `Dice` object that is passed in."""

import random
from collections.abc import Sequence
from itertools import count
from typing import TypeVar

T = TypeVar("T")

ID_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"
ID_LENGTH = 12


class Dice:
    """The server's dice, drawn from the operating system unless another generator is given."""

    def __init__(self, generator: random.Random | None = None) -> None:
        self._generator = generator or random.SystemRandom()

    def roll(self, sides: int = 6) -> int:
        return self._generator.randint(1, sides)

    def choose(self, options: Sequence[T]) -> T:
        return options[self.roll(len(options)) - 1]

    def new_id(self) -> str:
        # Not from the seeded generator, so that creating a record does not change later rolls.
        return "".join(random.SystemRandom().choices(ID_ALPHABET, k=ID_LENGTH))


class BlankDice(Dice):
    """For rehearsals, whose results are thrown away: nothing random is drawn."""

    def __init__(self) -> None:
        self._made = 0

    def roll(self, sides: int = 6) -> int:
        return sides

    def new_id(self) -> str:
        self._made += 1
        return f"rehearsed-{self._made}"


class QuickDice(Dice):
    """For a forecast, which throws a great many and shows none."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(random.Random(seed))
        self._ids = count()

    def new_id(self) -> str:
        return f"new-{next(self._ids)}"
