"""Svalker, as the rest of Turnkeeper sees it."""

from collections.abc import Sequence

from rules.archive import ArchiveCharacter, RestoreCharacter
from rules.cast import PassCharacter
from rules.commands import Role
from rules.conditions import RemoveCondition
from rules.dice import Dice
from rules.play import GameCommand
from rules.schema import Model
from rules.state import Seat
from rules.svalker import (
    actions,
    cast,
    catalogue,
    checks,
    craft,
    explore,
    furnishing,
    gm,
    items,
    luck,
    mapping,
    own_actions,
    sheet,
    standing_orders,
    travel,
    upkeep,
)
from rules.svalker.fight import bestiary, muster, orders, rounds
from rules.svalker.offers import SvalkerOffer, offers
from rules.svalker.place_view import contents, square_view
from rules.svalker.play import Play
from rules.svalker.preview import Forecast, preview
from rules.svalker.roll_view import RollView, roll_view
from rules.svalker.state import Game
from rules.svalker.view import SvalkerView, WholeView, view, whole_view, your_move
from rules.system import Outcome, Replies, System, Wanted, everything, require_role


class SvalkerSystem(System[Game, GameCommand]):
    key = "svalker"
    state = Game
    faces = Play.faces
    replies = Replies(view=WholeView, roll=RollView, offer=SvalkerOffer, foreseen=Forecast)
    commands = (
        *(ArchiveCharacter, RestoreCharacter),
        *(cast.MakeCharacter, cast.AddCharacter, PassCharacter, cast.ConfirmDeath, sheet.Adjust, sheet.Describe),
        *(checks.Check, checks.Spot, checks.Expose, luck.EnterDice, luck.SpendLuck, luck.Keep),
        *(actions.Sleep, actions.Rest, actions.Hunt, actions.TreatWounds, actions.TreatDisease, actions.Hide),
        *(items.Equip, items.Unequip, items.Eat, items.Use, items.HandOver, items.Drop, items.PickUp),
        *(travel.Travel, travel.Scout, explore.Search, explore.Identify, explore.Gather),
        *(craft.Build, craft.AddRecipe, craft.EditRecipe, craft.RemoveRecipe),
        *(own_actions.Perform, own_actions.AddAction, own_actions.EditAction, own_actions.RemoveAction),
        *(mapping.NewMap, mapping.SetSquares, mapping.RemoveSquares, mapping.GrowMap, mapping.PlaceCharacters),
        *(furnishing.AddFind, furnishing.AddBuilding, furnishing.ClearAway, furnishing.SetYields),
        *(gm.AddCondition, RemoveCondition, gm.AwardXp, gm.SetWeather, gm.AddItem, gm.EditItem, gm.RemoveItem),
        *(catalogue.AddToCatalogue, catalogue.EditCatalogue, catalogue.RemoveFromCatalogue, catalogue.GiveItems),
        *(muster.StartFight, muster.JoinFight, muster.PlaceFighter, muster.LeaveFight, muster.EndFight),
        *(orders.Declare, orders.RepeatOrders, rounds.ResolveRound, rounds.CloseRound),
        *(bestiary.AddToBestiary, bestiary.EditBestiary, bestiary.RemoveFromBestiary),
        *(standing_orders.SetOrders, upkeep.EndTurn),
    )

    def resolve(self, state: Game, actor: Seat, command: GameCommand, dice: Dice) -> Outcome:
        play = Play(state, actor, dice)
        command.apply(play)
        roll = roll_view(state, play.rolls[0], gm=actor.is_gm) if play.rolls else None
        return Outcome(play.events, play.created, roll)

    def view(self, state: Game, viewer: Seat) -> SvalkerView:
        return view(state, viewer)

    def your_move(self, state: Game, viewer: Seat) -> str | None:
        return your_move(state, viewer)

    def whole_view(self, state: Game, viewer: Seat) -> WholeView:
        return self.with_archive(whole_view(state, viewer), state, viewer)

    def details(self, state: Game, viewer: Seat, kind: str, keys: Sequence[str]) -> Sequence[Model]:
        if kind == "camp":
            return [contents(state.camp, gm=viewer.is_gm)]
        if kind != "square":
            return []
        state.squares.prefetch(keys)
        return [square_view(state, square, gm=viewer.is_gm) for square in map(state.squares.peek, keys) if square]

    def offers(self, state: Game, viewer: Seat, character: str, wanted: Wanted = everything) -> list[SvalkerOffer]:
        return offers(state, viewer, character, wanted)

    def preview(self, state: Game, viewer: Seat, command: GameCommand) -> list[Forecast]:
        require_role(viewer, Role.GM)
        return preview(state, viewer, command)
