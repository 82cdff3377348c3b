"""A character's portrait, in any game. The rules know only the id of its upload."""

from typing import Literal

from pydantic import Field

from rules.core.play import AnyPlay, GameCommand
from rules.core.schema import Id
from rules.core.seats import Seat
from rules.core.state import State


def portraits_seen_by(game: State, viewer: Seat) -> dict[str, str]:
    """By character."""
    return {each.id: each.portrait for each in game.known_to(viewer) if each.portrait}


class SetPortrait(GameCommand):
    """Gives a character a portrait, or takes it away. Everybody who knows of the character sees it."""

    type: Literal["set_portrait"] = "set_portrait"
    character: Id
    upload: Id | None = Field(description="The id of an upload; null for none.")

    def apply(self, play: AnyPlay) -> None:
        character = play.character(self.character)
        character.portrait = self.upload or None
        play.tell(character.readers, "set_portrait", character, removed=not self.upload)
