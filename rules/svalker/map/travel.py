"""Travelling over open squares, and scouting unknown ones (S22, S23)."""

from collections.abc import Iterator
from typing import Literal, Self

from rules.core.refusals import Refusal
from rules.svalker.characters.character import Svalker
from rules.svalker.characters.fatigue import collapse
from rules.svalker.day.action import Action, exert
from rules.svalker.day.surroundings import Surroundings
from rules.svalker.map import grid, ground
from rules.svalker.play import Play
from rules.svalker.state import Game


def distances(
    game: Game, room: str, start: grid.Point, limit: int | None, until: grid.Point | None = None
) -> dict[grid.Point, int]:
    """The steps to each square within `limit` steps, or no farther than `until`, moving only through open squares."""
    game.squares.prefetch(None if limit is None else map(grid.key, grid.within(start, limit)))
    return grid.distances(
        start, lambda point: bool((square := game.square(point)) and square.is_known_in(room)), limit, until
    )


def require_can_travel(game: Game, character: Svalker) -> grid.Point:
    if character.square is None:
        raise Refusal("not_here", case="no_square", name=character.name)
    if (load := character.load(game.house_rules.load)) > character.capacity:
        raise Refusal("overloaded", name=character.name, load=load, capacity=character.capacity)
    return character.square


class Journey(Action):
    @classmethod
    def candidates(cls, around: Surroundings) -> Iterator[Self]:
        return iter(())  # there would be one per square, so `offers.journeys` builds them in bulk


class Travel(Journey):
    """S22: goes up to Speed open squares, by the shortest way."""

    type: Literal["travel"] = "travel"
    square: grid.Point

    def perform(self, play: Play, character: Svalker) -> None:
        game, start = play.game, require_can_travel(play.game, character)
        goal = ground.on_the_map(game, self.square)
        if not goal.is_known_in(character.room):
            raise Refusal("not_open", field="square", square=goal.label)
        if goal.point == start:
            raise Refusal("already_there", field="square", name=character.name)
        if goal.point not in distances(game, character.room, start, character.speed):
            steps = distances(game, character.room, start, None).get(goal.point)
            case = "no_way" if steps is None else ""
            raise Refusal("too_far", case=case, field="square", square=goal.label, steps=steps, speed=character.speed)
        exert(play, character)
        play.tell(character.witnesses, "travel", character, square=goal.label, place=goal.name, terrain=goal.terrain)
        ground.arrive(play, character, goal)
        collapse(play, character)


class Scout(Journey):
    """S23: steps onto an unknown square next door, and opens it and those beside it. That ends the day."""

    actions = 2

    type: Literal["scout"] = "scout"
    square: grid.Point

    def perform(self, play: Play, character: Svalker) -> None:
        game, start = play.game, require_can_travel(play.game, character)
        goal = ground.on_the_map(game, self.square)
        if goal.is_known_in(character.room):
            raise Refusal("not_unknown", field="square", square=goal.label)
        if goal.point not in grid.sides(start):
            raise Refusal("too_far", case="scout", field="square", square=goal.label)
        exert(play, character, actions=character.actions_left, fatigue=self.actions)
        # The map shows what the party knows (S28), so an enemy's scouting reveals nothing.
        play.tell(character.readers, "scout", character, square=goal.label, place=goal.name, terrain=goal.terrain)
        if not character.npc:
            ground.reveal(play, [goal, *filter(None, map(game.square, grid.sides(goal.point)))], character.room)
        ground.arrive(play, character, goal)
        collapse(play, character)
