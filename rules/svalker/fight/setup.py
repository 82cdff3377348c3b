"""The GM starts a fight, changes who is in it and where, and ends it (S37)."""

from typing import Annotated, Literal

from pydantic import Field

from rules.core.character import require_alive
from rules.core.commands import PATCH, InRoom
from rules.core.events import Audience
from rules.core.limits import MOST_FIGHTERS
from rules.core.play import GmCommand
from rules.core.refusals import Invalid, Refusal
from rules.core.rooms import key_in
from rules.core.schema import Id, Json, Model, Name
from rules.svalker.characters.character import Svalker
from rules.svalker.day.action import keep_before_acting
from rules.svalker.fight.battlefield import Battlefield
from rules.svalker.fight.bestiary import BESTIARY, spawn
from rules.svalker.fight.ending import end, end_if_decided, withdraw
from rules.svalker.fight.line import Fight, Fighter, Position
from rules.svalker.map import grid
from rules.svalker.play import Play
from rules.svalker.terms import Purpose


class Stance(Model):
    side: Name | None = Field(default=None, description="A word; `party` or `enemies` by default.")
    position: Position = 0
    surprised: bool = False


class Entrant(Stance):
    character: Id


class Brood(Stance):
    """Several of one kind, from the bestiary."""

    beast: Id
    count: Annotated[int, Field(ge=1, le=MOST_FIGHTERS)] = 1


class AddFighters(GmCommand):
    room: Id | None = Field(default=None, description="That of the `fighters` by default.")
    fighters: Annotated[list[Entrant], Field(max_length=MOST_FIGHTERS)] = []
    enemies: Annotated[list[Brood], Field(max_length=MOST_FIGHTERS)] = []

    def room_of_fighters(self, play: Play) -> str:
        characters = [play.character(entrant.character, "fighters") for entrant in self.fighters]
        return play.room_of_all(self.room, characters, "fighters")

    def enlist(self, play: Play, fight: Fight) -> list[str]:
        """Adds `fighters` and newly made `enemies` to the fight, and returns their names."""
        if len(fight.fighters) + len(self.fighters) + sum(several.count for several in self.enemies) > MOST_FIGHTERS:
            raise Refusal("too_many_fighters", most=MOST_FIGHTERS)
        entrants: list[tuple[Svalker, Stance]] = [
            (play.character(entrant.character, "fighters"), entrant) for entrant in self.fighters
        ]
        for character, _stance in entrants:
            require_alive(character, "fighters")
            if character.fighting:
                raise Invalid("already_fighting", field="fighters", name=character.name)
            keep_before_acting(play, character)
        for several in self.enemies:
            beast = BESTIARY.find(play, several.beast)
            entrants += [(enemy, several) for enemy in spawn(play, beast, several.count, fight.room)]

        everybody = [*(play.game.characters[old.character] for old in fight.fighters), *(new for new, _ in entrants)]
        scene = next((character.square for character in sorted(everybody, key=lambda one: one.npc)), None)
        for character, stance in entrants:
            if fight.fighter(character.id):
                raise Invalid("already_fighting", field="fighters", name=character.name)
            side = fight.side_named(stance.side or ("enemies" if character.npc else "party"))
            placed = {"position": stance.position, "began_at": stance.position}
            fight.fighters.append(
                Fighter(
                    character=character.id, side=side, surprised=stance.surprised, sleeping=character.asleep, **placed
                )
            )
            character.fighting = character.worked = True
            character.hiding, character.met, character.got_away = 0, character.npc, False
            if character.npc and character.square is None:
                character.square = scene
        for roll in play.game.rolls:
            roll.lapsed |= roll.purpose is Purpose.HIDE and fight.fighter(roll.character) is not None
        return [character.name for character, _stance in entrants]


def scattered(play: Play, fight: Fight) -> Json | None:
    """Each fighter's square, to warn the GM if they are not all on one. Joining a fight does not gather them."""
    sheets = [play.game.characters[fighter.character] for fighter in fight.fighters]
    if len({sheet.square for sheet in sheets}) < 2:
        return None
    return {"apart": [[sheet.name, sheet.square and grid.label(sheet.square)] for sheet in sheets]}


class StartFight(AddFighters):
    """Starts a fight between characters, and `enemies` made from the bestiary. The players meet them all."""

    type: Literal["start_fight"] = "start_fight"

    def apply(self, play: Play) -> None:
        if play.game.fight_in(room := self.room_of_fighters(play)):
            raise Refusal("fight_on", case="another")
        fight = play.game.fights.put(Fight(id=key_in("fight", room), room=room))
        names = self.enlist(play, fight)
        if len({fighter.side for fighter in fight.fighters}) < 2:
            raise Refusal("one_side", field="fighters")
        play.tell_in(room, Audience.EVERYONE, "fight_starts", names=names, gm=scattered(play, fight))


class JoinFight(AddFighters):
    """Adds latecomers. They have no part in a round that is being rolled."""

    type: Literal["join_fight"] = "join_fight"

    def apply(self, play: Play) -> None:
        room = self.room_of_fighters(play) if self.fighters else play.room_of_fight(self.room)
        fight = Battlefield(play.game, room).fight
        if not (names := self.enlist(play, fight)):
            raise Invalid("nobody", field="fighters")
        play.tell_in(room, Audience.EVERYONE, "join_fight", names=names, gm=scattered(play, fight))


class PlaceFighter(GmCommand):
    """Sets the given details of a fighter. A new position replaces any move that it is making."""

    model_config = PATCH

    type: Literal["place_fighter"] = "place_fighter"
    character: Id
    position: Position = 0
    side: Name = "?"
    surprised: bool = False

    def apply(self, play: Play) -> None:
        field = Battlefield(play.game, (character := play.character(self.character)).room)
        fighter = field.fighter(character)
        changes = self.model_dump(include={"position", "side", "surprised"}, exclude_unset=True)
        for name, value in changes.items():
            setattr(fighter, name, field.fight.side_named(value) if name == "side" else value)
        if field.fight.rolling and "position" in changes:
            field.fight.rolling.strides.pop(character.id, None)
        told = fighter.model_dump(include={"position", "side", *changes})
        play.tell(Audience.EVERYONE, "place_fighter", character, **told)
        if "side" in changes:
            end_if_decided(play, character.room)


class LeaveFight(GmCommand):
    """Takes a character out of the fight."""

    type: Literal["leave_fight"] = "leave_fight"
    character: Id

    def apply(self, play: Play) -> None:
        character = play.character(self.character)
        play.tell(Audience.EVERYONE, "leave_fight", character)
        withdraw(play, character)
        end_if_decided(play, character.room)


class EndFight(InRoom, GmCommand):
    """Ends the fight at once. A round that is being rolled comes to nothing."""

    type: Literal["end_fight"] = "end_fight"

    def apply(self, play: Play) -> None:
        end(play, Battlefield(play.game, play.room_of_fight(self.room)), by_gm=True)
