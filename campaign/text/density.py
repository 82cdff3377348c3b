"""Bounds the work of parsing Markdown. Prose is cheap, but each markup character costs as much as a line of prose."""

import re
from collections.abc import Iterator, MutableMapping

from markdown_it.rules_block import StateBlock

# Costs are measured in parser tokens, or the equivalent work.
ANY_TEXT = 2500
CHARACTERS_A_TOKEN = 6
MARKS = {"`\\<>|]!#$%+-:=^{}": 1, "\n\r*_~&": 2, "[": 8, "@": 20}
ADDRESS = re.compile(r"(?:\]\(|//|mailto:|<\w{2,32}:)(?=\s*(\S*))", re.IGNORECASE)
AN_ADDRESS = 20


class TooDenseError(Exception):
    pass


def costs(text: str) -> Iterator[int]:
    for marks, cost in MARKS.items():
        yield cost * sum(map(text.count, marks))
    for address in ADDRESS.finditer(text):
        yield AN_ADDRESS + len(address[1].encode()) // 4


def allowance(text: str) -> int:
    """The budget left for block tokens after paying for the text's markup. Raises `TooDenseError` if there is none."""
    left = ANY_TEXT + len(text) // CHARACTERS_A_TOKEN
    for cost in costs(text):
        if (left := left - cost) < 0:
            raise TooDenseError
    return left


def spend(env: MutableMapping[str, int], tokens: int) -> None:
    env["allowance"] -= tokens
    if env["allowance"] < 0:
        raise TooDenseError


def count_blocks(state: StateBlock, _start: int, _end: int, _silent: bool) -> bool:
    """A parser rule that only enforces the budget. It catches the cells that pad a table's short rows."""
    state.env["allowance"] -= 1
    if len(state.tokens) > state.env["allowance"]:
        raise TooDenseError
    return False
