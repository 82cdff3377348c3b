"""Fate tokens outside rolls: stunts and details (F20), and compels (F21)."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from rules.core.character import require_alive
from rules.core.play import GameCommand, GmCommand
from rules.core.refusals import Missing, Refusal
from rules.core.schema import Id, NameOrBlank, Text, match_name
from rules.fate.characters import items
from rules.fate.characters.character import Hero, ItemFields, Paragraph
from rules.fate.play import Play
from rules.fate.state import Compel


def pay(hero: Hero) -> None:
    if not hero.tokens:
        raise Refusal("no_tokens", name=hero.name)
    hero.tokens -= 1


class UseStunt(GameCommand):
    """F20: pays a token for one of the sheet's stunts."""

    type: Literal["use_stunt"] = "use_stunt"
    character: Id
    stunt: Paragraph

    def apply(self, play: Play) -> None:
        hero = play.active_hero(self.character)
        if (stunt := match_name(self.stunt, hero.stunts)) is None:
            raise Missing("stunt", field="stunt")
        pay(hero)
        play.tell(hero.witnesses, "use_stunt", hero, text=stunt)


class DeclareDetail(GameCommand):
    """F20: pays a token for a handy detail."""

    type: Literal["declare_detail"] = "declare_detail"
    character: Id
    text: Annotated[Text, StringConstraints(min_length=1)]
    item: NameOrBlank = Field(default="", description="What the detail puts on the sheet, if anything.")

    def apply(self, play: Play) -> None:
        pay(hero := play.active_hero(self.character))
        play.tell(hero.witnesses, "declare_detail", hero, text=self.text)
        if self.item:
            items.require_room(hero)
            items.receive(play, hero, ItemFields(name=self.item))
            play.tell(hero.readers, "add_item", hero, item=self.item, quantity=1)


class OfferCompel(GmCommand):
    """F21: offers a token for letting an aspect make life harder."""

    type: Literal["compel"] = "compel"
    character: Id
    aspect: Paragraph
    text: Text = ""

    def apply(self, play: Play) -> None:
        require_alive(hero := play.character(self.character))
        aspect = match_name(self.aspect, hero.aspects) or self.aspect
        compel = Compel(id=play.dice.new_id(), character=hero.id, aspect=aspect, text=self.text)
        play.created = play.game.compels.put(compel).id
        play.tell(hero.readers, "compel", hero, aspect=aspect, text=self.text)


class AnswerCompel(GameCommand):
    """F21: takes the trouble and the token, or declines at no cost."""

    type: Literal["answer_compel"] = "answer_compel"
    character: Id
    accept: bool
    compel: Id | None = Field(default=None, description="Of several; the oldest by default.")

    def apply(self, play: Play) -> None:
        hero = play.character(self.character)
        offered = (each for each in play.game.compels if each.character == hero.id and self.compel in (None, each.id))
        if (compel := next(offered, None)) is None:
            raise Refusal("no_compel", name=hero.name)
        play.game.compels.remove(compel)
        hero.tokens += self.accept
        play.tell(hero.readers, "answer_compel", hero, aspect=compel.aspect, accepted=self.accept)
