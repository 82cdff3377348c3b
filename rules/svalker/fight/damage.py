"""What a round's blows come to (S39, S46). It depends on the dice alone, and not on anybody's order in a list."""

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


class Reckoning(NamedTuple):
    stops: dict[str, int]  # where each runner who was hurt comes to a halt
    void: set[str]  # those whose attack counts for nothing


def thwarted(hits: Sequence[Hit], runners: set[str]) -> set[str]:
    """The runners whose attack fails because they are hurt.

    A runner's own failed attack hurts nobody, so this is worked out from the blows that are beyond doubt.
    Runners who would each hurt only one another are left over, and their blows land together.
    """
    failed: set[str] = set()
    while True:
        standing = [hit.blow for hit in hits if hit.damage and hit.blow.attacker not in failed]
        in_doubt = runners & {blow.target for blow in standing}
        hurt = runners & {blow.target for blow in standing if blow.attacker not in in_doubt}
        if hurt <= failed:
            return failed
        failed |= hurt


def reckon(hits: Sequence[Hit], strides: Mapping[str, Stride]) -> Reckoning:
    runners = {key: stride for key, stride in strides.items() if stride.blockers}
    failed = thwarted(hits, set(runners))
    stops, void = {}, set(failed)
    for key, stride in runners.items():
        aimed = [hit for hit in hits if hit.blow.target == key and hit.blow.attacker not in failed]
        hurt_at = [hit.blow.at if hit.blow.reach is Reach.MELEE else stride.blockers[0] for hit in aimed if hit.damage]
        if hurt_at:
            stops[key] = min(hurt_at, key=stride.progress)
            melee = [hit.blow for hit in aimed if hit.blow.reach is Reach.MELEE]
            void |= {blow.attacker for blow in melee if stride.progress(blow.at) > stride.progress(stops[key])}
    return Reckoning(stops, void)
