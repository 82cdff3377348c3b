"""A command of Fate being resolved."""

from typing import Any

from rules.events import Audience
from rules.fate.character import Hero, require_standing
from rules.fate.ladder import FACES
from rules.fate.state import Game, Roll
from rules.play import BasePlay
from rules.refusals import Refusal
from rules.schema import Json


class Play(BasePlay[Game, Hero, Roll]):
    faces = FACES

    def doer(self, key: str) -> Hero:
        """A character that the sender may act for, and that can act."""
        require_standing(hero := self.character(key))
        return hero

    def another(self, hero: Hero, key: str, field: str) -> Hero:
        if (other := self.counterpart(hero, key, field)) is hero:
            raise Refusal("same_character", field=field)
        return other

    def tell_in_part(self, code: str, hero: Hero, of_its_sheet: Json, **known: Any) -> None:
        """Everybody sees it happen, but only those who may read the sheet get `of_its_sheet` on top of `known`."""
        if hero.readers is Audience.EVERYONE:
            self.tell(Audience.EVERYONE, code, hero, **known | of_its_sheet)
        else:
            self.tell(Audience.EVERYONE, code, hero, gm=of_its_sheet, **known)
