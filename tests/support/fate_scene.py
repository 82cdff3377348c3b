"""A game of Fate under way, with an example of every command and every form that works in it."""

from campaign.models import Record
from sheets.fate.forms.choices import slug
from tests.support.party import Party
from tests.support.svalker_scene import (
    ARCHIVING,
    GM,
    OWNER,
    PLAYER,
    POSTS,
    ROOMS,
    SHARED_FORMS,
    WORLD,
    Example,
    FormExample,
    about_zip,
    after,
    given,
    of_zip,
    plain,
)

BLANKS = [0, 0, 0, 0]
ROOFTOPS = {
    "zones": ["Street", "Roof"],
    "links": [
        {"from": "Street", "to": "Roof", "move": {"skill": "strength", "difficulty": 2}},
        {"from": "Roof", "to": "Street", "shoot": True},
    ],
}


class FateScene(Party):
    """Anna plays Zip, and Newt, who is not yet accepted. Boris plays Blob. They have met the Wolf, not the Lurker.

    Only Zip has tokens, so only Zip's rolls wait once they have their dice.
    """

    def __init__(self):
        super().__init__("fate", dice="table")
        Record.objects.filter(campaign=self.id, kind="mob").delete()
        self.zip = self.make(
            "add_character",
            name="Zip",
            player="anna",
            skills={"melee": 2, "agility": 1},
            aspects=["Never backs down"],
            stunts=["Sees in the dark"],
            items=[{"name": "Rope", "quantity": 3}],
            conditions=[{"name": "Muddy"}],
        )
        bruised = {"consequences": {"mild": "Bruised"}}
        self.blob = self.make("add_character", name="Blob", player="boris", tokens=0, physical=bruised)
        self.newt = self.make("make_character", by=self.anna, name="Newt")
        self.wolf = self.make("add_character", name="Wolf", npc=True, met=True, tokens=0, skills={"melee": 3})
        self.lurker = self.make("add_character", name="Lurker", npc=True, tokens=0)
        self.rat = self.make("add_mob", name="Rat", skills={"melee": 1})
        self.cover = self.make("add_advantage", character=self.zip, name="Cover")
        self.do("add_skill", name="Sailing")
        self.do("add_track", name="Honour")
        sheet = self.reader().game.character(self.zip)
        self.rope, self.muddy = sheet.items[0].id, sheet.conditions[0].id

    def rolls(self, kind, faces, /, **fields):
        """Plays a command that rolls, and gives the roll its dice, if any. Returns the roll's id."""
        roll = self.do(kind, **fields).reply["roll"]["id"]
        if faces:
            self.do("enter_dice", roll=roll, faces=faces)
        return roll

    def roll(self, faces=None, **check):
        """Opens a check of Zip's, at +1."""
        return self.rolls("check", faces, **{"character": self.zip, "skill": "agility", "difficulty": 2} | check)

    def conflict(self, *order):
        """In the street. Zip has the turn, then the Wolf and Blob, unless another order is given."""
        fighters = [{"character": key} for key in order or (self.zip, self.wolf, self.blob)]
        self.do("start_conflict", fighters=fighters, **ROOFTOPS)

    def attacked(self):
        """The Wolf has struck at Zip with +3."""
        self.conflict(self.wolf, self.zip, self.blob)
        self.rolls("attack", BLANKS, character=self.wolf, skill="melee", targets=[self.zip])

    def attacked_on_orders(self):
        self.do("set_orders", character=self.zip, defence="agility")
        self.attacked()

    def asked(self):
        return {"character": self.zip, "check": self.make("ask_check", character=self.zip, skill="will", label="Jump")}

    def hit(self):
        """Zip has defended with 0, and has 3 to absorb."""
        self.attacked()
        self.do("keep", roll=self.rolls("defend", BLANKS, character=self.zip, skill="will"))

    def victory(self):
        """Zip has taken the Wolf out, and owes the verdict."""
        self.conflict()
        self.do("keep", roll=self.rolls("attack", BLANKS, character=self.zip, skill="melee", targets=[self.wolf]))
        self.rolls("defend", BLANKS, character=self.wolf, skill="will")
        self.do("give_up", character=self.wolf)

    def sweep(self):
        """Zip's attack of +2 on two waits to be shared."""
        self.conflict()
        return {"roll": self.rolls("attack", BLANKS, character=self.zip, skill="melee", targets=[self.wolf, self.blob])}

    def compelled(self):
        self.do("compel", character=self.zip, aspect="Never backs down")


def in_conflict(example):
    return after(FateScene.conflict, example)


def on_a_roll(**fields):
    return Example(OWNER, lambda scene: {"roll": scene.roll(BLANKS)} | given(**fields)(scene))


def two_sides(scene):
    return {"fighters": [{"character": scene.zip}, {"mob": scene.rat, "count": 2, "zone": "Roof"}], **ROOFTOPS}


