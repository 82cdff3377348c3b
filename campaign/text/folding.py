"""Text in the one form in which it is searched."""

import re
import unicodedata

# Left as they are: long runs of what may be combining marks, which normalising sorts in quadratic time,
# and the signs that it spells out as a word or a phrase.
UNWIELDY = re.compile(r"((?:[^\w\s]|[\uff9e\uff9f]){16,}|[\u3300-\u3357\ufdfa\ufdfb]+)")


def searchable(text: str) -> str:
    """SQLite ignores case for ASCII only, and no database knows that ё is е."""
    pieces = UNWIELDY.split(text)
    pieces[::2] = [unicodedata.normalize("NFKC", piece) for piece in pieces[::2]]
    folded = "".join(pieces).casefold()
    return " ".join(folded.replace("ё", "е").replace("ë", "e").replace("−", "-").split())
