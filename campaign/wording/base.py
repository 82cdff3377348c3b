"""What a game system's wording consists of."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from rules.core.commands import Command
from rules.core.schema import Json


class Cause(NamedTuple):
    """A part of a pool, and the rule that explains it."""

    text: str
    rule: str


@dataclass(frozen=True)
class Line:
    """An event in words. A roll also has its dice, what they came to, and where they came from."""

    text: str
    result: str = ""
    roll: Json | None = None
    dice: str = ""
    score: str = ""
    causes: Sequence[Cause] = ()
    # The same roll is told again when it closes, which is all that a page needs to show.
    provisional: bool = False
    minor: bool = False  # a summary can do without it

    def __str__(self) -> str:
        rolled = " ".join(filter(None, [self.dice, self.score]))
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


class Kind(NamedTuple):
    """A filter of the log."""

    label: StrOrPromise
    codes: Collection[str]


class Sample(NamedTuple):
    name: StrOrPromise
    seed: int
    # Gets a way to send a command as the GM, a way to look at the game, and the GM's name.
    script: Callable[[Callable[[Command], Json], Callable[[], Any], str], None]


@dataclass(frozen=True)
class Wording:
    name: StrOrPromise
    blurb: StrOrPromise
    turn: StrOrPromise  # a template, such as "Day %(turn)s"
    turn_ends: str  # the code of the event that ends a turn
    done: tuple[StrOrPromise, StrOrPromise]  # the button for having no more to do in a turn, and what it leads to
    prompts: Mapping[str, StrOrPromise]  # by the view's `your_move`
    waits: Mapping[str, StrOrPromise]  # by what a character owes
    events: Mapping[str, Phrase]
    refusals: Mapping[str, Phrase]  # by code, or by "code.case"
    kinds: Mapping[str, Kind]
    labels: Mapping[str, StrOrPromise]  # by field
    hints: Mapping[str, StrOrPromise]
    choices: Mapping[str, Mapping[str, StrOrPromise]]  # by field, then by value
    words: Mapping[str, StrOrPromise]  # what the rules make
    sheet: Callable[[Any], Iterable[tuple[str, Any]]]  # a character's view, as labels and values
    starter_kit: Callable[[], Sequence[Command]]
    sample: Sample

    def line(self, code: str, params: Json) -> Line:
        match code:
            case "undo":
                return Line(_("The GM takes back: %(event)s") % {"event": self.move(params["quote"])})
            case "configure":
                changes = [
                    f"{self.labels[new['field']]}: {self.value(new['field'], new['new'])}" for new in params["changes"]
                ]
                return Line(_("The GM changes the settings"), result="; ".join(changes))
        said = say(self.events[code], params)
        return said if isinstance(said, Line) else Line(said)

    def move(self, quote: Json) -> str:
        """A whole command in short: its first event, and the other characters in it."""
        text = self.line(quote["code"], quote["params"]).text
        if names := ", ".join(other["name"] for other in quote.get("others", [])):
            return _("%(move)s (also: %(names)s)") % {"move": text, "names": names}
        return text

    def value(self, field: str, value: object) -> str:
        if isinstance(value, bool):
            return _("yes") if value else _("no")
        if isinstance(value, list):
            return ", ".join(map(str, value))
        return "—" if value is None else str(self.choices.get(field, {}).get(str(value), value))