def at_the_wolf(scene):
    return {"character": scene.zip, "skill": "melee", "targets": [scene.wolf]}


def about_the_attack(scene):
    scene.attacked()
    return {"character": scene.zip, "threat": scene.reader().game.threats[0].id}


def about_the_stunt(scene):
    return {"character": scene.zip, "stunt": slug(scene.reader().game.character(scene.zip).stunts[0])}


def about_the_blow(scene):
    scene.hit()
    return {"character": scene.zip, "threat": scene.reader().game.threats[0].id}


COMMANDS = {
    **POSTS,
    **WORLD,
    **ARCHIVING,
    **ROOMS,
    "make_character": plain(PLAYER, name="Eft", skills={"Атлетика": 2}),
    "pass_character": of_zip(OWNER, player="boris"),
    "revise": of_zip(OWNER, history="Born in a tyre."),
    "check": of_zip(OWNER, skill="will", difficulty=1),
    "ask_check": of_zip(GM, skill="will", difficulty=1),
    "answer_check": Example(OWNER, FateScene.asked),
    "withdraw_check": Example(GM, FateScene.asked),
    "amend_roll": Example(GM, lambda scene: {"roll": scene.roll(BLANKS), "bonus": 1, "reason": "A lever"}),
    "set_orders": of_zip(OWNER, defence="agility", spend_stress=True),
    "follow_orders": after(FateScene.attacked_on_orders, of_zip(GM)),
    "oppose": of_zip(OWNER, skill="deceit", target="@wolf"),
    "buy": of_zip(OWNER, name="Lamp", price=1),
    "enter_dice": Example(OWNER, lambda scene: {"roll": scene.roll(), "faces": [1, 0, -1, -1]}),
    "spend_token": on_a_roll(effect="bonus"),
    "use_advantage": on_a_roll(effect="reroll", advantage="@cover"),
    "keep": on_a_roll(),
    "create_advantage": of_zip(OWNER, skill="lore", name="A weak spot", difficulty=1),
    "give_advantage": plain(OWNER, advantage="@cover", to="@blob"),
    "treat": of_zip(OWNER, target="@blob", severity="mild"),
    "use_stunt": of_zip(OWNER, stunt="Sees in the dark"),
    "declare_detail": of_zip(OWNER, text="I packed a lamp.", item="Lamp"),
    "answer_compel": after(FateScene.compelled, of_zip(OWNER, accept=True)),
    "add_item": plain(OWNER, character="@newt", name="Lamp"),
    "remove_item": of_zip(OWNER, item="@rope", quantity=1),
    "hand_over": of_zip(OWNER, item="@rope", to="@blob"),
    "attack": in_conflict(Example(OWNER, at_the_wolf)),
    "move": in_conflict(of_zip(OWNER, zone="Roof")),
    "small_action": in_conflict(of_zip(OWNER, text="Shouts.")),
    "pass": in_conflict(of_zip(OWNER)),
    "flee": in_conflict(of_zip(OWNER)),
    "defend": after(FateScene.attacked, of_zip(OWNER, skill="agility")),
    "absorb": after(FateScene.hit, of_zip(OWNER, stress=1, consequences={"mild": "Bitten"})),
    "give_up": after(FateScene.hit, of_zip(OWNER)),
    "give_verdict": after(FateScene.victory, of_zip(OWNER, target="@wolf", dies=True)),
    "roll_fate_die": after(FateScene.victory, plain(GM, target="@wolf", face=4)),
    "add_character": plain(GM, name="Eft", player="anna"),
    "accept_character": plain(GM, character="@newt"),
    "adjust": of_zip(GM, tokens=5),
    "add_advantage": of_zip(GM, name="High ground"),
    "remove_advantage": plain(GM, advantage="@cover"),
    "compel": of_zip(GM, aspect="Never backs down"),
    "edit_item": of_zip(GM, item="@rope", quantity=5),
    "add_condition": of_zip(GM, name="Wet", bonus=-1),
    "remove_condition": of_zip(GM, condition="@muddy"),
    "take_rest": plain(GM, length="long"),
    "start_conflict": Example(GM, two_sides),
    "join_conflict": in_conflict(Example(GM, lambda scene: {"fighters": [{"character": scene.lurker}]})),
    "set_zones": in_conflict(plain(GM, zones=["Yard"])),
    "place_fighter": in_conflict(of_zip(GM, zone="Roof")),
    "set_order": in_conflict(plain(GM, acting="@blob")),
    "leave_conflict": in_conflict(of_zip(GM)),
    "end_conflict": in_conflict(plain(GM)),
    "add_skill": plain(GM, name="Riding"),
    "remove_skill": plain(GM, skill="Sailing"),
    "add_track": plain(GM, name="Sanity"),
    "remove_track": plain(GM, track="Honour"),
    "add_mob": plain(GM, name="Toad"),
    "edit_mob": plain(GM, mob="@rat", name="Mouse"),
    "remove_mob": plain(GM, mob="@rat"),
    "set_scene": plain(GM, title="The roofs"),
    "end_turn": plain(GM),
    "undo": plain(GM),
    "pin_notes": plain(GM, text="Mind the hatch."),
    "configure": plain(GM, settings={"magic": True}),
}

