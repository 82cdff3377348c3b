"""The table, laid for Fate. Commands are written as the API takes them, and dice as the sum of their four faces."""

import pytest

from rules.core.refusals import Refusal
from rules.fate.system import FateSystem
from tests.support.svalker.table import GM, Figure, Table

COMMANDS = {kind.model_fields["type"].default: kind for kind in FateSystem.commands}

# The author's example: one can shoot down but not up, and has to climb the wall.
STREET_AND_ROOF = {
    "zones": ["Street", "Roof"],
    "links": [
        {"from": "Roof", "to": "Street", "shoot": True},
        {"from": "Street", "to": "Roof", "move": {"skill": "athletics", "difficulty": 2}},
    ],
}


def faces(total):
    return [1 if total > 0 else -1] * abs(total) + [0] * (4 - abs(total))


def ids(value):
    match value:
        case Figure():
            return value.id
        case list():
            return [ids(part) for part in value]
        case dict():
            return {ids(key): ids(part) for key, part in value.items()}
    return value


class FateTable(Table):
    system = FateSystem()

    def command(self, data):
        return COMMANDS[data["type"]](**data)

    def do(self, kind, character=None, /, *, dice=None, by=GM, **fields):
        """`dice` is what the command's roll shows, or a list for several."""
        sums = [] if dice is None else dice if isinstance(dice, list) else [dice]
        data = {"type": kind} | ({"character": character} if character else {}) | fields
        return self.play(self.command(ids(data)), [face + 2 for total in sums for face in faces(total)], by)

    def no(self, kind, character=None, /, **fields):
        """What the command is refused with, as `code` or `code.case`."""
        with pytest.raises(Refusal) as refused:
            self.do(kind, character, **fields)
        return ".".join(filter(None, [refused.value.code, refused.value.case]))

    def hero(self, name, *, player="anna", tokens=0, **sheet):
        """Has no tokens, so that its rolls close at once."""
        return Figure(self, self.do("add_character", name=name, player=player, tokens=tokens, **sheet).created)

    def enemy(self, name, **sheet):
        return self.hero(name, player=None, npc=True, **sheet)

    def fight(self, *fighters, roof=()):
        entrants = [{"character": one, "zone": "Roof" if one in roof else "Street"} for one in fighters]
        return self.do("start_conflict", fighters=entrants, **STREET_AND_ROOF)

    def attack(self, attacker, *targets, dice=0, **fields):
        return self.do("attack", attacker, skill="melee", targets=list(targets), dice=dice, **fields)

    def defend(self, defender, dice=0):
        return self.do("defend", defender, skill="agility", dice=dice)

    def wound(self, attacker, victim, damage, **fields):
        """An unskilled attack, and a defence that falls short of it by `damage`."""
        self.attack(attacker, victim, dice=min(damage, 4), **fields)
        return self.defend(victim, min(damage, 4) - damage)

    @property
    def conflict(self):
        return self.view().conflict

    @property
    def turn(self):
        """The round, and who acts in it."""
        view = self.view()
        return view.conflict.round, view.character(view.conflict.acting).name

    def zone(self, character):
        return next(fighter.zone for fighter in self.conflict.fighters if fighter.character == character.id)

    def owed(self, by=GM):
        view = self.view(by)
        return [(view.character(wait.character).name, wait.owed) for wait in view.waiting]

    def holders(self):
        view = self.view()
        return {each.name: each.holder and view.character(each.holder).name for each in view.advantages}
