"""A table with a fight on it. With real dice, a test can give each roll its successes by name."""

from rules.core.dice import BlankDice
from rules.svalker.fight.orders import Declare
from rules.svalker.fight.rounds import ResolveRound
from rules.svalker.fight.setup import JoinFight, StartFight
from rules.svalker.rolls.waiting import EnterDice
from tests.support.svalker.table import GM, Table

STRIKE, SHOT, PARRY, DODGE = "attack_melee", "attack_ranged", "defence_melee", "defence_ranged"
FLEE, CHASE = "flee", "chase"

CLUB = {"name": "Club", "kind": "weapon", "stat": "strength"}
SLING = {"name": "Sling", "kind": "weapon", "reach": "ranged"}


def entrant(who, position=0, side=None, **more):
    return {"character": who.id, "position": position, "side": side, **more}


def order(who, move, target=None, **more):
    return Declare(character=who.id, move=move, target=target and target.id, **more)


class Ring(Table):
    def start(self, *entrants):
        """Each is a character, a character with its position and perhaps its side, or an `entrant`."""
        rows = [one if isinstance(one, dict | tuple) else (one,) for one in entrants]
        return self.play(StartFight(fighters=[row if isinstance(row, dict) else entrant(*row) for row in rows]))

    def duel(self, gap=0, rat=None, **sheet):
        """Anna's Zip at 0, against a rat."""
        pair = self.svalker(**sheet), self.enemy(**rat or {})
        self.start(pair[0], (pair[1], gap))
        return pair

    def join(self, who, position=0, **more):
        return self.play(JoinFight(fighters=[entrant(who, position, **more)]))

    def declare(self, who, move, target=None, **more):
        return self.play(order(who, move, target, **more))

    @property
    def fight(self):
        return self.system.view(self.state(), GM).fight

    def at(self, *characters):
        """Where each stands; None for one who is not in the fight."""
        fight = self.fight
        line = {fighter.character: fighter.position for fighter in (fight.fighters if fight else [])}
        return [line.get(who.id) for who in characters]

    def open(self):
        return {(roll.character, roll.purpose): roll for roll in self.system.view(self.state(), GM).open_rolls}

    def roll(self, who, purpose):
        return self.open()[who.id, purpose]

    def throw(self):
        """Starts the rolling. Returns the dice and the pip of each roll called for, by name and purpose."""
        self.play(ResolveRound())
        return {(roll.name, roll.purpose): (roll.pool, roll.pip) for roll in self.open().values()}

    def enter(self, roll, successes):
        assert successes <= roll.pool
        faces = [6] * successes + [1] * (roll.pool - successes)
        # The only die left to the server is the dying clock.
        return self.play(EnterDice(roll=roll.id, faces=faces), Clock(self.ids))

    def score(self, *scores):
        """Enters all missing dice. Each score is a character, a purpose and successes; other rolls score nothing."""
        wanted, rolls = {(who.id, purpose): successes for who, purpose, successes in scores}, self.open()
        assert wanted.keys() <= rolls.keys()
        for key, roll in rolls.items():
            if roll.faces is None:
                self.enter(roll, wanted.get(key, 0))

    def round(self, *scores):
        called = self.throw()
        self.score(*scores)
        return called

    def told(self, code):
        return [event.params for event in self.log if event.code == code]


class Clock(BlankDice):
    def __init__(self, ids):
        super().__init__()
        self._ids = ids

    def roll(self, sides=6):
        assert sides == 3
        return 2

    def new_id(self):
        return next(self._ids)
