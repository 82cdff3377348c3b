"""A round's damage (S39, S46). It depends only on the plan and the dice, not on the order of the fighters."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.svalker.fight.line import Blow, Stride
from rules.svalker.items.item import Reach


class Hit(NamedTuple):
    blow: Blow
    attack: int
    defence: int

    @property
    def damage(self) -> int:
        return max(self.attack - self.defence, 0) * self.blow.damage


class Breakthroughs(NamedTuple):
    stops: dict[str, int]  # where each runner (a fighter breaking through enemies) is stopped by a hit
    void: set[str]  # the fighters whose attack is cancelled


def interrupted_runners(hits: Sequence[Hit], runners: set[str]) -> set[str]:
    """The runners whose attack is cancelled because they are hurt.

    A cancelled attack hurts nobody, so this starts from the blows that are certain to land, and repeats.
    Runners who are hurt only by one another are not cancelled: their blows all land.
    """
    failed: set[str] = set()
    while True:
        standing = [hit.blow for hit in hits if hit.damage and hit.blow.attacker not in failed]
        in_doubt = runners & {blow.target for blow in standing}
        hurt = runners & {blow.target for blow in standing if blow.attacker not in in_doubt}
        if hurt <= failed:
            return failed
        failed |= hurt


def resolve_breakthroughs(hits: Sequence[Hit], strides: Mapping[str, Stride]) -> Breakthroughs:
    runners = {key: stride for key, stride in strides.items() if stride.blockers}
    failed = interrupted_runners(hits, set(runners))
    stops, void = {}, set(failed)
    for key, stride in runners.items():
        aimed = [hit for hit in hits if hit.blow.target == key and hit.blow.attacker not in failed]
        hurt_at = [hit.blow.at if hit.blow.reach is Reach.MELEE else stride.blockers[0] for hit in aimed if hit.damage]
        if hurt_at:
            stops[key] = min(hurt_at, key=stride.progress)
            melee = [hit.blow for hit in aimed if hit.blow.reach is Reach.MELEE]
            void |= {blow.attacker for blow in melee if stride.progress(blow.at) > stride.progress(stops[key])}
    return Breakthroughs(stops, void)
