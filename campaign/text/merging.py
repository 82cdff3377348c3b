"""Joining two people's edits of one text."""

from difflib import SequenceMatcher
from itertools import takewhile

MOST_COMPARED = 200  # lines; comparing thousands can take seconds

Edit = tuple[int, int, tuple[str, ...]]  # the range of lines that it replaces, and the new lines


def alike_at_start(one: list[str], other: list[str]) -> int:
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False)))


def edits(old: list[str], new: list[str]) -> list[Edit]:
    head = alike_at_start(old, new)
    tail = alike_at_start(old[head:][::-1], new[head:][::-1])
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if max(len(old), len(new)) > MOST_COMPARED:
        return [(head, head + len(old), tuple(new))]
    steps = (step for step in SequenceMatcher(a=old, b=new).get_opcodes() if step[0] != "equal")
    return [(head + start, head + end, tuple(new[first:last])) for _kind, start, end, first, last in steps]


def merged(base: str, theirs: str, ours: str) -> str | None:
    """Both edits of `base`, or None if they change the same paragraph. What both add in one place is kept."""
    if base in (theirs, ours) or theirs == ours:
        return theirs if base == ours else ours
    old, *news = (text.split("\n") for text in (base, theirs, ours))
    lines: list[str] = []
    done = 0
    both = dict.fromkeys(edit for version in news for edit in edits(old, version))
    for start, end, new in sorted(both, key=lambda edit: edit[:2]):
        if start < done:
            return None
        lines += [*old[done:start], *new]
        done = end
    return "\n".join(lines + old[done:])
