"""Dice as people type them to a dice bot: `5d6`, `5д6`, `2d6 + -1`, `4dF`, `d%`, `2d20kh1`, `5d6>=5`, `1d20 a jump`."""

import operator
import re
from typing import NamedTuple

from rules.core.dice import Dice
from rules.core.limits import MOST_DICE, MOST_SIDES
from rules.core.refusals import Invalid
from rules.core.schema import Json

SPELLINGS = str.maketrans({"−": "-", "–": "-", "—": "-", "≥": ">=", "≤": "<=", "\ufeff": "", "\u200b": ""})
COMPARISONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt, "=": operator.eq}

BOT_COMMAND = re.compile(r"^[/!](?:roll|r)\s*", re.IGNORECASE)
TERM = re.compile(
    r"""(?P<signs>(?:\s*[+-])+)\s*
    (?:
        (?P<number>[0-9]{0,9}) \s*[dдкk]\s* (?P<sides>[0-9]{1,9}|[fф%])
        (?:\s* k(?P<keeps>[hl]) (?P<kept>[0-9]{0,3}))?
        (?:\s* (?P<comparison>[<>]=?|=) \s* (?P<target>-?[0-9]{1,9}))?
    |   (?P<plain>[0-9]{1,6})
    )
    (?![\w%])""",
    re.IGNORECASE | re.VERBOSE,
)
LABEL = re.compile(r"(?:\s*[#:,]\s*|\s+-\s+|\s+(?=[^\s\d+\-*/<>=!%]))(?P<words>.+)")
# Words after the dice that may have been meant as more of them.
MORE_DICE = re.compile(r"(?<!\w)(?:\d*[dдкk](?:\d|[fф%](?!\w))|[+-]\s*\d|[xх*×]\s*\d|k[hl]\d*\b)", re.IGNORECASE)


class Handful(NamedTuple):
    sign: int
    number: int
    sides: int | None  # None for Fate dice
    keeps: str = ""  # `h` for the highest, or `l` for the lowest
    kept: int = 0
    comparison: str = ""  # with one, it counts the dice that pass it
    target: int = 0

    def __str__(self) -> str:
        keeping = f"k{self.keeps}{self.kept}" if self.keeps else ""
        counting = f"{self.comparison}{self.target}" if self.comparison else ""
        return f"{self.number}d{self.sides or 'F'}{keeping}{counting}"

    def value(self, faces: list[int]) -> int:
        kept = sorted(faces, reverse=self.keeps == "h")[: self.kept] if self.keeps else faces
        return sum(COMPARISONS[self.comparison](face, self.target) for face in kept) if self.comparison else sum(kept)

    @property
    def is_possible(self) -> bool:
        return self.number > 0 and self.sides not in (0, 1) and (not self.keeps or 0 < self.kept <= self.number)


class Notation(NamedTuple):
    handfuls: list[Handful]
    bonus: int
    label: str = ""

    def __str__(self) -> str:
        terms = [(each.sign, str(each)) for each in self.handfuls]
        terms += [(self.bonus, str(abs(self.bonus)))] if self.bonus else []
        return " ".join(f"{'+' if sign > 0 else '−'} {term}" for sign, term in terms).removeprefix("+ ")

    def throw(self, dice: Dice) -> Json:
        thrown, total = [], self.bonus
        for each in self.handfuls:
            faces = [dice.roll(each.sides) if each.sides else dice.roll(3) - 2 for _ in range(each.number)]
            thrown.append({"sides": each.sides, "faces": faces})
            total += each.sign * each.value(faces)
        counts = {"counts": True} if all(each.comparison for each in self.handfuls) else {}
        return {"dice": str(self), "thrown": thrown, "total": total} | counts


def handful(sign: int, term: re.Match[str]) -> Handful:
    sides = None if term["sides"].lower() in "fф" else int(term["sides"].replace("%", "100"))
    keeps = (term["keeps"] or "").lower()
    kept = int(term["kept"] or 1) if keeps else 0
    return Handful(
        sign, int(term["number"] or 1), sides, keeps, kept, term["comparison"] or "", int(term["target"] or 0)
    )


def parse(typed: str) -> Notation:
    text = "+" + BOT_COMMAND.sub("", typed.translate(SPELLINGS).strip())
    handfuls, bonus, place = [], 0, 0
    while term := TERM.match(text, place):
        sign, place = (-1) ** term["signs"].count("-"), term.end()
        if term["plain"]:
            bonus += sign * int(term["plain"])
        else:
            handfuls.append(handful(sign, term))
    label = LABEL.fullmatch(text, place)
    if (text[place:] and not label) or not handfuls or not all(each.is_possible for each in handfuls):
        raise Invalid("bad_dice", field="dice", text=typed)
    if label and "#" not in text[place : label.start("words")] and MORE_DICE.search(label["words"]):
        raise Invalid("bad_dice", case="label", field="dice", text=label["words"])
    if sum(each.number for each in handfuls) > MOST_DICE:
        raise Invalid("too_many", case="dice", field="dice", most=MOST_DICE)
    if any((each.sides or 0) > MOST_SIDES for each in handfuls):
        raise Invalid("too_many", case="sides", field="dice", most=MOST_SIDES)
    return Notation(handfuls, bonus, label["words"] if label else "")
