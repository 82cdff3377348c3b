"""Barter, in any game: one side offers, and the other accepts or declines."""

from abc import abstractmethod
from collections import Counter
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.common.players import is_responsible_for
from rules.core.barters import Barter, Goods, Thing
from rules.core.character import Character
from rules.core.events import Audience
from rules.core.limits import LARGEST_STACK, MOST_ITEMS
from rules.core.play import AnyPlay, GameCommand, GmCommand
from rules.core.refusals import Forbidden, Invalid, Missing, Refusal
from rules.core.schema import Id, Json, Model
from rules.core.seats import Seat
from rules.core.state import State


class Lot(Model):
    item: Id
    quantity: Annotated[int, Field(ge=1, le=LARGEST_STACK)] | None = Field(default=None, description="All by default.")


Lots = Annotated[list[Lot], Field(max_length=MOST_ITEMS)]


def pack_of(character: Any) -> dict[str, Thing]:
    return {item.id: item for item in character.items}


def goods_of(things: dict[str, Thing], lots: list[Lot], field: str) -> list[Goods]:
    amounts: Counter[str] = Counter()
    for lot in lots:
        if (thing := things.get(lot.item)) is None:
            raise Missing("item", field=field)
        amounts[lot.item] += lot.quantity or thing.quantity
        if amounts[lot.item] > thing.quantity:
            raise Refusal("not_enough", case="goods", field=field, item=thing.known_name, has=thing.quantity)
    return [Goods(item=key, name=things[key].known_name, quantity=amount) for key, amount in amounts.items()]


def has_all(character: Character, goods: list[Goods]) -> bool:
    pack = pack_of(character)
    return all(each.item in pack and pack[each.item].quantity >= each.quantity for each in goods)


def still_holds(game: State, barter: Barter) -> bool:
    one, other = game.characters.peek(barter.character), game.characters.peek(barter.to)
    if not (one and other and one.room == barter.room and one.is_near(other)) or one.dead or other.dead:
        return False
    is_face_to_face = (one.npc and other.npc) or (one.in_sight and other.in_sight)
    return is_face_to_face and has_all(one, barter.gives) and has_all(other, barter.wants)


def audience_of(one: Character, other: Character) -> Audience:
    return Audience.GM if one.npc and other.npc else Audience.EVERYONE


def terms_of(barter: Barter) -> Json:
    return barter.model_dump(include={side: {"__all__": {"name", "quantity"}} for side in ("gives", "wants")})


def drop_lapsed(play: AnyPlay) -> None:
    """Call it after each command: an offer ends when its sides part, or its goods are gone."""
    game = play.game
    for barter in game.barters:
        if not still_holds(game, barter):
            game.barters.remove(barter)
            one, other = (game.characters.peek(key) or game.archive.peek(key) for key in (barter.character, barter.to))
            if one and other:
                play.tell_in(barter.room, audience_of(one, other), "barter_lapses", one=one.name, other=other.name)
                play.mark_last_in_passing()


def barters_seen_by(game: State, viewer: Seat) -> list[Barter]:
    if not (barters := sorted(game.barters, key=lambda barter: barter.id)):
        return []
    seen = {each.id: each for each in game.seen_by(viewer)}
    return [
        barter
        for barter in barters
        if {barter.character, barter.to} <= seen.keys()
        and (viewer.is_gm or audience_of(seen[barter.character], seen[barter.to]) is Audience.EVERYONE)
    ]


def owes_an_answer(game: State, viewer: Seat) -> bool:
    return any(is_responsible_for(game, viewer, game.characters[each.to]) for each in barters_seen_by(game, viewer))


class BarterCommand(GameCommand):
    """Each game subclasses the two below, with these methods and a `type`."""

    @abstractmethod
    def require_able(self, play: Any, one: Any, other: Any) -> None:
        """Refuses, unless `one` can deal with `other` now."""

    @abstractmethod
    def pass_item(self, play: Any, giver: Any, goods: Goods, taker: Any) -> None: ...

    def require_ready(self, play: AnyPlay, one: Character, other: Character) -> None:
        if fighter := next((each for each in (one, other) if each.fighting), None):
            raise Refusal("no_barter", case="fight", name=fighter.name)
        self.require_able(play, one, other)


class BaseOffer(BarterCommand):
    character: Id
    to: Id
    gives: Lots = []
    wants: Lots = Field(default=[], description="Of a GM character, a player can want only the wares that it shows.")

    def apply(self, play: AnyPlay) -> None:
        one = play.character(self.character)
        if (other := play.counterpart(one, self.to, "to")) is one:
            raise Refusal("same_character", field="to")
        if not (self.gives or self.wants):
            raise Invalid("no_barter", case="empty", field="gives")
        self.require_ready(play, one, other)
        theirs = pack_of(other)
        if other.npc and not play.actor.is_gm:
            theirs = {key: thing for key, thing in theirs.items() if key in other.wares}
        goods = {"gives": goods_of(pack_of(one), self.gives, "gives"), "wants": goods_of(theirs, self.wants, "wants")}
        barter = Barter(id=play.dice.new_id(), character=one.id, to=other.id, room=one.room, **goods)
        if not still_holds(play.game, barter):
            raise Refusal("no_barter", case="unseen", field="to")
        for old in play.game.barters:
            if (old.character, old.to) == (one.id, other.id):
                play.game.barters.remove(old)
        play.created = play.game.barters.put(barter).id
        play.tell(audience_of(one, other), "offer_barter", one, other, to=other.name, **terms_of(barter))


class BaseAnswer(BarterCommand):
    barter: Id
    accept: bool

    def apply(self, play: AnyPlay) -> None:
        if not any(each.id == self.barter for each in barters_seen_by(play.game, play.actor)):
            raise Missing("barter", field="barter")
        barter = play.game.barters[self.barter]
        one, other = play.game.characters[barter.character], play.game.characters[barter.to]
        audience = audience_of(one, other)
        if play.runs(other) and self.accept:
            self.swap(play, barter, one, other)
            play.tell(audience, "barter", one, other, to=other.name, **terms_of(barter))
        elif play.runs(other):
            play.tell(audience, "decline_barter", other, one, to=one.name)
        elif play.runs(one) and not self.accept:
            play.tell(audience, "withdraw_barter", one, other, to=other.name)
        else:
            raise Forbidden("not_yours")
        play.game.barters.remove(barter)

    def swap(self, play: AnyPlay, barter: Barter, one: Character, other: Character) -> None:
        if not still_holds(play.game, barter):
            raise Missing("barter", field="barter")
        self.require_ready(play, other, one)
        for giver, taker, goods in (one, other, barter.gives), (other, one, barter.wants):
            for each in goods:
                self.pass_item(play, giver, each, taker)
            giver.wares = [key for key in giver.wares if key in pack_of(giver)]
        if max(len(pack_of(one)), len(pack_of(other))) > MOST_ITEMS:
            raise Refusal("too_many", case="items", most=MOST_ITEMS)


class ShowWares(GmCommand):
    """Sets which items of a GM character the players see, and can barter for."""

    type: Literal["show_wares"] = "show_wares"
    character: Id
    items: Annotated[list[Id], Field(max_length=MOST_ITEMS)]

    def apply(self, play: AnyPlay) -> None:
        if not (trader := play.character(self.character)).npc:
            raise Invalid("no_barter", case="party", field="character")
        goods = goods_of(pack_of(trader), [Lot(item=key) for key in dict.fromkeys(self.items)], "items")
        trader.wares = [each.item for each in goods]
        play.tell(trader.witnesses, "show_wares", trader, count=len(goods))
