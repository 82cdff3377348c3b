"""Svalker, as the rest of Turnkeeper sees it."""

from collections.abc import Callable, Sequence

from rules.common.barter import drop_lapsed
from rules.core.commands import Role, commands_in
from rules.core.dice import Dice
from rules.core.play import GameCommand
from rules.core.schema import Model
from rules.core.seats import Seat
from rules.core.system import Outcome, Replies, System, Wanted, everything, require_role
from rules.svalker.ahead import fight, week
from rules.svalker.ahead.runs import copies_of
from rules.svalker.day.end_of_day import EndTurn, catch_up
from rules.svalker.fight.setup import StartFight
from rules.svalker.map import knowledge
from rules.svalker.map.view import contents, square_view
from rules.svalker.offers import SvalkerOffer, offers
from rules.svalker.play import Play
from rules.svalker.preview import PreviewLine, preview
from rules.svalker.rolls.view import RollView, roll_view
from rules.svalker.state import Game
from rules.svalker.view import SvalkerView, WholeView, view, whole_view, your_move


class SvalkerSystem(System[Game, GameCommand]):
    state = Game
    faces = Play.faces
    turn_ends = "day_ends"
    replies = Replies(
        view=WholeView,
        roll=RollView,
        offer=SvalkerOffer,
        foreseen=PreviewLine,
        outlooks=(fight.FightOutlook, week.WeekOutlook),
    )
    commands = (*commands_in("rules.common", GameCommand), *commands_in("rules.svalker", GameCommand))

    def resolve(self, state: Game, actor: Seat, command: GameCommand, dice: Dice) -> Outcome:
        play = Play(state, actor, dice)
        command.apply(play)
        own_roll = next(iter(play.rolls), None)
        catch_up(play)
        knowledge.look_around(state)
        drop_lapsed(play)
        state.rooms.note_readers()
        roll = roll_view(state, own_roll, gm=actor.is_gm) if own_roll else None
        return Outcome(play.events, play.created, roll)

    def view(self, state: Game, viewer: Seat, room: str | None = None) -> SvalkerView:
        return view(state, viewer, room)

    def your_move(self, state: Game, viewer: Seat) -> str | None:
        return your_move(state, viewer)

    def whole_view(self, state: Game, viewer: Seat, room: str | None = None) -> WholeView:
        return self.with_archive(whole_view(state, viewer, room), state, viewer)

    def details(self, state: Game, viewer: Seat, room: str, kind: str, keys: Sequence[str]) -> Sequence[Model]:
        if kind == "camp":
            return [contents(state.camp_of(room), gm=viewer.is_gm)]
        if kind != "square":
            return []
        state.squares.prefetch(keys)
        squares = filter(None, map(state.squares.peek, keys))
        return [square_view(state, square, room, gm=viewer.is_gm) for square in squares]

    def offers(self, state: Game, viewer: Seat, character: str, wanted: Wanted = everything) -> list[SvalkerOffer]:
        return offers(state, viewer, character, wanted)

    def preview(self, state: Game, viewer: Seat, command: GameCommand) -> list[PreviewLine]:
        require_role(viewer, Role.GM)
        return preview(state, viewer, command)

    def look_ahead(
        self, state: Game, gm: Seat, command: GameCommand, has_time: Callable[[], bool], dice: Dice
    ) -> Model:
        if isinstance(command, StartFight):
            return fight.outlook(copies_of(state, gm, dice, has_time), command)
        if isinstance(command, EndTurn):
            return week.outlook(state, copies_of(state, gm, dice, has_time), command)
        return super().look_ahead(state, gm, command, has_time, dice)
