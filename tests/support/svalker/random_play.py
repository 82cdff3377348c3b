"""Plausible commands at random. They are made from the GM's view alone, so they can drive any layer."""

from rules.common.archive import ArchiveCharacter, RestoreCharacter
from rules.common.barter import ShowWares
from rules.common.checks import WithdrawCheck
from rules.common.conditions import RemoveCondition
from rules.common.players import PassCharacter
from rules.common.portraits import SetPortrait
from rules.core.commands import Role
from rules.svalker import handouts
from rules.svalker.characters import creation, sheet
from rules.svalker.characters.order import STANDING_ORDERS
from rules.svalker.day import actions, craft, end_of_day, explore, own_actions, standing_orders
from rules.svalker.fight.standing_orders import FollowOrders
from rules.svalker.items import catalogue, handling
from rules.svalker.items.barter import AnswerBarter, OfferBarter
from rules.svalker.map import editing, square_contents, travel
from rules.svalker.map.place import Terrain
from rules.svalker.rolls import checks, waiting
from rules.svalker.terms import Archetype, Purpose, Stat, Step
from tests.support.svalker.random_fights import Fray
from tests.support.svalker.random_stock import ANYTHING, NOTHING, OWN_ACTIONS, RECIPES, SECRET, YIELDS

PLAYERS = ("anna", "boris")
OFF_THE_MAP = (40, 40)


def random_house_rules(rng):
    return {
        "dice": rng.choice(["server", "table"]),
        "natural_six": rng.random() < 0.7,
        "min_pool": rng.choice([0, 1, 1, 2]),
        "cold_illness": rng.choice([1, 2, 4]),
        "disease_worsens": rng.choice(["on_zero", "on_failure", "never"]),
        "foul_world": rng.choice(["all", "resistance", "off"]),
        "unarmed": rng.choice(["penalty", "only_six"]),
        "load": rng.choice(["places", "places", "items"]),
        "extra_characters": rng.choice([0, 1]),
    }


def random_command(rng, view, players=PLAYERS):
    """Usually one that the rules accept; now and then one that they must refuse."""
    moment = Moment(rng, view, players)
    if sum(not character.npc for character in moment.living) < 2:
        return creation.AddCharacter(**moment.newcomer(npc=False))
    menu = moment.menu()
    kind = rng.choices(list(menu), [weight + 0.05 for weight, _ in menu.values()])[0]
    return kind(**menu[kind][1]())


def random_sender(rng, view, command, players=PLAYERS):
    """A player's name, or None for the GM. Usually somebody who may send the command."""
    if command.type == "make_character" or rng.random() < 0.03:
        return rng.choice(players)
    if command.sender is Role.GM or rng.random() < 0.2:
        return None
    rollers = {roll.id: roll.character for roll in view.open_rolls}
    if offer := next((each for each in view.barters if each.id == getattr(command, "barter", None)), None):
        return view.character(rng.choice([offer.to, offer.character])).player
    key = rollers.get(command.roll) if hasattr(command, "roll") else getattr(command, "character", None)
    return next((character.player for character in view.characters if character.id == key), None)


def point(square):
    return square.x, square.y


def apart(one, other):
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def needs_nothing(action):
    return [name for name, field in action.model_fields.items() if field.is_required()] == ["character"]


