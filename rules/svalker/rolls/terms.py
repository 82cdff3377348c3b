"""What the GM says of a roll beforehand: a one-off modifier, and the terms of a check."""

from typing import Annotated

from pydantic import Field

from rules.common.checks import CheckTerms
from rules.common.rulings import BaseRuling
from rules.core.schema import Stored
from rules.svalker.terms import MAX_POOL, Shift, Stat


class Ruling(BaseRuling):
    dice: Shift = Field(default=0, description="From the GM: more or fewer dice, for this roll alone.")
    pip: Shift = Field(default=0, description="From the GM: added to each die, for this roll alone.")

    @property
    def modifies(self) -> bool:
        return bool(self.dice or self.pip)


class CheckFields(Ruling, CheckTerms):
    stat: Stat
    difficulty: Annotated[int, Field(ge=0, le=MAX_POOL)] | None = None


class AskedCheck(CheckFields, Stored):
    pass
