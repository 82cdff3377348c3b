"""Who and what is around a character, as far as the viewer knows."""

from rules.core.seats import Seat
from rules.svalker.characters.character import Svalker
from rules.svalker.state import Game
from rules.svalker.terms import Status


class Surroundings:
    def __init__(self, game: Game, character: Svalker, viewer: Seat) -> None:
        self.game, self.character, self.who = game, character, character.id
        self.place = game.place_of(character)
        self.knows_the_place = self.place.is_known_in(character.room)
        self.others = [
            other
            for other in game.characters
            if other is not character and not other.dead
            if (other.room, other.square) == (character.room, character.square)
            if viewer.is_gm or not other.npc or (other.in_sight and self.knows_the_place)
        ]
        # All that a player knows of an enemy's health is whether it is down.
        readable = [character, *(other for other in self.others if viewer.is_gm or not other.npc)]
        self.hurt = [other for other in readable if other.healable]
        self.hurt += [other for other in self.others if other not in readable and other.status is Status.DYING]
        self.ill = [other for other in readable if other.disease]
