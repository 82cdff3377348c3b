"""Most links of a conflict are alike. Pages say that once, and list only the others."""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from rules.fate.conflict.zones import Link, Way
from rules.fate.view import ConflictView


class Passage(NamedTuple):
    move: Way | None
    shoot: bool


PLAIN = {"walk": Passage(Way(), False), "open": Passage(Way(), True), "closed": Passage(None, False)}
PLAIN_NAMES = {
    "walk": _("One can walk, and not shoot"),
    "open": _("One can walk and shoot"),
    "closed": _("No way, and no shot"),
}


def passages(conflict: ConflictView) -> dict[tuple[str, str], Passage]:
    """From each zone to each other one."""
    found = dict.fromkeys(((start, to) for start, to in permutations(conflict.zones, 2)), PLAIN["closed"])
    for link in conflict.links:
        found[link.start, link.to] = Passage(link.move and (link.move if link.move.skill else Way()), link.shoot)
    return found


def plain_of(conflict: ConflictView) -> str:
    """The commonest kind of `PLAIN` link."""
    every = list(passages(conflict).values())
    return max(PLAIN, key=lambda kind: every.count(PLAIN[kind]))


def exceptions(conflict: ConflictView) -> Iterator[Link]:
    plain = PLAIN[plain_of(conflict)]
    for (start, to), passage in passages(conflict).items():
        if passage != plain:
            yield Link.model_validate({"from": start, "to": to, **passage._asdict()})


def plain_links(conflict: ConflictView) -> str:
    """What holds between any two zones for which nothing else is said. Empty if there are no such two."""
    kind = plain_of(conflict)
    return str(PLAIN_NAMES[kind]) if PLAIN[kind] in passages(conflict).values() else ""
