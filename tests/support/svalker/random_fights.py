"""The part of random play that starts fights and plays them. They are kept short, to leave room for the rest."""

from rules.svalker.fight import bestiary, orders, rounds, setup
from tests.support.svalker.random_stock import BEASTS, NOTHING


class Fray:
    def __init__(self, moment):
        self.moment, self.rng, self.view = moment, moment.rng, moment.view
        self.fight = self.view.fight
        self.fighters = self.fight.fighters if self.fight else []
        unrolled = {roll.character for roll in self.view.open_rolls if roll.faces is None}
        self.free = [one for one in moment.living if one.hp and not one.fighting and one.id not in unrolled]

    def menu(self):
        rng, fight, pick, beasts = self.rng, self.fight, self.moment.pick, self.view.bestiary
        on, rolling = bool(fight), bool(fight and fight.rolling)
        declaring = on and not rolling
        owing = [one for one in self.fighters if declaring and one.acts and not one.declared]
        closable = rolling and all(roll.faces is not None for roll in self.view.open_rolls if roll.in_round)
        return {
            bestiary.AddToBestiary: (0.4 if beasts else 2, lambda: rng.choice(BEASTS)),
            bestiary.EditBestiary: (bool(beasts), lambda: {"beast": pick(beasts), **rng.choice(BEASTS)}),
            bestiary.RemoveFromBestiary: (bool(beasts) / 2, lambda: {"beast": pick(beasts)}),
            setup.StartFight: (2.5 * (not on and len(self.free) > 1), self.opening),
            setup.JoinFight: (9 * (on and bool(self.free)), lambda: {"fighters": self.entrants(rng.choice("abc"))}),
            setup.PlaceFighter: (6 * on, self.placing),
            setup.LeaveFight: (5 * on, lambda: {"character": self.anybody()}),
            setup.EndFight: (on and 2 + 20 * (fight.round - 1), dict),
            orders.Declare: (200 * bool(owing), lambda: self.order(owing)),
            orders.RepeatOrders: (150 * (on and fight.can_repeat), dict),
            rounds.ResolveRound: (declaring * (15 if owing else 200), dict),
            rounds.CloseRound: (60 * closable, dict),
        }

    def stance(self, side):
        return {"side": side, "position": self.rng.choice([0, 0, 0, 1, 3]), "surprised": self.rng.random() < 0.12}

    def entrants(self, sides):
        chosen = self.rng.sample(self.free, min(len(sides), len(self.free)))
        return [{"character": one.id, **self.stance(side)} for one, side in zip(chosen, sides, strict=False)]

    def opening(self):
        # A crowd would slow every later view.
        if self.view.bestiary and len(self.moment.living) < 6 and self.rng.random() < 0.6:
            pack = {"beast": self.moment.pick(self.view.bestiary), "count": self.rng.choice([1, 1, 2])}
            return {"fighters": self.entrants("a"), "enemies": [pack | self.stance("b")]}
        return {"fighters": self.entrants(self.rng.choice(["ab", "ab", "abb", "abc"]))}

    def anybody(self):
        return self.rng.choice(self.fighters).character if self.fighters else NOTHING

    def placing(self):
        field, value = self.rng.choice(list(self.stance(self.rng.choice("abc")).items()))
        return {"character": self.anybody(), field: value}

    def order(self, owing):
        rng = self.rng
        fighter = rng.choice(owing) if owing else None
        enemies = [one for one in self.fighters if fighter and one.side != fighter.side]
        if not enemies:
            return {"character": self.moment.who(), "move": "full_defence"}
        target = rng.choice(enemies)
        moves = ["attack", "attack", "full_attack", "full_defence", "retreat", "flee", "flee"]
        moves += ["approach"] * 3 * (target.position != fighter.position)
        aim = {"target": target.character, "strike": rng.random() < 0.8}
        return {"character": fighter.character, "move": rng.choice(moves), **aim}
