"""A game under way, with an example of every command and every form that works in it."""

from typing import NamedTuple

from campaign.models import Record
from tests.support.party import Party
from tests.support.pictures import planted, shown

KIT = [
    {"name": "Tooth", "kind": "weapon", "equipped": True},
    {"name": "Coat", "kind": "clothing", "warmth": 1},
    {"name": "Rations", "kind": "food", "quantity": 3},
    {"name": "Salve", "heals": 1},
]
A1, B1, C1, A2, B2, C2, A3, B3, C3 = LAND = [[x, y] for y in range(3) for x in range(3)]
BOX = {"name": "Stove", "kind": "tool", "identify_needs": 3, "unknown_name": "Ticking box"}


def at(point, **fields):
    return {"x": point[0], "y": point[1], **fields}


class Scene(Party):
    """Anna plays Zip, and Boris Blob. Gnat is dying. The party has met the Wolf, and not the Lurker.

    The map is a 3 × 3 plain, of which A1, B1 and A2 are known. The Lurker is at C3. All the others are at B1, where
    some pebbles and a mystery lie.
    """

    def __init__(self, dice="table", **house_rules):
        super().__init__(dice=dice, **house_rules)
        # Nearly every request would read the starter kit, or draw it.
        Record.objects.filter(campaign=self.id, kind__in=("catalogue", "recipe", "terrain", "beast")).delete()
        self.do("set_squares", squares=[at(point, open=point in (A1, B1, A2)) for point in LAND])
        self.do("add_find", square=B1, needs=0, item={"name": "Pebbles", "kind": "resource", "quantity": 4})
        self.do("add_find", square=B1, needs=0, item=BOX)
        self.do("set_yields", terrain="plain", yields=[{"resource": "Straw"}])
        self.cairn = self.make("add_recipe", name="Cairn", actions=2, building={"name": "Cairn"})
        self.fishing = self.make("add_action", name="Fish", stat="agility", difficulty=1)
        stats = {"strength": 4, "agility": 3, "instinct": 3, "square": B1}
        zip_ = {"name": "Zip", "player": "anna", "hp": 3, "luck": 2, "items": KIT, "conditions": [{"name": "Muddy"}]}
        self.zip = self.make("add_character", **zip_, **stats)
        self.blob = self.make("add_character", name="Blob", player="boris", luck=0, hidden=True, **stats)
        self.gnat = self.make("add_character", name="Gnat", hp=0, dying_days=2, **stats)
        self.wolf = self.make("add_character", name="Wolf", npc=True, met=True, **stats)
        self.lurker = self.make("add_character", name="Lurker", npc=True, **stats | {"square": C3})
        self.lamp = self.make("add_to_catalogue", name="Lamp", kind="tool")
        self.rat = self.make("add_to_bestiary", name="Rat", strength=1, agility=2, instinct=2, items=KIT[:1])
        sheet = self.reader().game.character(self.zip)
        self.tooth, self.coat, self.rations, self.salve = (item.id for item in sheet.items)
        self.muddy = sheet.conditions[0].id
        self.pebbles, self.box = (item.id for item in sheet.place.items)

    def without_a_map(self):
        """Returns no fields, for the examples that start one."""
        self.do("place", characters=[self.zip, self.blob, self.gnat, self.wolf, self.lurker], square=None)
        self.do("remove_squares", squares=[[square["x"], square["y"]] for square in self.state()["squares"]])
        return {}

    def roll(self, faces=None, **check):
        """Opens a check of Zip's, on three dice."""
        roll = self.do("check", **{"character": self.zip, "stat": "agility", "difficulty": 2} | check).reply["roll"]
        if faces:
            self.do("enter_dice", roll=roll["id"], faces=faces)
        return roll["id"]

    def fight(self):
        """Zip against the Wolf, in melee, unless a fight is on."""
        if not self.reader().game.fight:
            self.all_dice_show(2)
            self.do("start_fight", fighters=[{"character": self.zip}, {"character": self.wolf}])

    def fight_on_orders(self):
        self.do("set_orders", character=self.zip, fight={"move": "attack"})
        self.fight()

    def asked(self):
        return {
            "character": self.zip,
            "check": self.make("ask_check", character=self.zip, stat="agility", label="Jump"),
        }

    def throw(self):
        """Both strike and miss. Zip has Luck, so the round waits."""
        self.fight()
        self.do("declare", character=self.zip, move="attack", target=self.wolf)
        self.do("declare", character=self.wolf, move="attack", target=self.zip)
        self.do("resolve_round")
        self.all_dice_show(2)

    def second_round(self):
        self.throw()
        self.do("close_round")


