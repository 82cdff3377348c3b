"""Which moves a story shows, and which it folds into a line."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.text import Truncator, get_text_list
from django.utils.translation import gettext as _

from campaign.log.events import EventView
from campaign.wording.events import EventWording
from sheets.moves import Move, moves

MOST_SUMMED = 4  # characters in a folded line, and deeds of each
LONGEST_DEED = 60
LONGEST_WHOLE = 4  # a move with more events folds those that are about others


def is_round(move: Move, wording: EventWording) -> bool:
    """Whether it tells how a round went. One that has only thrown its dice does not yet."""
    begins = any(event.code in wording.rounds for event in move.events)
    return begins and any(event.character and not (event.roll or event.post) for event in move.events)


@dataclass(frozen=True)
class Interest:
    """What one reader's story never folds."""

    wording: EventWording
    characters: Collection[str]
    marked: str  # the event that a link led to

    def has(self, event: EventView) -> bool:
        is_told = bool(event.post) or event.code in self.wording.landmarks or event.id == self.marked
        return is_told or event.concerns(self.characters)

    def folded_in(self, move: Move) -> list[EventView]:
        """The part of an open move that is folded, such as the others' night."""
        others = [event for event in move.events if not self.has(event)]
        return others if len(move.events) > LONGEST_WHOLE and 1 < len(others) < len(move.events) else []


class Passage(NamedTuple):
    """One move, or a run of bare ones."""

    moves: list[Move]
    is_folded: bool

    @property
    def first(self) -> EventView:
        return self.moves[0].first

    @property
    def last(self) -> EventView:
        return self.moves[-1].events[-1]

    @property
    def events(self) -> list[EventView]:
        return [event for move in self.moves for event in move.events]


def passages(events: list[EventView], interest: Interest, new: EventView | None) -> list[Passage]:
    """A run ends with its turn, and before `new`, the first event that its reader has not read."""
    found: list[Passage] = []
    for move in (every := moves(events)):
        is_own_last = move is every[-1] and move.first.mine
        is_bare = not (is_own_last or is_round(move, interest.wording) or any(map(interest.has, move.events)))
        goes_on = found and found[-1].is_folded and found[-1].first.entry_turn == move.first.entry_turn
        if is_bare and goes_on and not (new and found[-1].last.place < new.place <= move.events[-1].place):
            found[-1].moves.append(move)
        else:
            found.append(Passage([move], is_bare))
    return found


def deed_of(event: EventView) -> tuple[str, str]:
    """A line's subject and the rest of it, where it begins with a character's name, as most do in both languages."""
    name, text = event.params.get("name", ""), event.line.text
    if not (name and text.startswith((f"{name} ", f"{name}: "))):
        return "", text
    return name, event.line.brief or text.removeprefix(name).lstrip(": ")


def in_one_line(events: Iterable[EventView]) -> str:
    """Such as "Zip hunts, eats and sleeps"."""
    deeds: dict[str, dict[str, None]] = {}
    for event in events:
        name, deed = ("", _("A move is taken back")) if event.undone or event.code == "undo" else deed_of(event)
        deeds.setdefault(name, {})[Truncator(deed).chars(LONGEST_DEED)] = None
    sentences: list[str] = []
    for name, own in deeds.items():
        if not name:
            sentences += own
        elif len(own) > MOST_SUMMED:
            sentences.append(f"{name} {', '.join(list(own)[:MOST_SUMMED])}…")
        else:
            sentences.append(name + " " + str(get_text_list(list(own), _("and"))))
    return " · ".join(sentences[:MOST_SUMMED]) + " · …" * (len(sentences) > MOST_SUMMED)


def by_fighter(events: Iterable[EventView]) -> list[tuple[str, list[tuple[str, EventView]]]]:
    """A round without its dice: each fighter's name and deeds. What is about nobody stands alone, with no name."""
    lines: dict[str, tuple[str, list[tuple[str, EventView]]]] = {}
    for event in events:
        if not (event.roll or event.post):
            name, deed = deed_of(event) if event.character else ("", event.line.text)
            lines.setdefault(event.character or event.id, (name, []))[1].append((deed, event))
    return list(lines.values())
