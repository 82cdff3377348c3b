"""A roll as a line of the log, whatever its dice."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from django.utils.translation import gettext as _

from campaign.wording.lines import Cause, Line, Phrase
from rules.core.payloads import RollPayload
from rules.core.schema import Json

R = TypeVar("R", bound=RollPayload)


class Die(NamedTuple):
    """A die as a page draws it."""

    label: str  # for a screen reader
    style: str  # CSS classes
    glyph: str = ""  # the text on its face, unless CSS draws that


@dataclass(frozen=True)
class RollWording(Generic[R]):
    model: type[R]
    title: Callable[[R], str]  # who does what
    face: Callable[[int], str]  # in plain text
    die: Callable[[R, int], Die]
    score: Callable[[R], str]  # the result, or the dice still to be rolled
    causes: Callable[[R], list[Cause]]
    is_minor: Callable[[R], bool] = lambda roll: False

    def of(self, params: Json) -> R:
        return self.model.model_validate(params["roll"])

    def dice(self, roll: R) -> list[Die]:
        return [self.die(roll, face) for face in roll.faces or []]

    def line(self, roll: R, result: str, *, text: str = "", provisional: bool = False) -> Line:
        by_hand = [Cause(_("real dice"), "dice")] if roll.by_hand and roll.faces is not None else []
        return Line(
            text or self.title(roll),
            result=result,
            roll=roll,
            faces=[self.face(face) for face in roll.faces or []],
            score=self.score(roll),
            causes=self.causes(roll) + by_hand,
            provisional=provisional,
            minor=self.is_minor(roll) and not text,
        )

    def closed(self, result: Callable[[R, Json], str]) -> Phrase:
        """The phrase for a roll that has closed. `result` is given the roll, and the event's parameters."""

        def phrase(params: Json) -> Line:
            roll = self.of(params)
            return self.line(roll, result(roll, params))

        return phrase

    def waiting(self, params: Json) -> Line:
        roll = self.of(params)
        state = _("waits for real dice") if roll.faces is None else _("not final yet")
        return self.line(roll, state, provisional=True)

    def rerolled(self, params: Json, text: str) -> Line:
        return self.line(self.of(params), _("thrown again"), text=text)

    @property
    def events(self) -> dict[str, Phrase]:
        """The phrases of the events that any roll can produce."""
        return {"roll_waits": self.waiting, "roll_dropped": self.closed(lambda roll, params: _("comes to nothing"))}


def passed_or_failed(roll: RollPayload, params: Json) -> str:
    return {True: _("passed"), False: _("failed"), None: ""}[roll.passed]
