"""All the words of one game."""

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
    say_done: StrOrPromise  # the button for having no more to do
    is_done: StrOrPromise
    prompts: Mapping[str, StrOrPromise]  # by the view's `your_move`
    waits: Mapping[str, StrOrPromise]  # by what a character owes

    def name(self, turn: int) -> str:
        return self.title % {"turn": turn}


@dataclass(frozen=True)
class Wording:
    turns: TurnWording
    events: EventWording
    rolls: RollWording[Any]
    fields: FieldWording
    refusals: Mapping[str, Phrase]  # by code, or by "code.case"
    words: Mapping[str, StrOrPromise]  # the names of what the rules make
    sheet: Callable[[Any], Iterable[tuple[str, Any]]]  # a character's view, as labels and values
