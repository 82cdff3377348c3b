"""What Turnkeeper needs of a game, besides its pages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from django_stubs_ext import StrOrPromise

from campaign.wording.game import Wording
from rules.core.commands import Command
from rules.core.schema import Json
from rules.core.system import System


class Stage(NamedTuple):
    """What a sample's script plays with, as the GM."""

    send: Callable[[Command], Json]
    look: Callable[[], Any]  # the game's whole view
    upload: Callable[[Path], str]  # gives the id
    owner: str  # the GM's name


class Sample(NamedTuple):
    name: StrOrPromise
    seed: int
    script: Callable[[Stage], None]


@dataclass(frozen=True)
class InstalledGame:
    name: StrOrPromise
    blurb: StrOrPromise
    system: System[Any, Any]
    wording: Wording
    starter_kit: Callable[[], Sequence[Command]]
    sample: Sample
