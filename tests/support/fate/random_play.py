"""Random games of Fate. Most commands make sense where they are sent; some do not."""

import random

from rules.core.refusals import Refusal
from rules.fate.characters.character import Severity
from tests.rules.svalker.test_properties import CountedDice
from tests.support.fate.table import COMMANDS, FateTable
from tests.support.random_rooms import ROOM_COMMANDS, with_rooms
from tests.support.svalker.table import GM, SEATS

SECRET = "Hush-hush"
TYPED = ["Ada", "Thug", "Rat", "Street", "Roof", "Cellar", "Sailing", "Honour", "Rope", "Sand", "Ouch", "Vain", SECRET]
ANSWERS = {
    "check": ["answer_check", "answer_check", "withdraw_check"],
    "dice": ["enter_dice"],
    "spend": ["keep", "keep", "spend_token", "use_advantage"],
    "defence": ["follow_orders", "defend", "defend"],
    "absorb": ["absorb", "absorb", "give_up"],
    "verdict": ["give_verdict", "roll_fate_die"],
    "compel": ["answer_compel"],
    "barter": ["answer_barter"],
    "turn": ["attack"] * 5 + ["move", "move", "create_advantage", "small_action", "pass", "flee"],
}
MEDDLING = ["adjust", "adjust", "leave_conflict", "join_conflict", "set_order", "set_zones", "place_fighter"]


def random_house_rules(rng):
    return {
        "magic": rng.random() < 0.5,
        "skill_slots": rng.choice([None, 1]),
        "multi_target": rng.choice(["split", "split", "full"]),
        "advantage_ends_turn": rng.random() < 0.5,
        "recovery": rng.choice([[1, 3, 7], [0, 1, 1]]),
    }


