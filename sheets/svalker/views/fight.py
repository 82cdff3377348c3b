"""The Fight page: the fighters' positions, and one fighter's orders to choose from."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaign.engine.reader import Reader
from campaign.games.svalker.wording import fight as words
from rules.core.schema import Json
from rules.svalker.fight.line import Move, Order
from rules.svalker.fight.view import FighterView, FightView
from rules.svalker.items.item import Kind, Reach
from rules.svalker.offers import SvalkerOffer
from rules.svalker.rolls.view import Prospect
from rules.svalker.terms import Purpose
from rules.svalker.view import Sheet
from sheets.forms.choices import present
from sheets.forms.readers import StoryBox
from sheets.http.pages import at_home, page
from sheets.svalker.buttons import Buttons
from sheets.svalker.forms.choices import can_shoot, game_of
from sheets.visit import Visit

GUARDS = {"melee_defence": Purpose.DEFENCE_MELEE, "ranged_defence": Purpose.DEFENCE_RANGED}
POSTS = 3


class Spot(NamedTuple):
    """An occupied position in the fight, and its distance from the previous one."""

    position: str
    gap: int
    fighters: list[FighterView]


def spots(fight: FightView) -> list[Spot]:
    found, last = [], None
    for position, fighters in groupby(
        sorted(fight.fighters, key=lambda each: each.position), lambda each: each.position
    ):
        found.append(Spot(words.number(position), 0 if last is None else position - last, list(fighters)))
        last = position
    return found


@dataclass
class Option:
    label: str
    note: str
    command: Json
    offer: SvalkerOffer
    defences: list[Prospect]
    chosen: bool


def order_of(command: Json) -> Order:
    return Order(**{name: command[name] for name in command.keys() & Order.model_fields})


def throws_junk(sheet: Sheet, offer: SvalkerOffer) -> bool:
    return offer.roll is not None and offer.roll.purpose is Purpose.ATTACK_RANGED and not can_shoot(sheet)


def describe(sheet: Sheet, order: Order, offer: SvalkerOffer) -> tuple[str, str]:
    """A move's name, and a note on it."""
    waits = _("It lands only if the target arrives or passes this round.")
    moves, exposed = (
        _("Moves to %(goal)s.") % {"goal": words.number(offer.goal or 0)},
        _("This round's attacks still come."),
    )
    if offer.breaks_through:
        moves += " " + _("It breaks through: any damage stops it, and its attack fails.")
    match order:
        case Order(move=Move.ATTACK, reach=Reach.MELEE):
            return _("Wait to strike"), waits
        case Order(move=Move.FULL_ATTACK, reach=Reach.MELEE):
            return _("Wait, with a Full Attack"), waits
        case Order(move=Move.ATTACK) if offer.roll and offer.roll.purpose is Purpose.ATTACK_RANGED:
            return (_("Throw junk") if throws_junk(sheet, offer) else _("Shoot")), ""
        case Order(move=Move.ATTACK):
            return _("Strike"), ""
        case Order(move=Move.FULL_ATTACK):
            return _("Full Attack"), ""
        case Order(move=Move.APPROACH, strike=False):
            return _("Approach, without a blow"), moves
        case Order(move=Move.APPROACH):
            if offer.reaches:
                return _("Approach and strike"), moves
            return _("Approach"), f"{moves} " + _("It strikes only if the target comes to meet it.")
        case Order(move=Move.RETREAT):
            return _("Retreat"), f"{moves} {exposed}"
        case Order(move=Move.FLEE):
            return _("Flee"), exposed
    return _("Full Defence"), ""


