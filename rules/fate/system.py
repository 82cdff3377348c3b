"""House Fate, as the rest of Turnkeeper sees it."""

from rules.archive import ArchiveCharacter, RestoreCharacter
from rules.cast import PassCharacter
from rules.conditions import RemoveCondition
from rules.dice import Dice
from rules.fate import (
    actions,
    advantages,
    cast,
    checks,
    harm,
    items,
    layout,
    muster,
    recovery,
    rolls,
    setting,
    sheet,
    spending,
    threats,
    tokens,
)
from rules.fate.offers import FateOffer, Forecast, offers, preview
from rules.fate.play import Play
from rules.fate.roll_view import RollView, roll_view
from rules.fate.state import Game
from rules.fate.view import FateView, view
from rules.play import GameCommand
from rules.state import Seat
from rules.system import Outcome, Replies, System, Wanted, everything


class FateSystem(System[Game, GameCommand]):
    key = "fate"
    state = Game
    faces = Play.faces
    replies = Replies(view=FateView, roll=RollView, offer=FateOffer, foreseen=Forecast)
    commands = (
        *(ArchiveCharacter, RestoreCharacter),
        *(cast.MakeCharacter, cast.AddCharacter, cast.AcceptCharacter, PassCharacter, sheet.Adjust, sheet.Revise),
        *(checks.Check, checks.Oppose, checks.Buy, threats.Defend),
        *(spending.EnterDice, spending.SpendToken, spending.UseAdvantage, spending.Keep),
        *(advantages.CreateAdvantage, advantages.GiveAdvantage, advantages.AddAdvantage, advantages.RemoveAdvantage),
        *(actions.Attack, actions.Move, actions.SmallAction, actions.Pass, actions.Flee),
        *(harm.Absorb, harm.GiveUp, harm.GiveVerdict, harm.RollFateDie, recovery.Treat, recovery.TakeRest),
        *(tokens.UseStunt, tokens.DeclareDetail, tokens.OfferCompel, tokens.AnswerCompel),
        *(items.AddItem, items.EditItem, items.RemoveItem, items.HandOver, cast.AddCondition, RemoveCondition),
        *(muster.StartConflict, muster.JoinConflict, layout.SetZones, muster.PlaceFighter, muster.SetOrder),
        *(muster.LeaveConflict, muster.EndConflict),
        *(setting.AddSkill, setting.RemoveSkill, setting.AddTrack, setting.RemoveTrack),
        *(setting.AddMob, setting.EditMob, setting.RemoveMob),
        recovery.EndTurn,
    )

    def resolve(self, state: Game, actor: Seat, command: GameCommand, dice: Dice) -> Outcome:
        command.apply(play := Play(state, actor, dice))
        rolls.settle(play)
        roll = roll_view(state, play.rolls[0], gm=actor.is_gm) if play.rolls else None
        return Outcome(play.events, play.created, roll)

    def view(self, state: Game, viewer: Seat) -> FateView:
        return view(state, viewer)

    def offers(self, state: Game, viewer: Seat, character: str, wanted: Wanted = everything) -> list[FateOffer]:
        return list(offers(state, viewer, character, wanted))

    def preview(self, state: Game, viewer: Seat, command: GameCommand) -> list[Forecast]:
        return preview(state, viewer, command)
