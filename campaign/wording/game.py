"""The dataclasses that hold one game's wording."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django_stubs_ext import StrOrPromise

from campaign.wording.events import EventWording
from campaign.wording.fields import FieldWording
from campaign.wording.lines import Phrase
from campaign.wording.rolls import RollWording


@dataclass(frozen=True)
class TurnWording:
    """What a turn is called, and what is expected of people in one."""

    title: StrOrPromise  # a template, such as "Day %(turn)s"
    say_done: StrOrPromise  # the label of the "I am done" button
    is_done: StrOrPromise
    prompts: Mapping[str, StrOrPromise]  # by the view's `your_move`
    waits: Mapping[str, StrOrPromise]  # by the `owed` of a wait

    def name(self, turn: int) -> str:
        return self.title % {"turn": turn}


@dataclass(frozen=True)
class Wording:
    turns: TurnWording
    events: EventWording
    rolls: RollWording[Any]
    fields: FieldWording
    refusals: Mapping[str, Phrase]  # by code, or by "code.case"
    words: Mapping[str, StrOrPromise]  # names for things that the rules create
    sheet: Callable[[Any], Iterable[tuple[str, Any]]]  # a character's view, as labels and values