class Orders:
    """A fighter's offers, narrowed to the target and the stats that the page's address picks."""

    def __init__(
        self, sheet: Sheet, fighter: FighterView, fight: FightView, buttons: Buttons, query: Mapping[str, Any]
    ) -> None:
        self.sheet, self.fighter, self.buttons, self.query = sheet, fighter, buttons, query
        offers = [(order_of(button.offer.command), button.offer) for button in buttons.by_type["declare"]]
        aimed_at = list(dict.fromkeys(order.target for order, _offer in offers if order.target))
        fighters = {other.character: other for other in fight.fighters}
        self.targets = [(fighters[key], abs(fighters[key].position - fighter.position)) for key in aimed_at]
        self.target = self.pick("target", aimed_at)
        offers = [(order, offer) for order, offer in offers if order.target in (None, self.target)]

        # Take the defences from the Retreat offer: every fighter has it, and it does not modify them.
        guards = [guard for order, offer in offers if order.move is Move.RETREAT for guard in offer.defences]
        choices = {"stat": [order.stat for order, _offer in offers]}
        choices |= {name: [guard.stat for guard in guards if guard.purpose is kind] for name, kind in GUARDS.items()}
        self.choices: dict[str, list[str]] = {
            name: list(dict.fromkeys(filter(None, stats))) for name, stats in choices.items() if any(stats)
        }
        self.stats = {name: self.pick(name, stats) for name, stats in self.choices.items()}
        self.usual_defences = self.picked(guards)

        self.usual: list[Option] = []
        self.unusual: list[Option] = []
        for order, offer in offers:
            if order.stat in (None, self.stats.get("stat")):
                rare = order.reach or not order.strike or throws_junk(sheet, offer)
                (self.unusual if rare else self.usual).append(self.option(order, offer))

    def pick(self, name: str, allowed: list[str]) -> str | None:
        """The value in the URL, or else in the declared order, or else the first that is allowed."""
        wishes = (self.query.get(name), getattr(self.fighter.order, name, None), *allowed)
        return next((value for value in wishes if value in allowed), None)

    def picked(self, defences: list[Prospect]) -> list[Prospect]:
        wanted = {(purpose, self.stats.get(name)) for name, purpose in GUARDS.items()}
        return [guard for guard in defences if (guard.purpose, guard.stat) in wanted]

    def option(self, order: Order, offer: SvalkerOffer) -> Option:
        command = offer.command | {name: self.stats[name] for name in GUARDS if name in self.stats}
        declared, essence = self.fighter.order, {"move", "target", "reach", "strike"}
        chosen = declared is not None and declared.model_dump(include=essence) == order.model_dump(include=essence)
        # Show the move as chosen only if the selected stats are the declared ones too.
        chosen &= all(
            self.stats[name] == (getattr(declared, name, None) or stats[0])
            for name, stats in self.choices.items()
            if name in command
        )
        return Option(*describe(self.sheet, order, offer), command, offer, self.picked(offer.defences), chosen)

    def stat_choices(self) -> list[tuple[str, str, list[str], str | None]]:
        labels = {"stat": _("Melee attack"), "melee_defence": _("Melee defence"), "ranged_defence": _("Ranged defence")}
        return [(name, labels[name], stats, self.stats[name]) for name, stats in self.choices.items()]

    def gear(self) -> list[Any]:
        """The weapons and usable items that have a button."""
        return [
            item
            for item in self.sheet.items
            if (item.kind is Kind.WEAPON or item.usable) and self.buttons.by_item[item.id]
        ]


def controlled_fighters(reader: Reader, fight: FightView) -> list[tuple[Sheet, FighterView]]:
    """The fighters that the reader can give orders to: their own first, and among those the undeclared first."""
    game, found = game_of(reader), []
    for fighter in fight.fighters:
        sheet = game.character(fighter.character)
        if isinstance(sheet, Sheet) and fighter.acts and reader.runs(sheet):
            found.append((sheet, fighter))
    return sorted(found, key=lambda pair: (not (pair[0].mine or pair[0].player is None), pair[1].declared))


@require_safe
@at_home
def fight_page(request: HttpRequest, reader: Visit) -> HttpResponse:
    reader.follow(request.GET.get("character", ""))
    game = game_of(reader)
    here = {character.id for character in present(reader)}
    context: dict[str, Any] = {
        "reports": reader.last_entry_with(("blow", "order", "idle", "fight_starts", "fight_ends")),
        "posts": reader.latest_posts(reader.scene, POSTS),
        "story_box": StoryBox(reader),
        "last_round": reader.last_entry("resolve_round", since="start_fight") if reader.seat.is_gm else None,
    }
    if fight := game.fight:
        mine = {sheet.id for sheet in present(reader) if reader.runs(sheet)}
        decisions = [roll for roll in game.open_rolls if roll.in_round and roll.character in mine]
        context |= {
            "spots": spots(fight),
            "sides": list(dict.fromkeys(fighter.side for fighter in fight.fighters)),
            "owing": [fighter for fighter in fight.fighters if fighter.acts and not fighter.declared],
            "on_orders": [
                fighter.character
                for sheet, fighter in controlled_fighters(reader, fight)
                if sheet.conduct.fight and not fighter.declared
            ],
            "decisions": sorted(decisions, key=lambda roll: roll.purpose not in GUARDS.values()),
            "awaited_rolls": [roll for roll in game.open_rolls if roll.in_round and roll.character in here],
        }
        if (candidates := controlled_fighters(reader, fight)) and not fight.rolling:
            asked = [pair for pair in candidates if pair[0].id == request.GET.get("character")]
            sheet, fighter = (asked or candidates)[0]
            buttons = Buttons(
                reader, sheet, lambda command: command.type in ("declare", "equip", "unequip", "use", "eat")
            )
            context |= {"orders": Orders(sheet, fighter, fight, buttons, request.GET), "buttons": buttons}
            context["others"] = [
                fighter for fighter in fight.fighters if any(fighter is each for _sheet, each in candidates)
            ]
    return page(request, reader, "svalker/fight.html", tab="fight", **context)
