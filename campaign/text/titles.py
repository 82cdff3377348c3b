"""Finding what a `[[Title]]` means. In a Russian sentence it stands in any case, so word forms count."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Generic, TypeVar

from campaign.text.folding import every_word, stems_of

T = TypeVar("T")


def forms_of(word: str) -> frozenset[str]:
    return stems_of(word) | {word}


class Titles(Generic[T]):
    """Things by their titles. The title itself is preferred to another form of it, and then the thing given first."""

    def __init__(self, titled: Iterable[tuple[str, T]]) -> None:
        self._by_first_word: dict[str, list[tuple[int, list[str], T]]] = defaultdict(list)
        for rank, (title, thing) in enumerate(titled):
            if words := every_word(title):
                for form in forms_of(words[0]):
                    self._by_first_word[form].append((rank, words, thing))

    def find(self, title: str) -> T | None:
        if not (wanted := every_word(title)):
            return None
        found = {
            (words != wanted, rank): thing
            for form in forms_of(wanted[0])
            for rank, words, thing in self._by_first_word.get(form, ())
            if len(words) == len(wanted) and all(forms_of(a) & forms_of(b) for a, b in zip(words, wanted, strict=True))
        }
        return found[min(found)] if found else None