class Brawl(Scene):
    """Zip and Blob, at 0, face the Wolf at 1 and two rats at 3. Nobody has declared."""

    def __init__(self):
        super().__init__()
        fighters = [{"character": self.zip}, {"character": self.blob}, {"character": self.wolf, "position": 1}]
        self.do("start_fight", fighters=fighters, enemies=[{"beast": self.rat, "count": 2, "position": 3}])
        self.rats = [fighter.character for fighter in self.reader().game.fight.fighters[3:]]


class Watched(Scene):
    """With those who must be kept out of it."""

    def __init__(self):
        super().__init__()
        self.shut_out = self.outsiders()


# Who may send it, from docs/api.md. The owner is Anna, as every example is about Zip.
MEMBER, PLAYER, OWNER, GM = "member", "player", "owner", "gm"
PRIVATE = "private"  # Anna and the GM; to the others it does not exist
AUTHOR = "author"  # Anna alone: not even the GM


def allowed(party, level):
    if level == AUTHOR:
        return [party.anna]
    ranks = [party.gm, party.anna, party.boris, party.spectator]
    return ranks[: {GM: 1, OWNER: 2, PRIVATE: 2, PLAYER: 3, MEMBER: 4}[level]]


class Example(NamedTuple):
    level: str
    fields: object


def given(**fields):
    """A value that starts with @ is the scene's id of that name."""
    ids = {name: value[1:] for name, value in fields.items() if str(value).startswith("@")}
    return lambda scene: fields | {name: getattr(scene, key) for name, key in ids.items()}


def plain(level, **fields):
    return Example(level, given(**fields))


def of_zip(level, **fields):
    return plain(level, **{"character": "@zip"} | fields)


def after(step, example):
    """The example, once the scene has taken this step."""

    def stepped(scene):
        step(scene)
        return example[1](scene)

    return type(example)(example.level, stepped, *example[2:])


def two_sides(scene):
    return {"fighters": [{"character": scene.zip}], "enemies": [{"beast": scene.rat, "count": 2}]}


def annas_post(scene):
    return {"event": scene.says("Helo", by=scene.anna)}


def zips_face(scene):
    """Everybody may fetch it."""
    scene.says(shown(upload := planted(scene)))
    return upload


def annas_note(scene):
    return {"article": scene.make("write_article", by=scene.anna, title="Suspects", text="Blob")}


def lore(scene):
    return {"article": scene.make("write_article", title="The hatch", text="It is warm.", secret=False)}


def old_lore(scene):
    scene.do("write_article", **(query := lore(scene)), text="")
    return query | {"version": scene.reader().articles.versions(query["article"])[0].id}


def gift(scene):
    item = scene.reader().game.character(scene.zip).items[0]
    return {"character": scene.zip, "to": scene.wolf, "gives": [{"item": item.id}]}


def offered_to_zip(scene):
    wanted = gift(scene)["gives"]
    return {"barter": scene.make("offer_barter", character=scene.wolf, to=scene.zip, wants=wanted), "accept": True}


def with_a_shell(scene):
    scene.shell = scene.make("add_item", character=scene.zip, name="Shell")
    return {"character": scene.zip, "to": scene.wolf}


def wolfs_wares(scene):
    return {"character": scene.wolf, "items": [scene.make("add_item", character=scene.wolf, name="Bone")]}


WORLD = {
    "write_article": plain(MEMBER, title="The hatch"),
    "delete_article": Example(PRIVATE, annas_note),
    "set_portrait": Example(OWNER, lambda scene: {"character": scene.zip, "upload": zips_face(scene)}),
    "offer_barter": Example(OWNER, gift),
    "answer_barter": Example(OWNER, offered_to_zip),
    "show_wares": Example(GM, wolfs_wares),
}

# Those of every campaign that write in the log.
POSTS = {
    "post": plain(MEMBER, text="Hello"),
    "edit_post": Example(AUTHOR, lambda scene: annas_post(scene) | {"text": "Hello"}),
    "withdraw_post": Example(AUTHOR, annas_post),
    "retract": Example(GM, annas_post),
    "free_roll": plain(PLAYER, dice="2d6"),
    "done": plain(PLAYER),
    "lift_wait": Example(OWNER, lambda scene: {"event": scene.says("Well?", by=scene.anna, awaits=["greta"])}),
    "nudge": Example(GM, lambda scene: {"member": scene.says("Well?", awaits=["boris"]) and "boris"}),
    "away": plain(MEMBER, until="2999-01-01"),
    "set_deadline": plain(GM, deadline="2999-01-01T12:00:00Z"),
}