class Moment:
    def __init__(self, rng, view, players):
        self.rng, self.view, self.players = rng, view, players
        self.living = [character for character in view.characters if character.status != "dead"]
        self.squares = {point(square): square for square in view.squares}
        # A square that bears the secret is never opened, neither by the GM nor by a scout next to it.
        self.sealed = [at for at, square in self.squares.items() if square.name == SECRET]
        self.unsealed = [at for at in self.squares if at not in self.sealed]

    def menu(self):
        """For each command: how likely it is now, and what makes its fields."""
        rng, view, pick = self.rng, self.view, self.pick
        unrolled = [roll for roll in view.open_rolls if roll.faces is None]
        rolled = [roll for roll in view.open_rolls if roll.faces is not None]
        standing = [one for one in self.living if one.hp]
        busy = {roll.character for roll in unrolled} | {one.id for one in standing if one.fighting}
        ready = [one for one in standing if one.actions_left and one.id not in busy]
        dying = [one for one in self.living if not one.hp]
        hidden = [one for one in self.living if one.hidden]
        marked = [one for one in self.living if one.conditions]
        asked = [view.character(check.character) for check in view.asked_checks]
        on_orders = [one for one in standing if one.fighting and one.conduct.fight]
        acts, listed = 3 * bool(ready), bool(view.catalogue)

        def act(**fields):
            return {"character": pick(ready), **fields}

        def tend():
            fields = act()
            return fields | {"target": self.neighbour(fields["character"]) if rng.random() < 0.7 else None}

        def handle(weight, suits, more=None):
            held = [{"character": one.id, "item": item.id} for one in standing for item in one.items if suits(item)]
            return self.one_of(weight, held, lambda: anyone(item=NOTHING), more)

        def anyone(**fields):
            return {"character": self.who(), **fields}

        def part(_held):
            return {"quantity": rng.choice([None, 1, 1, 2])}

        return {
            **self.exploring(standing, ready),
            **self.drawing(),
            **self.books(),
            **Fray(self).menu(),
            waiting.EnterDice: (40 * bool(unrolled), lambda: self.faces(unrolled)),
            waiting.Keep: (4 * bool(rolled), lambda: {"roll": pick(rolled)}),
            waiting.SpendLuck: (
                6 * bool(rolled),
                lambda: {"roll": pick(rolled), "effect": rng.choice(["reroll", "success"])},
            ),
            actions.Sleep: (acts, act),
            actions.Rest: (acts / 2, act),
            actions.Hunt: (acts, lambda: act(stat=rng.choice([None, "instinct", "agility"]))),
            actions.TreatWounds: (acts, tend),
            actions.TreatDisease: (acts, tend),
            actions.Hide: (acts * 2, lambda: act(watcher=self.maybe())),
            handling.Equip: handle(1, lambda item: item.wearable),
            handling.Unequip: handle(1.5, lambda item: item.equipped),
            handling.Eat: handle(3, lambda item: item.edible or item.unidentified),
            handling.Use: handle(
                2, lambda item: item.usable, lambda held: {"target": self.neighbour(held["character"])}
            ),
            handling.HandOver: handle(2, bool, lambda held: {"to": self.neighbour(held["character"]), **part(held)}),
            OfferBarter: (1.5, self.offer),
            AnswerBarter: (
                3 * bool(view.barters),
                lambda: {"barter": pick(view.barters), "accept": rng.random() < 0.5},
            ),
            ShowWares: (0.5, self.wares),
            SetPortrait: (0.2, lambda: anyone(upload=None)),
            handling.Drop: handle(1.5, bool, part),
            handouts.EditItem: handle(1, bool, lambda _held: rng.choice(ANYTHING)),
            handouts.RemoveItem: handle(1, bool, part),
            handouts.AddItem: (2, lambda: anyone(**rng.choice(ANYTHING), equipped=rng.random() < 0.5)),
            handouts.AddCondition: (2, lambda: anyone(**self.condition())),
            RemoveCondition: (bool(marked), lambda: self.held_condition(marked)),
            handouts.AwardXp: (1, lambda: anyone(amount=rng.randint(1, 250))),
            handouts.SetWeather: (2, lambda: {"temperature": rng.randint(-3, 1)}),
            checks.Check: (2, self.check),
            checks.AskCheck: (1.5, lambda: anyone(stat="agility", difficulty=2, secret_difficulty=rng.random() < 0.5)),
            checks.AnswerCheck: (4 * bool(asked), lambda: {"character": pick(asked)}),
            WithdrawCheck: (bool(asked), lambda: {"character": pick(asked)}),
            waiting.AmendRoll: (
                2 * bool(view.open_rolls),
                lambda: {"roll": pick(view.open_rolls), "dice": rng.choice([-1, 1, 2])},
            ),
            FollowOrders: (6 * bool(on_orders), lambda: {"character": pick(on_orders)}),
            checks.Spot: (3 * bool(hidden), lambda: anyone(target=pick(hidden))),
            checks.Expose: (2, lambda: {"characters": [self.who(), self.who()], "strength": rng.randint(1, 4)}),
            creation.MakeCharacter: (
                view.has_room and len(self.living) < 4,
                lambda: {"name": "Newt", "archetype": rng.choice([None, *Archetype])},
            ),
            creation.AddCharacter: (5 * (len(self.living) < 4), lambda: self.newcomer(npc=rng.random() < 0.7)),
            PassCharacter: (0.5, lambda: anyone(player=rng.choice([None, *self.players]))),
            ArchiveCharacter: (0.5, anyone),
            RestoreCharacter: (3 * bool(view.archived), lambda: {"character": pick(view.archived)}),
            creation.ConfirmDeath: (bool(dying), lambda: {"character": pick(dying)}),
            sheet.Adjust: (6, lambda: {"character": pick(view.characters), **self.values()}),
            sheet.Describe: (0.5, lambda: anyone(history=f"Lived to day {view.turn}.")),
            catalogue.AddToCatalogue: (1, lambda: rng.choice(ANYTHING)),
            catalogue.EditCatalogue: (listed, lambda: {"item": pick(view.catalogue), "warmth": rng.randint(0, 2)}),
            catalogue.RemoveFromCatalogue: (listed / 2, lambda: {"item": pick(view.catalogue)}),
            catalogue.GiveItems: (listed, lambda: anyone(items=[{"item": pick(view.catalogue)}])),
            standing_orders.SetOrders: (2, lambda: anyone(orders=self.orders(), **self.conduct())),
            end_of_day.EndTurn: (1 if unrolled or view.fight else 12, self.waivers),
        }

    def exploring(self, standing, ready):
        """What characters do with the place that they are in."""
        view, squares = self.view, self.squares
        placed = [one for one in ready if one.square and one.place.open]
        mobile = [one for one in ready if one.square and one.load <= one.capacity]
        trips = [
            {"character": one.id, "square": at}
            for one in mobile
            for at, square in squares.items()
            if square.open and 0 < apart(at, one.square) <= one.speed
        ]
        sorties = [
            {"character": one.id, "square": at}
            for one in mobile
            for at, square in squares.items()
            if one.actions_left > 1 and not square.open and apart(at, one.square) == 1
            if all(apart(at, sealed) > 1 for sealed in self.sealed)
        ]
        piles = [{"character": one.id, "item": item.id} for one in standing for item in one.place.items]
        riddles = [
            {"character": one.id, "item": item.id}
            for one in ready
            for item in one.items + one.place.items
            if item.unidentified
        ]
        crops = [{"character": one.id, "resource": crop.resource} for one in placed for crop in one.place.yields]
        plans = [
            {"character": one.id, "recipe": recipe.id}
            for one in ready
            for recipe in view.recipes + [work.recipe for work in one.place.works]
        ]
        deeds = [{"character": one.id, "action": action.id} for one in ready for action in view.own_actions]

        def amiss(**fields):
            return lambda: {"character": self.who(), **fields}

        return {
            travel.Travel: self.one_of(4, trips, lambda: {"character": self.who(), "square": self.somewhere()}),
            travel.Scout: self.one_of(4, sorties, amiss(square=OFF_THE_MAP)),
            explore.Search: self.one_of(3, [{"character": one.id} for one in placed], amiss()),
            explore.Identify: self.one_of(3, riddles, amiss(item=NOTHING)),
            explore.Gather: self.one_of(4, crops, amiss(resource="Gold")),
            craft.Build: self.one_of(4, plans, amiss(recipe=NOTHING)),
            own_actions.Perform: self.one_of(4, deeds, amiss(action=NOTHING)),
            handling.PickUp: self.one_of(2, piles, amiss(item=NOTHING)),
        }

    def drawing(self):
        """What the GM does to the map, which stays small."""
        rng, somewhere, drawn = self.rng, self.somewhere, bool(self.squares)
        occupied = {one.square for one in self.living}
        free = [{"squares": [at]} for at in self.squares if at not in occupied]
        places = {None: self.view.camp} | self.squares
        things = [
            {"square": at, "thing": thing.id}
            for at, place in places.items()
            for thing in place.items + place.buildings + place.works + getattr(place, "finds", [])
        ]
        lairs = [one.square for one in self.living if one.npc and not one.met and one.square in self.unsealed]
        underfoot = [self.squares[at].terrain for at in sorted(occupied - {None})] or list(Terrain)
        return {
            editing.NewMap: (6 * (not drawn), lambda: {"width": 3, "height": rng.randint(2, 3)}),
            editing.SetSquares: (3 * drawn, lambda: {"squares": [self.square_edit()]}),
            editing.RemoveSquares: self.one_of(0.5, free, lambda: {"squares": [somewhere()]}),
            editing.GrowMap: (
                0.7 * (0 < len(self.squares) < 10),
                lambda: {"towards": rng.choice(["north", "east", "south", "west"])},
            ),
            editing.PlaceCharacters: (
                2 * drawn + 4 * bool(lairs),
                lambda: {"character": self.who(), "square": rng.choice([*lairs * 9, *[somewhere()] * 9, None])},
            ),
            square_contents.AddFind: (1.5 * drawn, lambda: {"square": somewhere(), **self.find()}),
            square_contents.AddBuilding: (0.5 * drawn, lambda: {"square": somewhere(), "name": "Fire", "warmth": 1}),
            square_contents.ClearAway: self.one_of(0.7, things, lambda: {"square": None, "thing": NOTHING}),
            square_contents.SetYields: (drawn, lambda: {"terrain": rng.choice(underfoot), "yields": YIELDS}),
        }

    def books(self):
        rng, pick, recipes, deeds = self.rng, self.pick, self.view.recipes, self.view.own_actions
        return {
            craft.AddRecipe: (0.5 if recipes else 3, lambda: rng.choice(RECIPES)),
            craft.EditRecipe: (bool(recipes) / 2, lambda: {"recipe": pick(recipes), **rng.choice(RECIPES)}),
            craft.RemoveRecipe: (bool(recipes) / 2, lambda: {"recipe": pick(recipes)}),
            own_actions.AddAction: (0.5 if deeds else 3, lambda: rng.choice(OWN_ACTIONS)),
            own_actions.EditAction: (bool(deeds) / 2, lambda: {"action": pick(deeds), **rng.choice(OWN_ACTIONS)}),
            own_actions.RemoveAction: (bool(deeds) / 2, lambda: {"action": pick(deeds)}),
        }

    def one_of(self, weight, choices, otherwise, more=None):
        """A line of the menu. With nothing to choose from it is rare, and likely to be refused."""

        def fields():
            chosen = self.rng.choice(choices) if choices else otherwise()
            return chosen | (more(chosen) if more else {})

        return weight * bool(choices), fields

    def somewhere(self):
        """Most often under somebody's feet, so that things meet."""
        occupied = [one.square for one in self.living if one.square in self.unsealed]
        return self.rng.choice((self.rng.random() < 0.6 and occupied) or self.unsealed or [OFF_THE_MAP])

    def square_edit(self):
        rng = self.rng
        x, y = self.somewhere() if self.unsealed else (-1, -1)
        unknown = [at for at, square in self.squares.items() if not square.open]
        if unknown and not self.sealed and rng.random() < 0.3:
            x, y = max(unknown)
            hoard = [{"needs": 1, "item": {"name": SECRET}}]
            return {"x": x, "y": y, "name": SECRET, "description": SECRET, "finds": hoard}
        edits = [
            {"open": True},
            {"open": False},
            {"terrain": rng.choice(list(Terrain)), "temperature": rng.randint(-2, 1)},
            {"name": "Old mill", "description": "It creaks.", "gm_notes": SECRET},
            {"yields": rng.choice([None, YIELDS[:1], YIELDS])},
            {"finds": [self.find()], "buildings": [{"name": "Fire", "warmth": 1}]},
        ]
        return {"x": x, "y": y} | rng.choice(edits) | rng.choice(edits)

    def find(self):
        if self.rng.random() < 0.2:
            return {"needs": 999, "item": {"name": SECRET}}
        return {"needs": self.rng.choice([0, 1, 1, 2]), "item": self.rng.choice(ANYTHING)}

    def items_of(self, key):
        """One of them, or none."""
        items = [item.id for one in self.living if one.id == key for item in one.items]
        return self.rng.sample(items, min(len(items), self.rng.choice([0, 1, 1])))

    def offer(self):
        other = self.neighbour(one := self.who())
        lots = {
            side: [{"item": item} for item in self.items_of(key)] for side, key in (("gives", one), ("wants", other))
        }
        return {"character": one, "to": other, **lots}

    def wares(self):
        trader = self.pick([one for one in self.living if one.npc])
        return {"character": trader, "items": self.items_of(trader)}

    def neighbour(self, key):
        """Usually somebody on the same square."""
        here = next((one.square for one in self.living if one.id == key), None)
        near = [one for one in self.living if one.square == here and one.id != key]
        return self.pick(near) if near and self.rng.random() < 0.8 else self.who()

    def pick(self, records):
        return self.rng.choice(records).id if records else NOTHING

    def who(self):
        return self.pick(self.living if self.rng.random() < 0.95 else self.view.characters)

    def maybe(self):
        return self.who() if self.rng.random() < 0.7 else None

    def faces(self, unrolled):
        if not unrolled:
            return {"roll": self.pick(self.view.open_rolls), "faces": [6]}
        roll = self.rng.choice(unrolled)
        size = roll.pool - len(roll.standing) + (self.rng.random() < 0.03)
        return {"roll": roll.id, "faces": [self.rng.randint(1, 6) for _ in range(size)]}

    def newcomer(self, *, npc):
        rng = self.rng
        fields = {"name": rng.choice(["Zip", "Blob", "Gnat"]), "luck": rng.choice([0, 1, 4]), "gm_notes": SECRET}
        kit = [thing | {"equipped": rng.random() < 0.5} for thing in rng.sample(ANYTHING, 3)]
        fields |= {"items": kit} | {stat.value: rng.randint(1, 5) for stat in Stat}
        if self.unsealed and rng.random() < 0.8:
            fields["square"] = self.somewhere()
        return fields | ({"npc": True, "met": rng.random() < 0.4} if npc else {"player": rng.choice(self.players)})

    def condition(self):
        rng = self.rng
        secret = rng.random() < 0.4
        return {
            "name": SECRET if secret else "Wet",
            "secret": secret,
            "dice": rng.randint(-2, 1),
            "pip": rng.randint(-1, 1),
            "temperature": rng.randint(-1, 0),
            "on": rng.sample(list(Purpose), rng.choice([0, 0, 5])),
            "turns": rng.choice([None, 1, 2]),
            "once": rng.random() < 0.3,
        }

    def held_condition(self, marked):
        bearer = self.rng.choice(marked or self.living)
        return {"character": bearer.id, "condition": self.pick(bearer.conditions)}

    def check(self):
        rng = self.rng
        fields = {"character": self.who(), "stat": rng.choice(list(Stat)), "difficulty": rng.choice([None, 0, 1, 3])}
        return fields | rng.choice([{}, {}, {}, {"secret": True, "label": SECRET}, {"secret_difficulty": True}])

    def values(self):
        rng = self.rng
        return rng.choice(
            [
                {"hp": rng.randint(0, 2)},
                {"hp": 1, "luck": 3, "disease": {"stage": 4, "strength": rng.randint(1, 3)}},
                {"disease": rng.choice([None, {"stage": rng.randint(1, 4)}, {"strength": 3}])},
                {"strength": rng.randint(1, 6)},
                {"fatigue": rng.randint(0, 14)},
                {"luck": rng.randint(0, 3)},
                {"status": rng.choice(["active", "active", "dying", "dead"])},
                {"hidden": rng.random() < 0.5, "met": True},
                rng.choice([{"archetype": rng.choice([None, *Archetype])}, {"square": self.somewhere()}]),
                rng.choice([{"max_hp": rng.randint(1, 8)}, {"dying_days": 1}, {"actions_left": 3}]),
            ]
        )

    def waivers(self):
        count = self.rng.choice([0, 0, 1, 3])
        waive = [{"character": self.who(), "step": self.rng.choice(list(Step))} for _ in range(count)]
        away = [one.id for one in self.living if one.has_orders and self.rng.random() < 0.7]
        return {"waive": waive, "orders": away}

    def orders(self):
        orders = [{"type": kind} for kind, action in STANDING_ORDERS.items() if needs_nothing(action)]
        orders += [{"type": "gather", "resource": "Gold"}, {"type": "treat_wounds", "target": self.who()}]
        orders += [{"type": "build", "recipe": recipe.id} for recipe in self.view.recipes[:1]]
        orders += [{"type": "perform", "action": action.id} for action in self.view.own_actions[:1]]
        return self.rng.sample(orders, self.rng.choice([0, 2, 3, 3]))

    def conduct(self):
        rng = self.rng
        fight = {"move": rng.choice(["attack", "full_attack", "flee"]), "target": rng.choice(["farthest", "most_hurt"])}
        flags = {name: rng.random() < 0.4 for name in ("eat_bad_food", "keep_rolls")}
        return flags | {"follow": self.maybe(), "fight": rng.choice([None, fight, fight])}
