"""Barter: things for things, with no roll. A price is still a Wealth roll (F6)."""

from typing import Literal

from rules.common.barter import BarterCommand, BaseAnswer, BaseOffer
from rules.core.barters import Goods
from rules.fate.characters import items
from rules.fate.characters.character import Hero, require_standing
from rules.fate.play import Play


class Dealing(BarterCommand):
    def require_able(self, play: Play, one: Hero, other: Hero) -> None:
        require_standing(one)
        require_standing(other, "to")

    def pass_item(self, play: Play, giver: Hero, goods: Goods, taker: Hero) -> None:
        items.receive(play, taker, items.take(giver, goods.item, goods.quantity))


class OfferBarter(Dealing, BaseOffer):
    """Offers things for things. It replaces the character's earlier offer to the same one."""

    type: Literal["offer_barter"] = "offer_barter"


class AnswerBarter(Dealing, BaseAnswer):
    """Accepts or declines an offer. Its own side can decline too, which withdraws it."""

    type: Literal["answer_barter"] = "answer_barter"
