"""Dice as people write them: `5d6`, `5д6`, `5к6`, `d3`, `2d6 + 1`, `4dF`, `4дФ`."""

import re
from typing import NamedTuple

from rules.core.dice import Dice
from rules.core.limits import MOST_DICE, MOST_SIDES
from rules.core.refusals import Invalid
from rules.core.schema import Json

SPELLINGS = str.maketrans("дкkф−–—", "dddf---", "\ufeff\u200b")
TERM = re.compile(r"([+-])(?:([0-9]{0,9})d([0-9]{1,9}|f|%)|([0-9]{1,6}))(?=[+-]|$)")


class Handful(NamedTuple):
    sign: int
    number: int
    sides: int | None  # None for Fate dice


class Notation(NamedTuple):
    handfuls: list[Handful]
    bonus: int

    def __str__(self) -> str:
        terms = [(each.sign, f"{each.number}d{each.sides or 'F'}") for each in self.handfuls]
        terms += [(self.bonus, str(abs(self.bonus)))] if self.bonus else []
        return " ".join(f"{'+' if sign > 0 else '−'} {term}" for sign, term in terms).removeprefix("+ ")

    def throw(self, dice: Dice) -> Json:
        thrown, total = [], self.bonus
        for sign, number, sides in self.handfuls:
            faces = [dice.roll(sides) if sides else dice.roll(3) - 2 for _ in range(number)]
            thrown.append({"sides": sides, "faces": faces})
            total += sign * sum(faces)
        return {"dice": str(self), "thrown": thrown, "total": total}


def parse(typed: str) -> Notation:
    # A space between two digits is kept, so that `2d6 1` is not taken for a 61-sided die.
    text = re.sub(r"(?<!\d)\s+|\s+(?!\d)", "", typed.casefold().translate(SPELLINGS).strip())
    text = text if text.startswith(("+", "-")) else f"+{text}"
    handfuls, bonus = [], 0
    for sign, number, sides, plain in TERM.findall(text):
        if plain:
            bonus += int(sign + plain)
        else:
            faces = None if sides == "f" else int(sides.replace("%", "100"))
            handfuls.append(Handful(int(f"{sign}1"), int(number or 1), faces))
    if TERM.sub("", text) or not handfuls or any(each.number == 0 or each.sides in (0, 1) for each in handfuls):
        raise Invalid("bad_dice", field="dice", text=typed)
    if sum(each.number for each in handfuls) > MOST_DICE:
        raise Invalid("too_many", case="dice", field="dice", most=MOST_DICE)
    if any((each.sides or 0) > MOST_SIDES for each in handfuls):
        raise Invalid("too_many", case="sides", field="dice", most=MOST_SIDES)
    return Notation(handfuls, bonus)
