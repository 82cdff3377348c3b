"""Disambiguating characters, or things in a list, that have the same name."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, count

from rules.core.schema import squeeze


def told_apart(named: Sequence[tuple[str, str | None]]) -> list[str]:
    """Takes (name, player) pairs. A duplicate name gets its player's name added if that is unique, else a number."""
    names = Counter(squeeze(name) for name, _player in named)
    pairs = Counter((squeeze(name), player) for name, player in named)
    taken, result = set(names), []
    for name, player in named:
        if names[squeeze(name)] > 1:
            marks = [player] if player and pairs[squeeze(name), player] == 1 else []
            marked = (f"{name} ({mark})" for mark in chain(marks, count(1)))
            result.append(next(each for each in marked if squeeze(each) not in taken))
            taken.add(squeeze(result[-1]))
        else:
            result.append(name)
    return result