about_rope = given(character="@zip", item="@rope")

FORMS = {
    **SHARED_FORMS,
    "make_character": FormExample(PLAYER, typed=given(name="Eft")),
    "revise": FormExample(OWNER, about_zip, given(history="Born in a tyre.")),
    "pass_character": FormExample(OWNER, about_zip, given(player="boris")),
    "answer_check": FormExample(OWNER, FateScene.asked, given(story="Up I go.")),
    "grant": FormExample(GM, about_zip, given(name="A lever", bonus="1")),
    "amend_roll": FormExample(GM, lambda scene: {"roll": scene.roll(BLANKS)}, given(bonus="1")),
    "set_orders": FormExample(OWNER, about_zip, given(defence="agility")),
    "roll": FormExample(OWNER, about_zip),
    "create_advantage": FormExample(OWNER, about_zip, given(name="A weak spot")),
    "buy": FormExample(OWNER, about_zip, given(name="Lamp")),
    "treat": FormExample(OWNER, given(character="@zip", target="@blob", harm="physical", severity="mild")),
    "use_stunt": FormExample(OWNER, about_the_stunt),
    "declare_detail": FormExample(OWNER, about_zip, given(text="I packed a lamp.")),
    "give_advantage": FormExample(OWNER, given(advantage="@cover"), given(to="@blob")),
    "add_item": FormExample(OWNER, given(character="@newt"), given(name="Lamp")),
    "remove_item": FormExample(OWNER, about_rope),
    "hand_over": FormExample(OWNER, about_rope, given(to="@blob")),
    "enter_dice": FormExample(OWNER, lambda scene: {"roll": scene.roll()}, given(faces="+0--")),
    "attack": in_conflict(FormExample(OWNER, about_zip)),
    "move": in_conflict(FormExample(OWNER, given(character="@zip", zone="Roof"))),
    "small_action": in_conflict(FormExample(OWNER, about_zip, given(text="Shouts."))),
    "flee": in_conflict(FormExample(OWNER, about_zip)),
    "shares": FormExample(OWNER, FateScene.sweep),
    "defend": FormExample(OWNER, about_the_attack),
    "absorb": FormExample(OWNER, about_the_blow, given(way="1 mild", mild="Bitten")),
    "give_verdict": after(FateScene.victory, FormExample(OWNER, given(character="@zip", target="@wolf"))),
    "roll_fate_die": after(FateScene.victory, FormExample(GM, given(target="@wolf"), given(face="4"))),
    "configure": FormExample(GM, typed=given(magic=True)),
    "pin_notes": FormExample(GM, typed=given(text="Mind the hatch.")),
    "add_character": FormExample(GM, typed=given(name="Eft")),
    "add_enemy": FormExample(GM, typed=given(name="Toad")),
    "adjust": FormExample(GM, about_zip, given(tokens="5")),
    "accept_character": FormExample(GM, given(character="@newt")),
    "add_mob": FormExample(GM, typed=given(name="Toad")),
    "edit_mob": FormExample(GM, given(mob="@rat"), given(name="Mouse")),
    "check": FormExample(GM, about_zip),
    "compel": FormExample(GM, about_zip),
    "add_condition": FormExample(GM, about_zip, given(name="Wet")),
    "edit_item": FormExample(GM, about_rope, given(quantity="5")),
    "add_advantage": FormExample(GM, typed=given(name="High ground")),
    "take_rest": FormExample(GM, typed=given(characters="@zip")),
    "set_scene": FormExample(GM, typed=given(title="The roofs")),
    "end_turn": FormExample(GM),
    "add_skill": FormExample(GM, typed=given(name="Riding")),
    "add_track": FormExample(GM, typed=given(name="Sanity")),
    "start_conflict": FormExample(GM, typed=lambda scene: {f"{scene.wolf}-in": True}),
    "set_zones": in_conflict(FormExample(GM, typed=given(**{"zone-new1": "Cellar"}))),
    "join_conflict": in_conflict(FormExample(GM, typed=lambda scene: {f"{scene.rat}-in": "2"})),
    "place_fighter": in_conflict(FormExample(GM, about_zip, given(zone="Roof"))),
}
FateScene.commands, FateScene.forms = COMMANDS, FORMS


class WatchedFate(FateScene):
    """With those who must be kept out of it."""

    def __init__(self):
        super().__init__()
        self.shut_out = self.outsiders()
