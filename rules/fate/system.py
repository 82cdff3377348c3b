"""House Fate, as the rest of Turnkeeper sees it."""

from rules.common.archive import ArchiveCharacter, RestoreCharacter
from rules.common.conditions import RemoveCondition
from rules.common.players import PassCharacter
from rules.core.dice import Dice
from rules.core.play import GameCommand
from rules.core.state import Seat
from rules.core.system import Outcome, Replies, System, Wanted, everything
from rules.fate import advantages, setting, tokens
from rules.fate.characters import creation, items, recovery, sheet
from rules.fate.conflict import actions, harm, layout, setup
from rules.fate.offers import FateOffer, Forecast, offers, preview
from rules.fate.play import Play
from rules.fate.rolls import checks, rolling, spending, threats
from rules.fate.rolls.view import RollView, roll_view
from rules.fate.state import Game
from rules.fate.view import FateView, view


class FateSystem(System[Game, GameCommand]):
    key = "fate"
    state = Game
    faces = Play.faces
    replies = Replies(view=FateView, roll=RollView, offer=FateOffer, foreseen=Forecast)
    commands = (
        *(ArchiveCharacter, RestoreCharacter),
        *(
            creation.MakeCharacter,
            creation.AddCharacter,
            creation.AcceptCharacter,
            PassCharacter,
            sheet.Adjust,
            sheet.Revise,
        ),
        *(checks.Check, checks.Oppose, checks.Buy, threats.Defend),
        *(spending.EnterDice, spending.SpendToken, spending.UseAdvantage, spending.Keep),
        *(advantages.CreateAdvantage, advantages.GiveAdvantage, advantages.AddAdvantage, advantages.RemoveAdvantage),
        *(actions.Attack, actions.Move, actions.SmallAction, actions.Pass, actions.Flee),
        *(harm.Absorb, harm.GiveUp, harm.GiveVerdict, harm.RollFateDie, recovery.Treat, recovery.TakeRest),
        *(tokens.UseStunt, tokens.DeclareDetail, tokens.OfferCompel, tokens.AnswerCompel),
        *(items.AddItem, items.EditItem, items.RemoveItem, items.HandOver, creation.AddCondition, RemoveCondition),
        *(setup.StartConflict, setup.JoinConflict, layout.SetZones, setup.PlaceFighter, setup.SetOrder),
        *(setup.LeaveConflict, setup.EndConflict),
        *(setting.AddSkill, setting.RemoveSkill, setting.AddTrack, setting.RemoveTrack),
        *(setting.AddMob, setting.EditMob, setting.RemoveMob),
        recovery.EndTurn,
    )

    def resolve(self, state: Game, actor: Seat, command: GameCommand, dice: Dice) -> Outcome:
        command.apply(play := Play(state, actor, dice))
        rolling.settle(play)
        roll = roll_view(state, play.rolls[0], gm=actor.is_gm) if play.rolls else None
        return Outcome(play.events, play.created, roll)

    def view(self, state: Game, viewer: Seat) -> FateView:
        return view(state, viewer)

    def offers(self, state: Game, viewer: Seat, character: str, wanted: Wanted = everything) -> list[FateOffer]:
        return list(offers(state, viewer, character, wanted))

    def preview(self, state: Game, viewer: Seat, command: GameCommand) -> list[Forecast]:
        return preview(state, viewer, command)
