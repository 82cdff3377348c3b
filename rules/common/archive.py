"""Archiving characters, in any game. The rules and the players ignore an archived character until it is restored."""

from typing import Literal

from rules.common.checks import call_off
from rules.core.commands import ForSeveral
from rules.core.play import AnyPlay, GmCommand
from rules.core.refusals import Missing, Refusal
from rules.core.rooms import FIRST_ROOM
from rules.core.schema import Id


class ArchiveCharacter(ForSeveral, GmCommand):
    """Takes characters off the table, as they are. Their story stays in the log."""

    type: Literal["archive_character"] = "archive_character"

    def apply(self, play: AnyPlay) -> None:
        for character in map(play.character, self.everyone):
            if character.fighting or play.game.is_busy(character):
                raise Refusal("busy", field="character", name=character.name)
            play.game.rooms.depend_on(character.room)
            call_off(play, character)
            play.tell(character.witnesses, "archive_character", character)
            play.game.characters.remove(character)
            play.game.archive.put(character)


class RestoreCharacter(GmCommand):
    """Brings a character back from the archive."""

    type: Literal["restore_character"] = "restore_character"
    character: Id

    def apply(self, play: AnyPlay) -> None:
        if (character := play.game.archive.get(self.character)) is None:
            raise Missing("character", field="character")
        if (room := play.game.rooms.find(character.room, play.actor)).closed:
            if room.private and character.npc:  # only that room has met it
                character.met = False
            character.room = FIRST_ROOM
        play.game.readmit(character)
        play.game.archive.remove(character)
        play.game.characters.put(character)
        play.tell(character.witnesses, "restore_character", character)
