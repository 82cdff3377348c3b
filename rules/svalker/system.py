"""Svalker, as the rest of Turnkeeper sees it."""

from collections.abc import Sequence

from rules.common.archive import ArchiveCharacter, RestoreCharacter
from rules.common.conditions import RemoveCondition
from rules.common.players import PassCharacter
from rules.core.commands import Role
from rules.core.dice import Dice
from rules.core.play import GameCommand
from rules.core.schema import Model
from rules.core.state import Seat
from rules.core.system import Outcome, Replies, System, Wanted, everything, require_role
from rules.svalker import rulings
from rules.svalker.characters import creation, sheet
from rules.svalker.day import actions, craft, end_of_day, explore, own_actions, standing_orders
from rules.svalker.fight import bestiary, orders, rounds, setup
from rules.svalker.items import catalogue, handling
from rules.svalker.map import editing, square_contents, travel
from rules.svalker.map.view import contents, square_view
from rules.svalker.offers import SvalkerOffer, offers
from rules.svalker.play import Play
from rules.svalker.preview import Forecast, preview
from rules.svalker.rolls import checks, luck
from rules.svalker.rolls.view import RollView, roll_view
from rules.svalker.state import Game
from rules.svalker.view import SvalkerView, WholeView, view, whole_view, your_move


class SvalkerSystem(System[Game, GameCommand]):
    key = "svalker"
    state = Game
    faces = Play.faces
    replies = Replies(view=WholeView, roll=RollView, offer=SvalkerOffer, foreseen=Forecast)
    commands = (
        *(ArchiveCharacter, RestoreCharacter),
        *(
            creation.MakeCharacter,
            creation.AddCharacter,
            PassCharacter,
            creation.ConfirmDeath,
            sheet.Adjust,
            sheet.Describe,
        ),
        *(checks.Check, checks.Spot, checks.Expose, luck.EnterDice, luck.SpendLuck, luck.Keep),
        *(actions.Sleep, actions.Rest, actions.Hunt, actions.TreatWounds, actions.TreatDisease, actions.Hide),
        *(
            handling.Equip,
            handling.Unequip,
            handling.Eat,
            handling.Use,
            handling.HandOver,
            handling.Drop,
            handling.PickUp,
        ),
        *(travel.Travel, travel.Scout, explore.Search, explore.Identify, explore.Gather),
        *(craft.Build, craft.AddRecipe, craft.EditRecipe, craft.RemoveRecipe),
        *(own_actions.Perform, own_actions.AddAction, own_actions.EditAction, own_actions.RemoveAction),
        *(editing.NewMap, editing.SetSquares, editing.RemoveSquares, editing.GrowMap, editing.PlaceCharacters),
        *(square_contents.AddFind, square_contents.AddBuilding, square_contents.ClearAway, square_contents.SetYields),
        *(
            rulings.AddCondition,
            RemoveCondition,
            rulings.AwardXp,
            rulings.SetWeather,
            rulings.AddItem,
            rulings.EditItem,
            rulings.RemoveItem,
        ),
        *(catalogue.AddToCatalogue, catalogue.EditCatalogue, catalogue.RemoveFromCatalogue, catalogue.GiveItems),
        *(setup.StartFight, setup.JoinFight, setup.PlaceFighter, setup.LeaveFight, setup.EndFight),
        *(orders.Declare, orders.RepeatOrders, rounds.ResolveRound, rounds.CloseRound),
        *(bestiary.AddToBestiary, bestiary.EditBestiary, bestiary.RemoveFromBestiary),
        *(standing_orders.SetOrders, end_of_day.EndTurn),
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
