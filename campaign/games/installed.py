"""What Turnkeeper needs of a game, besides its pages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django_stubs_ext import StrOrPromise

from campaign.wording.game import Wording
from rules.core.commands import Command
from rules.core.schema import Json
from rules.core.system import System


class Sample(NamedTuple):
    name: StrOrPromise
    seed: int
    # Called with a function that sends a command as the GM, one that returns the game's view, and the GM's name.
    script: Callable[[Callable[[Command], Json], Callable[[], Any], str], None]


@dataclass(frozen=True)
class InstalledGame:
    name: StrOrPromise
    blurb: StrOrPromise
    system: System[Any, Any]
    wording: Wording
    starter_kit: Callable[[], Sequence[Command]]
    sample: Sample
