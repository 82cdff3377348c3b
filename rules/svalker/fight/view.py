"""A fight as one seat may see it: enemies only by their looks, and others' orders only once the dice are thrown."""

from typing import Literal

from pydantic import Field

from rules.core.schema import Json, Model
from rules.core.seats import Seat
from rules.svalker.characters.character import Svalker
from rules.svalker.fight.battlefield import Battlefield
from rules.svalker.fight.line import Fighter, Order
from rules.svalker.fight.odds import tactics
from rules.svalker.fight.orders import repeatable, worded
from rules.svalker.rolls.view import Prospect, RollView, roll_view
from rules.svalker.state import Game

Hurt = Literal["unhurt", "scratched", "wounded", "failing", "down"]


class FighterView(Model):
    character: str
    name: str
    side: str
    position: int
    hurt: Hurt
    surprised: bool
    sleeping: bool
    acts: bool
    declared: bool
    order: Order | None = Field(description="Null unless the caller runs this fighter.")
    summary: Json | None = Field(description="Its move, reach and target's name; for all, once dice are thrown.")
    odds: Prospect | None = Field(description="For the GM: of what it has declared.")


class Exchange(Model):
    """An attack of the round being rolled, and the defence that it meets."""

    attack: RollView
    defence: RollView | None


class FightView(Model):
    room: str
    round: int
    rolling: bool
    fighters: list[FighterView]
    exchanges: list[Exchange]
    runs: list[RollView] = Field(description="The round's rolls to flee and to chase.")
    can_repeat: bool = Field(description="For the GM: `repeat_orders` has something to repeat.")


def how_hurt(sheet: Svalker) -> Hurt:
    if not sheet.hp or not sheet.wounds:
        return "unhurt" if sheet.hp else "down"
    thirds = 3 * sheet.hp / sheet.max_hp
    return "scratched" if thirds >= 2 else "wounded" if thirds > 1 else "failing"


def fighter_view(field: Battlefield, fighter: Fighter, viewer: Seat) -> FighterView:
    sheet, rolling = field.sheet(fighter), field.fight.rolling
    order = rolling.orders.get(sheet.id) if rolling else field.declared(fighter)
    own = viewer.is_gm or (viewer.plays and sheet.seat == viewer.id)
    foreseen = tactics(field, fighter, order, gm=True) if order and viewer.is_gm and not rolling else None
    return FighterView(
        **fighter.model_dump(include={"character", "side", "position", "surprised", "sleeping"}),
        name=sheet.name,
        hurt=how_hurt(sheet),
        acts=field.acts(fighter),
        declared=order is not None,
        order=order if own else None,
        summary=worded(field, fighter, order) if order and (own or rolling) else None,
        odds=foreseen.roll if foreseen and (foreseen.reaches or not (order and order.move.is_aimed)) else None,
    )


def fight_view(game: Game, viewer: Seat, room: str) -> FightView:
    field = Battlefield(game, room)
    rolling = field.fight.rolling
    seen = {key: roll_view(game, game.rolls[key], gm=viewer.is_gm) for key in rolling.rolls} if rolling else {}
    blows = rolling.blows if rolling else []
    return FightView(
        room=room,
        round=field.fight.round,
        rolling=rolling is not None,
        fighters=[fighter_view(field, fighter, viewer) for fighter in field.fight.fighters],
        exchanges=[Exchange(attack=seen[blow.attack], defence=seen.get(blow.defence or "")) for blow in blows],
        runs=[roll for roll in seen.values() if roll.purpose in ("flee", "chase")],
        can_repeat=viewer.is_gm and not rolling and bool(repeatable(field)),
    )