def archived(scene):
    scene.do("archive_character", character=scene.blob)
    return {"character": scene.blob}


ARCHIVING = {"archive_character": plain(GM, character="@blob"), "restore_character": Example(GM, archived)}


def cellar(scene):
    """Makes a private room."""
    return {"room": scene.make("add_room", name="Cellar", private=True)}


ROOMS = {
    "add_room": plain(GM, name="Cellar", private=True, members=["anna"]),
    "move_to_room": Example(GM, lambda scene: cellar(scene) | {"characters": [scene.blob]}),
    "edit_room": plain(GM, room="first", name="The ford"),
    "reveal_room": Example(GM, cellar),
}
COMMANDS = {
    **POSTS,
    **WORLD,
    **ARCHIVING,
    **ROOMS,
    "set_orders": of_zip(OWNER, orders=[{"type": "sleep"}]),
    "make_character": plain(PLAYER, name="Newt"),
    "check": of_zip(OWNER, stat="strength", difficulty=1),
    "ask_check": of_zip(GM, stat="strength", difficulty=1),
    "answer_check": Example(OWNER, Scene.asked),
    "withdraw_check": Example(GM, Scene.asked),
    "amend_roll": Example(GM, lambda scene: {"roll": scene.roll([6, 3, 2]), "dice": 1, "reason": "A lever"}),
    "follow_orders": after(Scene.fight_on_orders, of_zip(GM)),
    "describe": of_zip(OWNER, history="Born in a tyre."),
    "pass_character": of_zip(OWNER, player="boris"),
    "enter_dice": Example(OWNER, lambda scene: {"roll": scene.roll(), "faces": [6, 3, 2]}),
    "spend_luck": Example(OWNER, lambda scene: {"roll": scene.roll([6, 3, 2]), "effect": "success"}),
    "keep": Example(OWNER, lambda scene: {"roll": scene.roll([6, 3, 2])}),
    "sleep": of_zip(OWNER),
    "rest": of_zip(OWNER),
    "hunt": of_zip(OWNER, stat="instinct"),
    "treat_wounds": of_zip(OWNER, target="@gnat"),
    "treat_disease": of_zip(OWNER, target="@blob"),
    "hide": of_zip(OWNER, watcher="@wolf"),
    "equip": of_zip(OWNER, item="@coat"),
    "unequip": of_zip(OWNER, item="@tooth"),
    "eat": of_zip(OWNER, item="@rations"),
    "use": of_zip(OWNER, item="@salve"),
    "hand_over": of_zip(OWNER, item="@rations", to="@blob", quantity=1),
    "drop": of_zip(OWNER, item="@rations", quantity=1),
    "pick_up": of_zip(OWNER, item="@pebbles", quantity=1),
    "travel": of_zip(OWNER, square=A1),
    "scout": of_zip(OWNER, square=B2),
    "search": of_zip(OWNER),
    "identify": of_zip(OWNER, item="@box"),
    "gather": of_zip(OWNER, resource="Straw"),
    "build": of_zip(OWNER, recipe="@cairn"),
    "perform": of_zip(OWNER, action="@fishing"),
    "new_map": Example(GM, Scene.without_a_map),
    "set_squares": plain(GM, squares=[at(C2, terrain="jungle")]),
    "remove_squares": plain(GM, squares=[A3]),
    "grow_map": plain(GM, towards="north"),
    "place": of_zip(GM, square=A2),
    "add_find": plain(GM, square=B1, needs=2, item={"name": "Rope"}),
    "add_building": plain(GM, square=B1, name="Hut"),
    "clear_away": plain(GM, square=B1, thing="@pebbles"),
    "set_yields": plain(GM, terrain="swamp", yields=[{"resource": "Reeds"}]),
    "add_recipe": plain(GM, name="Rope", item={"name": "Rope"}),
    "edit_recipe": plain(GM, recipe="@cairn", name="Wall", building={"name": "Wall"}),
    "remove_recipe": plain(GM, recipe="@cairn"),
    "add_action": plain(GM, name="Dig"),
    "edit_action": plain(GM, action="@fishing", name="Angle"),
    "remove_action": plain(GM, action="@fishing"),
    "add_character": plain(GM, name="Newt", player="anna"),
    "adjust": of_zip(GM, luck=5),
    "confirm_death": of_zip(GM, character="@gnat"),
    "spot": of_zip(GM, target="@blob"),
    "expose": of_zip(GM, strength=2),
    "add_condition": of_zip(GM, name="Wet", temperature=-1),
    "remove_condition": of_zip(GM, condition="@muddy"),
    "award_xp": of_zip(GM, amount=10),
    "set_weather": plain(GM, temperature=-1),
    "add_item": of_zip(GM, name="Rope"),
    "edit_item": of_zip(GM, item="@tooth", damage=2),
    "remove_item": of_zip(GM, item="@tooth"),
    "add_to_catalogue": plain(GM, name="Rope"),
    "edit_catalogue": plain(GM, item="@lamp", warmth=1),
    "remove_from_catalogue": plain(GM, item="@lamp"),
    "give_items": Example(GM, lambda scene: {"character": scene.zip, "items": [{"item": scene.lamp}]}),
    "add_to_bestiary": plain(GM, name="Toad"),
    "edit_bestiary": plain(GM, beast="@rat", name="Mouse"),
    "remove_from_bestiary": plain(GM, beast="@rat"),
    "start_fight": Example(GM, two_sides),
    "join_fight": after(Scene.fight, Example(GM, lambda scene: {"fighters": [{"character": scene.blob}]})),
    "place_fighter": after(Scene.fight, of_zip(GM, position=-1)),
    "leave_fight": after(Scene.fight, of_zip(GM)),
    "end_fight": after(Scene.fight, plain(GM)),
    "declare": after(Scene.fight, of_zip(OWNER, move="attack", target="@wolf")),
    "repeat_orders": after(Scene.second_round, plain(GM)),
    "resolve_round": after(Scene.fight, plain(GM)),
    "close_round": after(Scene.throw, plain(GM)),
    "end_turn": plain(GM),
    "undo": plain(GM),
    "pin_notes": plain(GM, text="Mind the hatch."),
    "configure": plain(GM, settings={"min_pool": 2}),
}


