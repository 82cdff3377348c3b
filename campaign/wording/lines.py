"""A line of the log, and the small phrases that lines are made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django_stubs_ext import StrOrPromise

from rules.core.payloads import RollPayload
from rules.core.schema import Json


class Cause(NamedTuple):
    """One contribution to a roll, such as a modifier, and the rule that explains it."""

    text: str
    rule: str


@dataclass(frozen=True)
class Line:
    """A worded event. For a roll, it also has the dice, the score and the modifiers."""

    text: str
    result: str = ""
    roll: RollPayload | None = None
    faces: Sequence[str] = ()
    score: str = ""
    causes: Sequence[Cause] = ()
    # The roll is still waiting. A later event gives its result, and pages then show only that one.
    provisional: bool = False
    minor: bool = False  # a summary may leave it out
    brief: str = ""  # a shorter `text` with no subject, for a list of what one character has done

    @property
    def dice_as_text(self) -> str:
        return " ".join(f"[{face}]" for face in self.faces)

    def __str__(self) -> str:
        rolled = " ".join(filter(None, [self.dice_as_text, self.score]))
        text = f"{self.text}: {rolled}" if rolled else self.text
        text += f" → {self.result}" if self.result else ""
        return text + (f" ({', '.join(cause.text for cause in self.causes)})" if self.causes else "")


# A template to fill with the parameters, or a function of them.
Phrase = StrOrPromise | Callable[[Json], str | Line]


def say(phrase: Phrase, params: Json) -> str | Line:
    return phrase(params) if callable(phrase) else phrase % params


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def counted(name: str, quantity: int) -> str:
    return f"{name} ×{quantity}" if quantity > 1 else name


def with_quantity(params: Json) -> Json:
    return params | {"item": counted(params["item"], params["quantity"])}
