"""Barter between two who stand on one square. Like handing over, it takes no action (S13)."""

from typing import Literal

from rules.common.barter import BarterCommand, BaseAnswer, BaseOffer
from rules.core.barters import Goods
from rules.core.refusals import Refusal
from rules.svalker.characters.character import Svalker
from rules.svalker.items import pack
from rules.svalker.map import ground
from rules.svalker.play import Play, require_standing
from rules.svalker.rolls import rolling


class Dealing(BarterCommand):
    def require_able(self, play: Play, one: Svalker, other: Svalker) -> None:
        for character in one, other:
            require_standing(character)
        ground.require_together(play, one, other, "to")

    def pass_item(self, play: Play, giver: Svalker, goods: Goods, taker: Svalker) -> None:
        # The rest of a night depends on the pack, and one player must not close another's roll.
        if sleeper := next((each for each in (giver, taker) if rolling.night_rolls(play.game, each)), None):
            raise Refusal("no_barter", case="night", name=sleeper.name)
        pack.move(play, giver, pack.find(giver, goods.item), taker, goods.quantity)


class OfferBarter(Dealing, BaseOffer):
    """Offers things for things. It replaces the character's earlier offer to the same one."""

    type: Literal["offer_barter"] = "offer_barter"


class AnswerBarter(Dealing, BaseAnswer):
    """Accepts or declines an offer. Its own side can decline too, which withdraws it."""

    type: Literal["answer_barter"] = "answer_barter"
