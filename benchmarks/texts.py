"""Texts that are costly to format or to fold, each at any length."""

from collections.abc import Callable

PROSE = (
    "The rain has not let up since dawn, and *something* has been at the packs. Wick counts the tins twice, "
    "and says nothing. Beyond the gully the pylons hum, though no current has run there for forty years. "
    "Who kept the last watch? Nobody owns to it, and the fire is nearly out.\n\n"
)
SPARSE_TABLE = "|a" * 100 + "|\n" + "|-" * 100 + "|\n" + "a\n" * 600 + "\n"


def run_of(piece: str, start: str = "") -> Callable[[int], str]:
    return lambda length: (start + piece * length)[:length]


def among_prose(piece: str, share: int, start: str = "") -> Callable[[int], str]:
    """A part of the text, which may be little enough for it to be formatted."""
    return lambda length: (run_of(piece, start)(length // share) + "\n\n" + run_of(PROSE)(length))[:length]


prose = run_of(PROSE)

PIECES = {
    "a table": ("| 12 | abc |\n", "| a | b |\n|---|---|\n"),
    "sparse tables": (SPARSE_TABLE, ""),
    "combining marks": ("\u0301\u0316", "a"),
    "marks that are letters": ("\uff9e\u0301\u0334", "a"),
    "ligatures": ("\ufdfa", ""),
    "squared words": ("\u3316", ""),
    "syllables": ("\ud7a3\ufb01", ""),
    "nested quotes": (">" * 19 + "a\n", ""),
    "lazy quotes": ("a\n", ">" * 19),
    "nested lists": ("- " * 9 + "a\n", ""),
    "a list": ("1. a\n", ""),
    "lines": ("a\n", ""),
    "paragraphs": ("a\n\n", ""),
    "brackets": ("[", ""),
    "nested brackets": ("[" * 19 + "a" + "]" * 19, ""),
    "unclosed links": ("[a](" + "b" * 200, ""),
    "links": ("[a](b) ", ""),
    "emphasis": ("*a* ", ""),
    "unclosed emphasis": ("*a _b ", ""),
    "stars": ("*", "a"),
    "backticks": ("`a` ``", ""),
    "entities": ("&amp;", ""),
    "angles": ("<", ""),
    "addresses": ("http://a.b ", ""),
    "a long address": ("я", "http://a.b/"),
    "a long host": ("a.", "http://"),
    "schemes": ("http://", ""),
    "mail addresses": ("mailto:a@b.c ", ""),
    "forum tags": ("[b]a[/b]", ""),
    "overlapping tags": ("[b]*a [i]b[/b] [/i]", ""),
    "tags over paragraphs": ("a\n\n", "[b][i][u][s]||"),
    "forum links": ("[url=http://a.b]", ""),
    "spoilers": ("||a", ""),
    "starred lists": ("* " * 9 + "a\n", ""),
    "at signs": ("a@", ""),
    "dots before an at sign": ("a.", "@ "),
}
COSTLY = {name: run_of(*piece) for name, piece in PIECES.items()} | {
    f"{name}, 1/{share} of it": among_prose(piece, share, start)
    for name, (piece, start) in PIECES.items()
    for share in (3, 8, 20)
}