class Whim:
    """One command, chosen by looking at the GM's view."""

    def __init__(self, rng, view):
        self.rng, self.view = rng, view
        self.wait = rng.choice(view.waiting) if view.waiting else None
        self.fighters = [fighter.character for fighter in view.conflict.fighters] if view.conflict else []
        self.able = [one for one in view.characters if one.status == "active"]

    def any(self, *options):
        return self.rng.choice(options)

    def some(self, options, most):
        return self.rng.sample(options, min(self.rng.randint(1, most), len(options)))

    def pick(self, records):
        return self.rng.choice(records).id if records else "nothing"

    def who(self):
        if self.fighters and self.rng.random() < 0.8:
            return self.any(*self.fighters)
        return self.pick(self.able if self.rng.random() < 0.8 else self.view.characters)

    def command(self):
        luck = self.rng.random()
        if len(self.able) < 4 and luck < 0.5:
            kind = "add_character"
        elif self.wait and luck < 0.55:
            kind = self.any(*ANSWERS[self.wait.owed])
        elif luck > 0.88:
            kind = self.any(*MEDDLING) if self.fighters else self.any("start_conflict", "treat", "treat", "oppose")
        else:
            kind = self.any(*(kind for kind, model in COMMANDS.items() if model not in ROOM_COMMANDS))
        who = self.wait.character if self.wait and self.rng.random() < (0.95 if luck < 0.55 else 0.4) else self.who()
        model = COMMANDS[kind]
        fields = {name: value for name, value in self.usual(who).items() if name in model.model_fields}
        return model(**fields | self.special(kind, self.view.character(who)))

    def usual(self, who):
        """For the fields that mean the same in many commands."""
        pick, wait = self.pick, self.wait
        return {
            "character": who,
            "target": (wait and wait.target) or self.who(),
            "targets": [self.who() for _ in range(self.any(1, 1, 2, 3))],
            "to": self.who(),
            "roll": (wait and wait.roll) or pick(self.view.open_rolls),
            "advantage": pick([each for each in self.view.advantages if each.holder == who] or self.view.advantages),
            "skill": self.any("melee", "melee", "melee", "Воля", "agility", "agility", "illusion", "Sailing"),
            "harm": self.any("physical", "physical", "mental", "Honour"),
            "reach": self.any("melee", "ranged"),
            "zone": self.any("Street", "Roof", "Roof", "Cellar"),
            "effect": self.any("bonus", "reroll"),
            "faces": [self.any(-1, 0, 1) for _ in range(self.any(*[4] * 9, 3))],
            "length": self.any("short", "long", "long"),
            "accept": self.any(True, False),
            "barter": pick(self.view.barters),
            "upload": None,
            "title": self.any("", "Roof"),
            "bonus": self.any(-1, 1),
            "defence": self.any("agility", "agility", None),
            "spend_stress": self.any(True, False),
            "price": self.any(-1, 2),
            **dict.fromkeys(["text", "aspect", "stunt"], "Vain"),
            "track": "Honour",
        }

    def special(self, kind, one):
        any_ = self.any
        match kind:
            case "add_character":
                npc = {"name": "Thug", "npc": True, "mob": any_(True, False), "met": any_(True, False)}
                sheet = {"skills": {"melee": any_(0, 3, 9), "medicine": 2}, "tokens": any_(0, 0, 2), "gm_notes": SECRET}
                kit = {"stunts": ["Vain"], "aspects": ["Vain"], "items": [{"name": "Rope", "quantity": 2}]}
                hero = {"name": "Ada", "player": any_("anna", "boris", None), "accepted": any_(True, False)}
                return any_(npc, hero | {"physical": {"consequences": {"mild": "Ouch"}}}) | sheet | kit
            case "make_character":
                return {"name": "Ada", "skills": {"illusion": 2}, "physical": {"max_stress": 3}}
            case "restore_character":
                return {"character": self.pick(self.view.archived)}
            case "pass_character":
                return {"player": any_("anna", "boris", None)}
            case "adjust":
                wounds = {any_(*Severity): any_("Ouch", None), "mild": "Ouch"}
                return any_(
                    *({"status": status} for status in ("active", "taken_out", "dead")),
                    {"physical": {"stress": 0, "consequences": wounds, "recovery": {"mild": any_(1, None)}}},
                    {"mental": {"consequences": wounds}, "skills": {"melee": any_(None, 4)}},
                    {"tokens": any_(0, 3), "gm_notes": SECRET * 2},
                    {"mob": any_(True, False), "met": any_(True, False), "accepted": False},
                )
            case "revise":
                return any_({"refresh": any_(1, 3)}, {"physical": {"max_stress": any_(2, 3)}}, {"looks": "Vain"})
            case "check":
                hidden = any_({}, {"secret": True, "label": SECRET}, {"secret_difficulty": True})
                return {"difficulty": any_(None, 1), "bonus": any_(0, 0, 0, 1)} | hidden
            case "create_advantage":
                return {"name": "Sand"} | any_({}, {"target": None, "difficulty": any_(0, 1)})
            case "add_advantage":
                return {"name": "Sand"}
            case "give_advantage":
                return {"character": None}
            case "keep":
                return {"shares": any_({}, {}, {}, {self.who(): any_(0, 1, 2, 3)})}
            case "absorb":
                ways = [way for threat in self.view.threats for way in threat.ways]
                way = any_(*ways) if ways else None
                return {"stress": way.stress, "consequences": dict.fromkeys(way.consequences, "Ouch")} if way else {}
            case "give_verdict":
                return any_({}, {"dies": True}, {"recovers": True})
            case "treat":
                hurt = [each for each in self.view.characters if each.physical.consequences]
                return {"target": self.pick(hurt), "harm": "physical", "severity": any_("mild", "mild", *Severity)}
            case "buy" | "add_item":
                return {"name": "Rope"}
            case "offer_barter":
                return {"gives": [{"item": self.pick(one and one.items), "quantity": any_(1, None)}]}
            case "show_wares":
                return {"items": [item.id for item in one.items][: any_(0, 1)] if one else []}
            case "declare_detail":
                return {"item": any_("", "Rope")}
            case "edit_item" | "remove_item" | "hand_over":
                return {"item": self.pick(one and one.items), "quantity": any_(1, 2)}
            case "add_condition":
                name = any_("Vain", SECRET)
                return {
                    "name": name,
                    "secret": name == SECRET,
                    "bonus": any_(-1, 2),
                    "turns": any_(None, 1),
                    "once": any_(True, False),
                }
            case "remove_condition":
                held = [(each.id, condition.id) for each in self.view.characters for condition in each.conditions]
                return dict(zip(("character", "condition"), any_(*held or [(self.who(), "nothing")]), strict=True))
            case "start_conflict":
                return self.layout() | {"fighters": self.entrants(5)}
            case "join_conflict":
                return {"fighters": self.entrants(1)}
            case "set_zones":
                layout = self.layout()
                old = self.view.conflict.zones if self.view.conflict else []
                return layout | {"moved": any_(None, {zone: any_(*layout["zones"]) for zone in old})}
            case "place_fighter":
                return {"side": any_("party", "enemies", "others")}
            case "set_order":
                return {"order": self.some(self.fighters, 3), "acting": any_(None, self.who())}
            case "add_skill":
                return {"name": "Sailing"}
            case "remove_skill":
                return {"skill": "Sailing"}
            case "add_track":
                return {"name": "Honour", "treated_with": any_("will", "Sailing")}
            case "add_mob":
                return {"name": "Rat", "looks": "Vain"}
            case "edit_mob":
                return {"mob": self.pick(self.view.mobs), "name": "Rat", "physical_stress": 0}
            case "remove_mob":
                return {"mob": self.pick(self.view.mobs)}
        return {}

    def layout(self):
        zones = self.any(["Street", "Roof"], ["Street", "Roof", "Cellar"], ["Cellar", "Street"])
        ways = [{}, {"skill": "agility", "difficulty": 1}, {"skill": "agility"}, None]
        pairs = [(start, to) for start in zones for to in zones if start != to]
        links = [{"from": a, "to": b, "shoot": self.any(True, False), "move": self.any(*ways)} for a, b in pairs]
        return {"zones": zones, "links": links}

    def entrants(self, most):
        free = [one for one in self.able if not one.fighting]
        entrants = [{"character": one.id} for one in self.rng.sample(free, min(most, len(free)))]
        mobs = [{"mob": mob.id, "count": 2} for mob in self.view.mobs[: self.any(0, 1)]]
        return entrants + mobs or [{"character": "nothing"}]


