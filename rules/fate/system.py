"""House Fate, as the rest of Turnkeeper sees it."""

from rules.common.barter import drop_lapsed
from rules.core.commands import commands_in
from rules.core.dice import Dice
from rules.core.play import GameCommand
from rules.core.seats import Seat
from rules.core.system import Outcome, Replies, System, Wanted, everything
from rules.fate.offers import FateOffer, PreviewLine, offers, preview
from rules.fate.play import Play
from rules.fate.rolls import rolling
from rules.fate.rolls.view import RollView, roll_view
from rules.fate.state import Game
from rules.fate.view import FateView, view


class FateSystem(System[Game, GameCommand]):
    state = Game
    faces = Play.faces
    turn_ends = "scene_ends"
    replies = Replies(view=FateView, roll=RollView, offer=FateOffer, foreseen=PreviewLine)
    commands = (*commands_in("rules.common", GameCommand), *commands_in("rules.fate", GameCommand))

    def resolve(self, state: Game, actor: Seat, command: GameCommand, dice: Dice) -> Outcome:
        play = Play(state, actor, dice)
        play.story = dice.new_id() if command.story else None
        command.apply(play)
        rolling.settle(play)
        drop_lapsed(play)
        state.rooms.note_readers()
        roll = roll_view(state, play.rolls[0], gm=actor.is_gm) if play.rolls else None
        return Outcome(play.events, play.created, roll, play.story, play.resumed)

    def view(self, state: Game, viewer: Seat, room: str | None = None) -> FateView:
        return view(state, viewer, room)

    def offers(self, state: Game, viewer: Seat, character: str, wanted: Wanted = everything) -> list[FateOffer]:
        return list(offers(state, viewer, character, wanted))

    def preview(self, state: Game, viewer: Seat, command: GameCommand) -> list[PreviewLine]:
        return preview(state, viewer, command)
