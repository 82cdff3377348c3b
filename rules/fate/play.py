"""A command of Fate being resolved."""

from rules.core.events import Audience
from rules.core.play import BasePlay
from rules.core.refusals import Refusal
from rules.fate.characters.character import Hero, require_standing
from rules.fate.rolls.ladder import FACES
from rules.fate.state import Game, Roll


class Play(BasePlay[Game, Hero, Roll]):
    faces = FACES
    story: str | None = None  # the id that the event of the command's `story` will have

    def active_hero(self, key: str) -> Hero:
        """A character that the sender may act for, and that can act."""
        require_standing(hero := self.character(key))
        return hero

    def another(self, hero: Hero, key: str, field: str) -> Hero:
        if (other := self.counterpart(hero, key, field)) is hero:
            raise Refusal("same_character", field=field)
        return other

    def change_rooms(self, character: Hero, old: str) -> None:
        """An advantage belongs to its room, so it stays there for the GM to hand out. One that was unseen just ends."""
        for advantage in self.game.held_by(character):
            if character.in_sight:
                advantage.holder = None
                self.tell_in(old, Audience.EVERYONE, "advantage_loose", advantage=advantage.name)
                self.mark_last_in_passing()
            else:
                self.game.advantages.remove(advantage)
