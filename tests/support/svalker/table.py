"""A game in memory, with scripted dice, so that a test reads like a moment of play."""

import json
from itertools import count

import pytest

from rules.core.commands import Role
from rules.core.dice import Dice
from rules.core.events import Audience
from rules.core.memory import Memory
from rules.core.refusals import Refusal
from rules.core.seats import Seat
from rules.core.state import Context
from rules.core.system import admit
from rules.svalker.characters.creation import AddCharacter
from rules.svalker.characters.sheet import Adjust
from rules.svalker.day.end_of_day import EndTurn, Waiver
from rules.svalker.map.editing import PlaceCharacters, SetSquares
from rules.svalker.system import SvalkerSystem

GM = Seat("seat-gm", "gm", Role.GM)
ANNA = Seat("seat-anna", "anna", Role.PLAYER)
BORIS = Seat("seat-boris", "boris", Role.PLAYER)
ONLOOKER = Seat("seat-onlooker", "onlooker", Role.SPECTATOR)
SEATS = (GM, ANNA, BORIS, ONLOOKER)

WORDS = {"raw_meat": "Raw meat", "hide": "Hide", "mystery": "Odd thing"}

TOOTH = {"name": "Sharp tooth", "kind": "weapon", "stat": "agility"}
RATIONS = {"name": "Rations", "kind": "food", "quantity": 9}
RAW_MEAT = {"name": "Raw meat", "kind": "food", "badness": 1}
COAT = {"name": "Coat", "kind": "clothing", "warmth": 1}
KIT = {"name": "Kit", "kind": "tool", "tool_for": ["treat_wounds", "treat_disease"]}
SALVE = {"name": "Salve", "heals": 2}
PILL = {"name": "Pill", "cures": 1}
RELIC = {"name": "Ray gun", "kind": "weapon", "identify_needs": 3, "unknown_name": "Odd tube"}


def through_json(data):
    return json.loads(json.dumps(data))


class JsonMemory(Memory):
    """Passes each record through JSON, as a database would."""

    def write(self, kind, key, data):
        self.save([(kind, key, through_json(data))])

    def snapshot(self):
        kinds = {}
        for kind, key, data in self.rows():
            kinds.setdefault(kind, {})[key] = through_json(data)
        return kinds

    @classmethod
    def of(cls, snapshot):
        return cls((kind, key, data) for kind, records in snapshot.items() for key, data in records.items())


class ScriptedDice(Dice):
    """Gives the faces that it was told to, and fails the test if asked for more."""

    def __init__(self, faces, ids):
        self.left, self._ids = list(faces), ids

    def roll(self, sides=6):
        assert self.left, f"the script has no face left for a d{sides}"
        face = self.left.pop(0)
        assert 1 <= face <= sides, f"a d{sides} cannot show {face}"
        return face

    def new_id(self):
        return next(self._ids)


class Figure:
    """A character whose attributes are always those of its present sheet, as the GM sees it."""

    def __init__(self, table, key):
        self._table, self.id = table, key

    def __getattr__(self, name):
        return getattr(self._table.sheet(self), name)

    @property
    def stage(self):
        return self.disease.stage if self.disease else 0

    def item(self, name):
        """The id of the first item of that name."""
        return next(item.id for item in self.items if item.name == name)


