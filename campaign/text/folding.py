"""Normalising text for search."""

import re
import unicodedata

# Not normalised: long runs of possible combining marks, which take quadratic time, and the characters that NFKC expands
# into a whole word or phrase.
NOT_NORMALISED = re.compile(r"((?:[^\w\s]|[\uff9e\uff9f]){16,}|[\u3300-\u3357\ufdfa\ufdfb]+)")


def searchable(text: str) -> str:
    """Folds the text in Python: SQLite ignores case for ASCII only, and no database treats ё as е."""
    pieces = NOT_NORMALISED.split(text)
    pieces[::2] = [unicodedata.normalize("NFKC", piece) for piece in pieces[::2]]
    folded = "".join(pieces).casefold()
    return " ".join(folded.replace("ё", "е").replace("ë", "e").replace("−", "-").split())