class Run:
    """Even seeds play with the server's dice, and odd ones with the table's."""

    def __init__(self, seed, *, rooms=False):
        self.rng, self.rooms = random.Random(seed), rooms
        self.table = FateTable(dice=("server", "table")[seed % 2], **random_house_rules(self.rng))
        self.view = self.table.view()

    def choose(self):
        command = Whim(self.rng, self.view).command()
        command = with_rooms(self.rng, self.view, command) if self.rooms else command
        offerers = (each.character for each in self.view.barters if each.id == getattr(command, "barter", None))
        one = self.view.character(next(offerers, getattr(command, "character", None)))
        owner = next((seat for seat in SEATS if one and seat.name == one.player), GM)
        senders = [GM] * 8 + [owner if command.sender == "player" else GM] * 8 + list(SEATS)
        return command, self.rng.choice(SEATS if command.type == "make_character" else senders)

    def dice(self):
        return CountedDice(self.rng, self.table.ids)

    def send(self, command, seat=GM):
        """The outcome, or None if it was refused."""
        dice = self.dice()
        try:
            outcome = self.table.play(command, dice, by=seat)
        except Refusal as refusal:
            if dice.drawn:
                raise AssertionError("a refusal came after a die") from refusal
            return None
        self.view = self.table.view()
        return outcome

    def moves(self, count):
        """Plays, and stops after each command that is accepted."""
        for _ in range(count):
            command, seat = self.choose()
            if self.send(command, seat):
                yield command
