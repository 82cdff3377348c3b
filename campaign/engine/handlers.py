"""Which function carries out each command. The API accepts exactly the commands that are listed here."""

from collections.abc import Callable
from typing import Any

from campaign.engine import articles, awaiting, moves, posts, retract, table, undo
from campaign.engine.handling import Execution, Result
from campaign.schema import commands
from campaign.schema.articles import DeleteArticle, WriteArticle
from rules.common.rooms import RevealRoom
from rules.core.commands import Command
from rules.core.play import GameCommand

Handler = Callable[[Execution, Any], Result]

HANDLERS: dict[type[Command], Handler] = {
    GameCommand: moves.resolve,  # every command of a game's rules
    RevealRoom: moves.reveal_room,
    commands.WritePost: posts.write,
    commands.EditPost: posts.edit,
    commands.WithdrawPost: posts.withdraw,
    commands.LiftWait: awaiting.lift,
    commands.Retract: retract.retract,
    commands.FreeRoll: posts.roll,
    WriteArticle: articles.write,
    DeleteArticle: articles.delete,
    commands.SayDone: table.say_done,
    commands.BeAway: table.be_away,
    commands.SetDeadline: table.set_deadline,
    commands.Nudge: table.nudge,
    commands.PinNotes: table.pin_notes,
    commands.Undo: undo.undo,
    commands.Configure: table.configure,
}


def handler_of(command: Command) -> Handler:
    return next(HANDLERS[model] for model in type(command).__mro__ if model in HANDLERS)
