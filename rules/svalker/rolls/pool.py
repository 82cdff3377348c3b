"""A pool of dice, as a stat and a list of named modifiers (S1 to S3)."""

from collections.abc import Iterable
from enum import StrEnum
from fractions import Fraction
from typing import Self

from rules.core.schema import Model
from rules.svalker.rolls import odds
from rules.svalker.rolls.terms import Ruling
from rules.svalker.terms import MAX_POOL, Stat

SUCCESS = 5
FACES = range(1, 7)


class Reason(StrEnum):
    TIRED = "tired"
    COLD = "cold"
    DISEASE = "disease"
    CONDITION = "condition"
    ITEM = "item"
    JUNGLE = "jungle"
    UNARMED = "unarmed"
    BARE_HANDS = "bare_hands"
    JUNK = "junk"
    FULL_ATTACK = "full_attack"
    FULL_DEFENCE = "full_defence"
    NO_TOOL = "no_tool"
    RESTED = "rested"
    FOUL_WORLD = "foul_world"
    HIDDEN = "hidden"
    ONLY_SIX = "only_six"
    RULING = "ruling"
    GRANT = "grant"  # a condition that lasts for one roll


class Modifier(Model):
    reason: Reason
    name: str = ""
    dice: int = 0
    pip: int = 0
    secret: bool = False


class Pool(Model):
    stat: Stat
    base: int
    modifiers: list[Modifier] = []
    # Copied from the house rules, so that changing them does not affect a waiting roll.
    min_pool: int = 1
    natural_six: bool = True

    def plus(self, reason: Reason, name: str = "", *, dice: int = 0, pip: int = 0, secret: bool = False) -> Self:
        if not (dice or pip):
            return self
        return self._with([*self.modifiers, Modifier(reason=reason, name=name, dice=dice, pip=pip, secret=secret)])

    def ruled(self, ruling: Ruling) -> Self:
        return self.plus(Reason.RULING, ruling.reason, dice=ruling.dice, pip=ruling.pip)

    def without(self, reason: Reason) -> Self:
        return self._with(modifier for modifier in self.modifiers if modifier.reason is not reason)

    def without_secrets(self) -> Self:
        """The pool that a player expects before the dice are rolled."""
        return self._with(modifier for modifier in self.modifiers if not modifier.secret)

    def masked(self) -> Self:
        """The true pool, with its secret modifiers merged into one unnamed modifier."""
        secrets = [modifier for modifier in self.modifiers if modifier.secret]
        return self.without_secrets().plus(
            Reason.HIDDEN, dice=sum(secret.dice for secret in secrets), pip=sum(secret.pip for secret in secrets)
        )

    def _with(self, modifiers: Iterable[Modifier]) -> Self:
        return self.model_copy(update={"modifiers": list(modifiers)})

    @property
    def size(self) -> int:
        dice = self.base + sum(modifier.dice for modifier in self.modifiers)
        return min(max(dice, min(self.min_pool, self.base)), MAX_POOL)

    @property
    def pip(self) -> int:
        return sum(modifier.pip for modifier in self.modifiers)

    @property
    def lowest_success(self) -> int:
        """The lowest face that succeeds; 7 if none does."""
        return min(max(SUCCESS - self.pip, 1), 6 if self.natural_six else 7)

    def successes(self, faces: Iterable[int]) -> int:
        return sum(face >= self.lowest_success for face in faces)

    @property
    def die_chance(self) -> Fraction:
        return Fraction(FACES.stop - self.lowest_success, len(FACES))

    def chance_of(self, successes: int) -> Fraction:
        """The chance of that many successes or more."""
        return odds.at_least(self.size, self.die_chance, successes)

    def chance_against(self, rival: "Pool", lead: int = 0) -> Fraction:
        """S4: the chance to win a duel as the one who acts, starting `lead` successes ahead."""
        return odds.beats(self.size, self.die_chance, odds.exactly(rival.size, rival.die_chance), lead)