class FormExample(NamedTuple):
    level: str
    query: object = lambda scene: {}
    typed: object = lambda scene: {}


about_zip, about_rations = given(character="@zip"), given(character="@zip", item="@rations")

SHARED_FORMS = {
    "archive_character": FormExample(GM, given(character="@blob")),
    "post": FormExample(MEMBER, typed=given(text="Hello", speaker="ooc")),
    "edit_post": FormExample(GM, lambda scene: {"event": scene.says("Helo")}, given(text="Hello")),
    "withdraw_post": FormExample(GM, lambda scene: {"event": scene.says("Oops")}),
    "new_article": FormExample(MEMBER, typed=given(title="The hatch")),
    "edit_article": FormExample(PRIVATE, annas_note, given(text="Gnat")),
    "publish_article": FormExample(GM, lambda scene: {"article": scene.make("write_article", title="The hatch")}),
    "restore_version": FormExample(GM, old_lore),
    "delete_article": FormExample(PRIVATE, annas_note),
    "offer_barter": FormExample(OWNER, with_a_shell, lambda scene: {f"gives-{scene.shell}": True}),
    "show_wares": FormExample(
        GM,
        lambda scene: {"character": wolfs_wares(scene)["character"]},
        lambda scene: {"items": scene.reader().game.character(scene.wolf).items[-1].id},
    ),
    "arrange": FormExample(GM, typed=given(characters="@blob", name="Cellar")),
    "edit_room": FormExample(GM, typed=given(name="The ford")),
    "reveal_room": FormExample(GM, cellar),
    "retract": FormExample(GM, lambda scene: {"entry": scene.do("post", text="Oops").key}),
    "free_roll": FormExample(PLAYER, typed=given(dice="2d6")),
    "away": FormExample(MEMBER, typed=given(until="2999-01-01")),
    "set_deadline": FormExample(GM, typed=given(deadline="2999-01-01T12:00")),
}
FORMS = {
    **SHARED_FORMS,
    "set_orders": FormExample(OWNER, about_zip, given(order0='{"type": "sleep"}')),
    "answer_check": FormExample(OWNER, Scene.asked, given(story="Up I go.")),
    "grant": FormExample(GM, about_zip, given(name="A lever", dice="1")),
    "amend_roll": FormExample(GM, lambda scene: {"roll": scene.roll([6, 3, 2])}, given(dice="1")),
    "make_character": FormExample(PLAYER, typed=given(name="Newt")),
    "describe": FormExample(OWNER, about_zip, given(history="Born in a tyre.")),
    "pass_character": FormExample(OWNER, about_zip, given(player="boris")),
    "hand_over": FormExample(OWNER, about_rations),
    "enter_dice": FormExample(OWNER, lambda scene: {"roll": scene.roll()}, given(faces="6 3 2")),
    "configure": FormExample(GM, typed=given(min_pool="2")),
    "pin_notes": FormExample(GM, typed=given(text="Mind the hatch.")),
    "add_character": FormExample(GM, typed=given(name="Newt")),
    "add_enemy": FormExample(GM, typed=given(name="Rat")),
    "adjust": FormExample(GM, about_zip, given(luck="5")),
    "add_item": FormExample(GM, about_zip, given(name="Rope")),
    "edit_item": FormExample(GM, about_rations, given(quantity="5")),
    "remove_item": FormExample(GM, about_rations),
    "give_items": FormExample(GM, about_zip, given(items="@lamp")),
    "add_to_catalogue": FormExample(GM, typed=given(name="Rope")),
    "edit_catalogue": FormExample(GM, given(item="@lamp"), given(warmth="1")),
    "check": FormExample(GM, about_zip),
    "expose": FormExample(GM, about_zip),
    "spot": FormExample(GM, given(target="@blob")),
    "add_condition": FormExample(GM, about_zip, given(name="Wet")),
    "award_xp": FormExample(GM, about_zip, given(amount="10")),
    "set_weather": FormExample(GM, typed=given(temperature="-1")),
    "end_turn": FormExample(GM),
    "drop": FormExample(OWNER, about_rations),
    "pick_up": FormExample(OWNER, given(character="@zip", item="@pebbles")),
    "grow_map": FormExample(GM, typed=given(towards="north")),
    "paint": FormExample(GM, typed=given(squares="A3:B3", brush="jungle")),
    "edit_square": FormExample(GM, given(square="B1"), given(name="The ford")),
    "add_find": FormExample(GM, given(square="B1"), given(listed="@lamp")),
    "add_own_find": FormExample(GM, given(square="B1"), given(name="Rope")),
    "add_building": FormExample(GM, given(square="B1"), given(name="Hut")),
    "place": FormExample(GM, given(square="A2"), given(characters="@zip")),
    "set_yields": FormExample(GM, given(terrain="plain"), given(yields1_0="Clover")),
    "add_recipe": FormExample(GM, typed=given(name="Wall")),
    "edit_recipe": FormExample(GM, given(recipe="@cairn"), given(actions="3")),
    "add_action": FormExample(GM, typed=given(name="Dig")),
    "edit_action": FormExample(GM, given(action="@fishing"), given(fatigue="2")),
    "add_to_bestiary": FormExample(GM, typed=given(name="Toad")),
    "edit_bestiary": FormExample(GM, given(beast="@rat"), given(strength="2")),
    "start_fight": FormExample(GM),
    "join_fight": after(Scene.fight, FormExample(GM, typed=lambda scene: {f"in-{scene.rat}": "2"})),
    "place_fighter": after(Scene.fight, FormExample(GM, about_zip, given(position="-1"))),
    "declare": after(Scene.fight, FormExample(GM)),
    "new_map": FormExample(GM, Scene.without_a_map),  # last, as those above need the map
}
Scene.commands, Scene.forms = COMMANDS, FORMS

# The pages that only one game has, with who may open them.
OWN_PAGES = {
    "svalker": {"map": MEMBER, "fight": MEMBER, "catalogue": GM, "book": GM, "bestiary": GM},
    "fate": {"conflict": MEMBER, "mobs": GM},
}


def pages_for(party, person):
    """The addresses of the campaign's pages that this member can open, but for forms."""
    urls = [party.url(name) for name in ("table", "story", "world", "log", "rules", "settings", "charts")]
    urls += [party.url("sheet", character.id) for character in party.reader(person).game.characters]
    urls += [party.url(name) for name, level in OWN_PAGES[party.system].items() if level != GM or person is party.gm]
    return ["/", *urls]
