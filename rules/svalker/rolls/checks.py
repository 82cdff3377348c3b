"""Rolls that take no action: checks (S6), the spot check (S21) and exposure to a disease (S32)."""

from typing import Literal

from rules.common.checks import AboutAskedCheck, BaseCheck, ask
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
from rules.svalker.rolls.pool import Pool
from rules.svalker.rolls.terms import AskedCheck, CheckFields, Ruling
from rules.svalker.state import Game, Roll
from rules.svalker.terms import Purpose, Score, Stat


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


def check_pool(game: Game, character: Svalker, check: CheckFields) -> Pool:
    return base_pool(game, character, check.stat, Purpose.CHECK).ruled(check)


def roll_check(play: Play, character: Svalker, check: CheckFields, *, secret: bool = False) -> None:
    pool = check_pool(play.game, character, check)
    rolling.throw(play, rolling.new_roll(play, character, Purpose.CHECK, pool, secret=secret, **check.for_the_roll()))


class Check(CheckFields, BaseCheck):
    """Tests a stat. Only the GM may give it a modifier, make it `secret`, or keep its difficulty secret."""

    type: Literal["check"] = "check"

    def apply(self, play: Play) -> None:
        self.require_sound(play)
        for character in ready_to_roll(play, self, secretly=self.secret):
            roll_check(play, character, self, secret=self.secret)


class AskCheck(CheckFields, ForSeveral, GmCommand):
    """Asks for a check, which the character's player then rolls with `answer_check`."""

    type: Literal["ask_check"] = "ask_check"

    def apply(self, play: Play) -> None:
        self.require_sound(play)
        for character in map(play.character, self.everyone):
            ask(play, character, AskedCheck(id=play.dice.new_id(), **self.pick(CheckFields)))


class AnswerCheck(AboutAskedCheck):
    """Rolls a check that the GM has asked for."""

    type: Literal["answer_check"] = "answer_check"

    def settle(self, play: Play, character: Svalker, check: AskedCheck) -> None:
        require_alive(character)
        finish_the_night(play, character)
        roll_check(play, character, check)


rolling.lands(Purpose.CHECK, foreseeable=True)(rolling.report)


class Spot(Ruling, GmCommand):
    """`character` looks for the hidden `target`, and finds it by matching the successes that it hid with."""

    type: Literal["spot"] = "spot"
    character: Id
    target: Id

    def apply(self, play: Play) -> None:
        self.require_sound(play)
        watcher, hider = play.character(self.character), play.character(self.target, "target")
        require_alive(watcher)
        if watcher is hider:
            raise Refusal("same_character", field="target")
        require_in(watcher.room, hider, "target")
        if not hider.hidden:
            raise Refusal("not_hidden", field="target", name=hider.name)
        finish_the_night(play, watcher, secretly=not hider.in_sight)
        pool = base_pool(play.game, watcher, Stat.INSTINCT, Purpose.SPOT).ruled(self)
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


class Expose(Ruling, ForSeveral, GmCommand):
    """Calls for an infection test against an illness of this strength."""

    type: Literal["expose"] = "expose"
    strength: Score

    def apply(self, play: Play) -> None:
        self.require_sound(play)
        for character in ready_to_roll(play, self):
            expose(play, character, self.strength, self)
