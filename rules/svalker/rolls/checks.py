"""Rolls that take no action: checks (S6), the spot check (S21) and exposure to a disease (S32)."""

from typing import Annotated, Literal

from pydantic import Field

from rules.common.rolling import BaseCheck
from rules.core.character import require_alive, require_in
from rules.core.commands import ForSeveral
from rules.core.play import GmCommand
from rules.core.refusals import Refusal
from rules.core.schema import Id
from rules.svalker.characters.character import Svalker
from rules.svalker.characters.disease import expose
from rules.svalker.play import Play
from rules.svalker.rolls import rolling
from rules.svalker.rolls.modifiers import base_pool
from rules.svalker.state import Roll
from rules.svalker.terms import MAX_POOL, Purpose, Score, Stat


def finish_the_night(play: Play, character: Svalker, *, secretly: bool = False) -> None:
    """Keeps the character's waiting night rolls, which must close before any roll of the new day.

    For a secret roll it refuses instead, as the players would see the night's roll being kept.
    """
    if secretly:
        rolling.require_no_night_rolls(play.game, character)
    elif waiting := rolling.night_rolls(play.game, character):
        rolling.keep_in_passing(play, character, waiting)


def ready_to_roll(play: Play, command: ForSeveral, *, secretly: bool = False) -> list[Svalker]:
    """Checks every character before any rolls, so that no refusal can come after dice are drawn."""
    play.game.fetch_places()
    characters = [play.character(key) for key in command.everyone]
    for character in characters:
        require_alive(character)
        finish_the_night(play, character, secretly=secretly)
    return characters


class Check(BaseCheck):
    """Tests a stat. Only the GM may make it `secret` (no player sees it) or keep its difficulty secret."""

    type: Literal["check"] = "check"
    stat: Stat
    difficulty: Annotated[int, Field(ge=0, le=MAX_POOL)] | None = None

    def apply(self, play: Play) -> None:
        terms = self.terms(play)
        for character in ready_to_roll(play, self, secretly=self.secret):
            pool = base_pool(play.game, character, self.stat, Purpose.CHECK)
            rolling.throw(play, rolling.new_roll(play, character, Purpose.CHECK, pool, **terms))


rolling.lands(Purpose.CHECK, foreseeable=True)(rolling.report)


class Spot(GmCommand):
    """`character` looks for the hidden `target`, and finds it by matching the successes that it hid with."""

    type: Literal["spot"] = "spot"
    character: Id
    target: Id

    def apply(self, play: Play) -> None:
        watcher, hider = play.character(self.character), play.character(self.target, "target")
        require_alive(watcher)
        if watcher is hider:
            raise Refusal("same_character", field="target")
        require_in(watcher.room, hider, "target")
        if not hider.hidden:
            raise Refusal("not_hidden", field="target", name=hider.name)
        finish_the_night(play, watcher, secretly=not hider.in_sight)
        pool = base_pool(play.game, watcher, Stat.INSTINCT, Purpose.SPOT)
        terms = {"target": hider.id, "difficulty": hider.hiding, "secret_difficulty": hider.npc}
        rolling.throw(play, rolling.new_roll(play, watcher, Purpose.SPOT, pool, **terms))


@rolling.lands(Purpose.SPOT)
def uncover(play: Play, roll: Roll) -> None:
    watcher, hider = play.game.characters[roll.character], play.game.characters[roll.target or ""]
    rolling.report(play, roll, found=roll.passed)
    if roll.passed and hider.hidden:
        hider.hiding = 0
        hider.met |= hider.npc and not watcher.npc
        play.tell(hider.witnesses, "spotted", hider)


class Expose(ForSeveral, GmCommand):
    """Calls for an infection test against an illness of this strength."""

    type: Literal["expose"] = "expose"
    strength: Score

    def apply(self, play: Play) -> None:
        for character in ready_to_roll(play, self):
            expose(play, character, self.strength)
