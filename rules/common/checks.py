"""Checks in any game: those that are rolled at once, and those that the GM asks a player for."""

from abc import abstractmethod
from typing import Any, Literal

from pydantic import Field

from rules.common.rulings import BaseRuling
from rules.core.character import Character, require_alive
from rules.core.commands import ForSeveral
from rules.core.events import Audience
from rules.core.play import AnyPlay, GameCommand, GmCommand
from rules.core.refusals import Forbidden, Missing, Refusal
from rules.core.schema import Id, Json, Line

MOST_ASKED = 10  # of one character


class CheckTerms(BaseRuling):
    """Each game adds what is tested, and the `difficulty`."""

    label: Line = Field(default="", description="What it is for, to be shown in the log.")
    secret_difficulty: bool = False

    def for_the_roll(self) -> Json:
        return self.model_dump(include={"difficulty", "label", "secret_difficulty"})


class BaseCheck(CheckTerms, ForSeveral, GameCommand):
    gm_narrates = True

    secret: bool = False

    def require_sound(self, play: AnyPlay) -> None:
        super().require_sound(play)
        if (self.secret or self.secret_difficulty) and not play.actor.is_gm:
            raise Forbidden("gm_only")


def ask(play: AnyPlay, character: Character, check: Any) -> None:
    """`check` is a game's `AskedCheck`."""
    require_alive(character, "characters")
    if character.npc:
        raise Refusal("no_player", field="characters", name=character.name)
    if len(character.asked) == MOST_ASKED:
        raise Refusal("too_many", case="listed", most=MOST_ASKED)
    character.asked.append(check)
    play.created, told = check.id, check.model_dump(mode="json", exclude={"id"})
    known = told | {"difficulty": None} if check.secret_difficulty else told
    play.tell_in_part(Audience.EVERYONE, "ask_check", character, {"check": told}, check=known)


def call_off(play: AnyPlay, character: Character) -> None:
    """For one who leaves its room: what was asked there is not for another room to know."""
    while character.asked:
        play.tell(Audience.EVERYONE, "withdraw_check", character, label=character.asked.pop(0).label)
        play.mark_last_in_passing()


class AboutAskedCheck(GameCommand):
    character: Id
    check: Id | None = Field(default=None, description="Of several; the oldest by default.")

    def apply(self, play: AnyPlay) -> None:
        character = play.character(self.character)
        if (check := next((each for each in character.asked if self.check in (None, each.id)), None)) is None:
            raise Missing("check", field="check")
        character.asked.remove(check)
        self.settle(play, character, check)

    @abstractmethod
    def settle(self, play: Any, character: Any, check: Any) -> None: ...


class WithdrawCheck(AboutAskedCheck, GmCommand):
    """Takes back a check that was asked for."""

    type: Literal["withdraw_check"] = "withdraw_check"

    def settle(self, play: AnyPlay, character: Character, check: CheckTerms) -> None:
        play.tell(Audience.EVERYONE, "withdraw_check", character, label=check.label)