class Table:
    system = SvalkerSystem()

    def __init__(self, **house_rules):
        self.house_rules = house_rules
        self.memory = JsonMemory()
        self.ids = (f"id-{number:05}" for number in count(1))
        self.log = []
        state = self.state()
        state.begin()
        self.commit(state)

    def house(self, **house_rules):
        self.house_rules |= house_rules

    def state(self):
        return self.system.state(Context(self.memory, self.house_rules, lambda: SEATS, WORDS.__getitem__))

    def commit(self, state):
        self.changes = state.changes()
        for change in self.changes:
            self.memory.write(change.kind, change.key, change.after)

    def play(self, command, dice=(), by=GM):
        """`dice` is a `Dice`, or exactly the faces that the command draws."""
        scripted = not isinstance(dice, Dice)
        dice = ScriptedDice(dice, self.ids) if scripted else dice
        state = self.state()
        admit(state, by, command)
        outcome = self.system.resolve(state, by, command, dice)
        assert not (scripted and dice.left), f"faces were left over: {dice.left}"
        self.commit(state)
        self.log += outcome.events
        return outcome

    def refusal(self, command, by=GM):
        """The code that the command is refused with, before any die is drawn."""
        return self.refused(command, by).code

    def refused(self, command, by=GM):
        with pytest.raises(Refusal) as refused:
            self.play(command, by=by)
        return refused.value

    def draw(self, *rows):
        """A map from A1 on, in which `.` is an open square, `?` an unknown one, and a space none."""
        marks = [(x, y, mark) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != " "]
        self.play(SetSquares(squares=[{"x": x, "y": y, "open": mark == "."} for x, y, mark in marks]))

    def paint(self, x, y, **fields):
        return self.play(SetSquares(squares=[{"x": x, "y": y, **fields}]))

    def put(self, character, square):
        return self.play(PlaceCharacters(character=character.id, square=square))

    def square(self, x, y, by=GM):
        return next((seen for seen in self.view(by).squares if (seen.x, seen.y) == (x, y)), None)

    def opened(self):
        return {square.label for square in self.view(ANNA).squares if square.open}

    def svalker(self, name="Zip", *, player="anna", weapon=None, items=(), dice=(), **sheet):
        """Has 3 in each stat, and no Luck, so that its rolls close at once."""
        items = [*items, weapon | {"equipped": True}] if weapon else list(items)
        sheet = {"strength": 3, "agility": 3, "instinct": 3, "luck": 0} | sheet
        return Figure(self, self.play(AddCharacter(name=name, player=player, items=items, **sheet), dice).created)

    def enemy(self, name="Rat", **sheet):
        return self.svalker(name, player=None, npc=True, **sheet)

    def adjust(self, character, dice=(), **sheet):
        return self.play(Adjust(character=character.id, **sheet), dice)

    def end_day(self, dice=(), waive=()):
        """`waive` holds pairs of a character and a step."""
        return self.play(EndTurn(waive=[Waiver(character=who.id, step=step) for who, step in waive]), dice)

    def view(self, by=GM):
        return self.system.whole_view(self.state(), by)

    def sheet(self, character, by=GM):
        return next((seen for seen in self.system.view(self.state(), by).characters if seen.id == character.id), None)

    def pack(self, character):
        """How many there are of each name, in a character's pack or on a square."""
        items = character.items
        return {item.name: sum(other.quantity for other in items if other.name == item.name) for item in items}

    def waiting(self, character):
        """The character's one open roll, or None."""
        rolls = [roll for roll in self.view().open_rolls if roll.character == character.id]
        assert len(rolls) <= 1
        return rolls[0] if rolls else None

    def offers(self, character, by=GM):
        return self.system.offers(self.state(), by, character.id)

    def offer(self, character, by=GM, **fields):
        """The first offer whose command has these fields, or None."""
        return next((offer for offer in self.offers(character, by) if fields.items() <= offer.command.items()), None)

    def command(self, data):
        """The command that JSON, such as an offer's, stands for."""
        return next(kind for kind in self.system.commands if kind.model_fields["type"].default == data["type"])(**data)

    def preview(self, command):
        foreseen = self.system.preview(state := self.state(), GM, command)
        assert state.changes() == []
        return foreseen

    def public_log(self):
        return [
            (event.code, event.turn, event.character, event.params)
            for event in self.log
            if event.audience is Audience.EVERYONE
        ]

    def known_to(self, seat):
        """All that a player can read, as one text to look for secrets in."""
        view = self.view(seat)
        offers = [offer.dump() for own in view.characters if own.mine for offer in self.offers(own, seat)]
        return json.dumps([view.dump(), offers, self.public_log()])
