"""What a search takes for the same word: any regular form of it, however it was typeset."""

import re
import unicodedata
from functools import lru_cache
from html import escape, unescape

from Stemmer import Stemmer

from campaign.text.markdown import HTML_TAG

# Not normalised: long runs of possible combining marks, which take quadratic time, and the characters that NFKC expands
# into a whole word or phrase.
NOT_NORMALISED = re.compile(r"((?:[^\w\s]|[\uff9e\uff9f]){16,}|[\u3300-\u3357\ufdfa\ufdfb]+)")
# Apostrophes, stress marks, soft hyphens and invisible characters can all stand inside a word.
INSIDE_A_WORD = "'’‘ʼʹ′`´\u0300\u0301\u00ad\u200b\u200c\u200d\u2060\ufeff"
PLAIN_LETTERS = {
    **{code: unicodedata.normalize("NFD", chr(code))[0] for code in range(0xC0, 0x250)},
    **dict(zip(map(ord, "ёѐѝ"), "ееи", strict=True)),
}
TYPED_WORD = re.compile(rf"(?:[^\W_]|[{INSIDE_A_WORD}])+")
# A word, or a sign that is no punctuation, such as % or an emoji.
WORD = re.compile(r"[^\W_]+|[^\w\s.,:;!?()\[\]\"«»„“”‹›*~|\-‐‒–—―−]")
WITHOUT_MARKS = dict.fromkeys(map(ord, INSIDE_A_WORD))
ENDING = re.compile("(?:[аеиоуыюя]|[аое]м|[еу]т|ах|ами|ов)$")
VERB_ENDING = re.compile(r"(?<=\w{3})[аеиуыя](?:ть|л[аио]?)(?:ся|сь)?$")  # крикнуть, крикнул
FLEETING_VOWEL = re.compile(r"(?<=\w)[ое](?=[бвдклнрстцш]ь?$)")  # верёвок, камень, сон


def every_word(text: str) -> list[str]:
    """Folded in Python: SQLite ignores case for ASCII only, and no database treats ё as е."""
    pieces = NOT_NORMALISED.split(text.translate(WITHOUT_MARKS))
    pieces[::2] = [unicodedata.normalize("NFKC", piece) for piece in pieces[::2]]
    return WORD.findall("".join(pieces).casefold().translate(PLAIN_LETTERS))


def words_of(text: str) -> list[str]:
    """Each once."""
    return list(dict.fromkeys(every_word(text)))


@lru_cache(maxsize=10_000)
def stems_of(word: str) -> frozenset[str]:
    """Two words are forms of one if they share a stem. Snowball gives one, and the rest are for what it misses."""
    if word.isascii():
        singulars = [word[:-3] + "f", word[:-3] + "fe"] if word.endswith("ves") else []  # wolves, knives
        return frozenset(Stemmer("english", 0).stemWords([word, *singulars]))
    # It takes кинжал and кровать for verbs, and cuts nothing from a word with one vowel, such as сном.
    stems = {
        Stemmer("russian", 0).stemWord(word),
        *(cut.sub("", word) for cut in (ENDING, VERB_ENDING, FLEETING_VOWEL)),
    }
    return frozenset(short for stem in stems if len(short := re.sub("[ьй]", "", stem)) > 1)


def searchable(text: str) -> str:
    """Each word and each stem once, with a space on both sides."""
    words = words_of(text)
    stems = (stem for word in words for stem in sorted(stems_of(word)))
    return f" {' '.join(dict.fromkeys([*words, *stems]))} "


def needles(word: str) -> list[str]:
    """A `searchable` text has a word of a query if it has any of these: it as part of a word, or a whole stem."""
    return [word, *(f" {stem} " for stem in sorted(stems_of(word) - {word}))]


def has_every_word(text: str, query: str) -> bool:
    found, words = searchable(text), words_of(query)
    return bool(words) and all(any(needle in found for needle in needles(word)) for word in words)


def marked(html: str, query: str) -> str:
    """Puts `<mark>` around each word that a word of the query finds."""
    wanted = [needle for word in words_of(query) for needle in needles(word)]

    def mark(piece: str) -> str:
        found = searchable(piece)
        return f"<mark>{escape(piece)}</mark>" if any(needle in found for needle in wanted) else escape(piece)

    def mark_all(text: str) -> str:
        pieces = re.split(f"({TYPED_WORD.pattern})", unescape(text))
        return "".join(mark(piece) if place % 2 else escape(piece) for place, piece in enumerate(pieces))

    pieces = HTML_TAG.split(html)
    pieces[::2] = map(mark_all, pieces[::2])
    return "".join(pieces)
