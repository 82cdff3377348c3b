"""Joining two people's edits of one text."""

from difflib import SequenceMatcher

MOST_LINES = 2000  # comparing more can take seconds

Edit = tuple[int, int, tuple[str, ...]]  # the range of lines that it replaces, and the new lines


def edits(old: list[str], new: list[str]) -> list[Edit]:
    steps = SequenceMatcher(a=old, b=new).get_opcodes()
    return [(start, end, tuple(new[first:last])) for kind, start, end, first, last in steps if kind != "equal"]


def merged(base: str, theirs: str, ours: str) -> str | None:
    """Both edits of `base`, or None if they change the same paragraph. What both add in one place is kept."""
    if base in (theirs, ours) or theirs == ours:
        return theirs if base == ours else ours
    old, *news = (text.split("\n") for text in (base, theirs, ours))
    if max(map(len, (old, *news))) > MOST_LINES:
        return None
    lines: list[str] = []
    done = 0
    both = dict.fromkeys(edit for version in news for edit in edits(old, version))
    for start, end, new in sorted(both, key=lambda edit: edit[:2]):
        if start < done:
            return None
        lines += [*old[done:start], *new]
        done = end
    return "\n".join(lines + old[done:])
