"""Telling apart the characters that have one name."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, count


def told_apart(characters: Sequence[tuple[str, str | None]]) -> list[str]:
    """From names and players. A namesake gets its player's name if that settles it, and else a number."""
    names, pairs = Counter(name for name, _player in characters), Counter(characters)
    taken, result = set(names), []
    for name, player in characters:
        if names[name] > 1:
            marks = [player] if player and pairs[name, player] == 1 else []
            marked = (f"{name} ({mark})" for mark in chain(marks, count(1)))
            taken.add(unique := next(each for each in marked if each not in taken))
            result.append(unique)
        else:
            result.append(name)
    return result
