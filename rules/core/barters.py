"""An offer of things for things, as it is saved. `rules/common/barter.py` has its rules."""

from typing import Protocol

from rules.core.schema import Model, Stored


class Thing(Protocol):
    """An item of any game."""

    id: str
    quantity: int

    @property
    def known_name(self) -> str: ...


class Goods(Model):
    item: str
    name: str
    quantity: int


class Barter(Stored):
    """`character` offers what it `gives` for what it `wants` of `to`, who has yet to answer."""

    character: str
    to: str
    room: str
    gives: list[Goods]
    wants: list[Goods]
