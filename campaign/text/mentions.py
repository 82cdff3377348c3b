"""Finding `@name` in a text."""

import re
from collections.abc import Collection


def plain(text: str) -> str:
    return " ".join(text.casefold().replace("ё", "е").replace("’", "'").split())


def mentioned(text: str, names: Collection[str]) -> set[str]:
    """The names that stand whole after an `@`. Of `Anna` and `Anna Maria`, it is the longer."""
    if not names:
        return set()
    longest_first = sorted(set(map(plain, names)), key=len, reverse=True)
    found = set(re.findall(rf"(?<![\w/])@({'|'.join(map(re.escape, longest_first))})(?![-.@+]?[^\W_])", plain(text)))
    return {name for name in names if plain(name) in found}
