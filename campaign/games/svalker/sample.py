"""The sample game: three days in the Rusty Gully, played with real commands."""

from collections.abc import Callable
from pathlib import Path

from django.utils.translation import gettext as _

from campaign.games.installed import Stage
from campaign.schema.articles import WriteArticle
from campaign.schema.commands import PinNotes, WritePost
from campaign.schema.posts import Voice
from rules.common.barter import ShowWares
from rules.common.portraits import SetPortrait
from rules.common.rooms import AddRoom
from rules.core.commands import Command
from rules.core.rooms import TALK_ROOM
from rules.core.schema import Json
from rules.svalker import handouts
from rules.svalker.characters import creation, sheet
from rules.svalker.day import actions, end_of_day, explore
from rules.svalker.items import catalogue, handling
from rules.svalker.map import editing, travel
from rules.svalker.rolls import checks, waiting
from rules.svalker.terms import Archetype, Stat
from rules.svalker.view import WholeView

SEED = 20

LAND = ("hhpjjjs", "hppjjss", "rpdjjjw", "rrddpww", "prppppw")
TERRAINS = dict(zip("hpjsrdw", ("hills", "plain", "jungle", "swamp", "ruins", "junkyard", "water"), strict=True))
GULLY, TRAIL = (2, 2), [(0, 1), (1, 1), (1, 2), (2, 2), (2, 3)]


class Story:
    def __init__(self, stage: Stage) -> None:
        self.send, self.upload, self.owner = stage.send, stage.upload, stage.owner
        self.look: Callable[[], WholeView] = stage.look

    def picture(self, name: str) -> str:
        return self.upload(Path(__file__).with_name("pictures") / f"{name}.webp")

    def act(self, *commands: Command) -> None:
        """Sends the commands, and accepts every roll as it falls."""
        for command in commands:
            self.send(command)
            while rolls := self.look().open_rolls:
                self.send(waiting.Keep(roll=rolls[0].id))

    def narrates(self, text: str, room: str | None = None) -> None:
        self.send(WritePost(voice=Voice.NARRATION, text=text, room=room))

    def says(self, character: str, text: str) -> None:
        self.send(WritePost(character=character, text=text))

    def svalker(self, kit: list[str], **fields: object) -> str:
        character: str = self.send(creation.AddCharacter.model_validate(fields | {"square": GULLY}))["created"]
        listed = {item.name: item.id for item in self.look().catalogue}
        self.send(
            catalogue.GiveItems(character=character, items=[catalogue.Portion(item=listed[name]) for name in kit])
        )
        return character

    def item(self, character: str, name: str) -> str:
        holder = next(held for held in self.look().characters if held.id == character)
        return next(item.id for item in holder.items if item.name == name)

    def draw_the_map(self) -> None:
        squares: dict[tuple[int, int], Json] = {
            (x, y): {"x": x, "y": y, "terrain": TERRAINS[letter], "open": (x, y) in TRAIL}
            for y, row in enumerate(LAND)
            for x, letter in enumerate(row)
        }
        stove = {
            "name": _("Pocket stove"),
            "kind": "tool",
            "warmth": 1,
            "identify_needs": 6,
            "unknown_name": _("Ticking box"),
        }
        squares[GULLY] |= {
            "name": _("The hatch"),
            "description": _("Dead machines up to the rim, and a round door in the slope."),
            "finds": [{"needs": 1, "item": stove}, {"needs": 5, "item": {"name": _("Old pills"), "cures": 1}}],
        }
        squares[0, 3] |= {"name": _("The cold store"), "temperature": -2, "gm_notes": _("The crawler sleeps here.")}
        self.send(editing.SetSquares.model_validate({"squares": list(squares.values())}))

    def gather_the_party(self) -> None:
        self.send(
            PinNotes(
                text=_(
                    "This game is yours to play with. You are its GM, and you also play Wick.\n\n"
                    "Open Wick's sheet and settle the hunt. Start a fight with the hound, from the table. "
                    "Spend the others' actions from their sheets: Owl is in a private room. "
                    "Then end the day, and read in the log what came of it. Anything can be undone."
                )
            )
        )
        self.wick = self.svalker(
            [_("Rebar spear"), _("Tarp cloak"), _("Dried beetles")],
            name=_("Wick"),
            player=self.owner,
            archetype=Archetype.AGILE,
            strength=3,
            agility=5,
            instinct=2,
            looks=_("All elbows, under a cloak three sizes too big."),
            personality=_("First into any hole, and first out of it."),
        )
        self.boulder = self.svalker(
            [_("Pipe club"), _("Quilted jacket"), _("Unlabelled tin"), _("Puddle jelly")],
            name=_("Boulder"),
            archetype=Archetype.STRONG,
            strength=5,
            agility=3,
            instinct=2,
            looks=_("Wide, mossy on the north side."),
            personality=_("Eats first and asks afterwards."),
        )
        self.owl = self.svalker(
            [_("Slingshot"), _("Needle and gut"), _("Herb pouch"), _("Unlabelled tin")],
            name=_("Owl"),
            archetype=Archetype.CLEVER,
            strength=3,
            agility=2,
            instinct=5,
            looks=_("Welding goggles, never taken off."),
            personality=_("Knows a remedy for everything, and a worse story."),
            gm_notes=_("Has been to the gully before, and is not telling."),
        )

    def prepare_the_world(self) -> None:
        gully = _(
            "A dump of the old people's machines, a day's walk long. Nothing rusts here as fast as it should.\n\n"
            "![The gully, as Owl draws it](upload:%(map)s)\n\n"
            "[[Owl]] drew this from hearsay. It is very exact, for hearsay. The cross is [[the cold store]]."
        )
        truth = _("The machines were not dumped. They were called, by whatever ticks under the hatch.")
        store = _("A windowless ruin with frost on its north wall, even in summer. Something sleeps there by day.")
        self.act(
            SetPortrait(character=self.wick, upload=self.picture("wick")),
            SetPortrait(character=self.owl, upload=self.picture("owl")),
            WriteArticle(title=_("The cold store"), text=store, gm_text=_("Publish this when they find the tracks.")),
            WriteArticle(
                title=_("The Rusty Gully"), text=gully % {"map": self.picture("gully")}, gm_text=truth, secret=False
            ),
        )

    def a_pedlar_comes(self) -> None:
        wares: list[Json] = [
            {"name": _("Dried beetles"), "kind": "food", "quantity": 4},
            {"name": _("Old pills"), "cures": 1},
        ]
        pedlar = {
            "name": _("Magpie"),
            "npc": True,
            "met": True,
            "attitude": "stranger",
            "square": (3, 2),
            "items": wares,
        }
        looks = _("A colander for a hat, and a coat that clinks.")
        magpie = self.send(creation.AddCharacter.model_validate(pedlar | {"looks": looks}))["created"]
        self.act(
            SetPortrait(character=magpie, upload=self.picture("magpie")),
            ShowWares(character=magpie, items=[self.item(magpie, each["name"]) for each in wares]),
        )
        self.says(
            magpie, _("— Hungry? You look hungry. I take cloaks, boots and secrets. Not that one, I have that one.")
        )

    def first_day(self) -> None:
        self.narrates(
            _(
                "For nine days the path has followed the dead pylons east, and on the tenth it simply stops. "
                "Below lies a gully full of machines. They are heaped to the rim, wheel on wheel, as if they had "
                "all been running from the same thing and had all tripped at once.\n\n"
                "Half-way down the slope there is a round door, rusted shut. Somebody has scratched a word on it,"
                " and somebody else has taken great pains to scratch it out."
            )
        )
        self.says(
            self.wick,
            _(
                "I am down the slope before anybody can tell me not to, and put my ear to the iron.\n\n"
                "— It is *warm*. Why is it warm?\n"
                "— Sun, — says Owl, a little too quickly.\n"
                "There has been no sun since Tuesday."
            ),
        )
        heave = _("Warm means a stove, and a stove means soup. I move Wick aside and take hold of the wheel.")
        self.act(
            checks.Check(
                character=self.boulder, stat=Stat.STRENGTH, difficulty=2, label=_("force the hatch"), story=heave
            ),
            sheet.Adjust(character=self.boulder, hp=3),
        )
        self.narrates(
            _(
                "The hatch holds, holds, and then gives way all at once, and lands on Boulder's foot. The air "
                "that comes out smells of dust and hot wire. Far below, something that had been ticking stops, as"
                " if to listen."
            )
        )
        self.says(
            self.owl,
            _(
                "— Sit. No, not on the foot.\n"
                "I thread the needle, and tell him about a man I knew who lost the whole leg this way. It keeps "
                "his eyes on me, and off the letters on the door."
            ),
        )
        self.act(
            actions.TreatWounds(character=self.owl, target=self.boulder),
            actions.Hunt(character=self.wick),
            actions.Rest(character=self.wick),
            handouts.AwardXp(characters=[self.wick, self.boulder, self.owl], amount=20),
            end_of_day.EndTurn(),
        )

    def second_day(self) -> None:
        self.narrates(
            _(
                "Rain since dawn, the thin orange kind that stains. It drums on ten thousand bonnets, each with a"
                " note of its own, so that you have to shout. Just inside the hatch it is dry. There is a ledge, "
                "a row of hooks with one coat missing, and a puddle in which something looks very nearly edible."
            )
        )
        self.says(self.boulder, _("— It wobbled at me first."))
        self.act(
            handouts.AddCondition(characters=[self.wick, self.owl], name=_("Wet"), temperature=-1, turns=1),
            handling.Eat(character=self.boulder, item=self.item(self.boulder, _("Puddle jelly"))),
            explore.Search(character=self.owl),
        )
        box = next(item for square in self.look().squares for item in getattr(square, "items", []))
        self.says(
            self.wick,
            _(
                "Owl did not search. I know what searching looks like, I do it all day. Owl walked to the third "
                "hook, reached behind it without looking, and took out a box.\n\n"
                "I say nothing. I count the coats again, and then I look at Owl's."
            ),
        )
        self.act(
            handling.PickUp(character=self.owl, item=box.id),
            actions.Sleep(character=self.owl),
            actions.Sleep(character=self.wick),
            end_of_day.EndTurn(),
        )

    def third_day(self) -> None:
        crawler = creation.AddCharacter(
            name=_("Rust crawler"),
            npc=True,
            met=True,
            square=GULLY,
            strength=4,
            agility=2,
            instinct=2,
            flee_difficulty=1,
            looks=_("A crab the size of a cart, wearing the cart."),
            gm_notes=_("It only wants its hatch back."),
        )
        self.narrates(
            _(
                "You are woken by the gully rearranging itself. One of the heaps has got up on six legs, and is "
                "coming down the slope with a noise like a kitchen falling downstairs.\n\n"
                "It stops at the open doorway. It feels all round the edge with one enormous claw, slowly, the "
                "way a tongue goes round the place where a tooth was."
            )
        )
        listed = next(beast for beast in self.look().bestiary if beast.name == _("Rag hound"))
        hound = listed.model_dump(exclude={"id"})
        watcher = self.send(crawler)["created"]
        hiding = _("I get into a washing machine, and think like laundry.")
        self.act(
            actions.Hide(character=self.wick, watcher=watcher, story=hiding),
            travel.Scout(character=self.wick, square=(3, 2)),
            explore.Identify(character=self.owl, item=self.item(self.owl, _("Pocket stove"))),
            editing.PlaceCharacters(character=watcher, square=(0, 3)),
            actions.Sleep(character=self.boulder),
            end_of_day.EndTurn(),
            creation.AddCharacter.model_validate(hound | {"npc": True, "met": True, "square": (3, 2)}),
        )
        self.narrates(
            _(
                "By morning the crawler has gone off towards the ruins, dragging the hatch behind it like a child"
                " with a blanket. The packs are nearly empty, so today is for hunting.\n\n"
                "At the edge of the ferns lies a heap of old coats. They are the same cut as those on the hooks. "
                "As you watch, the heap yawns, shakes out its sleeves, and lifts its nose to the wind. **It is "
                "hunting too.**"
            )
        )

    def fourth_morning(self) -> None:
        room = self.send(AddRoom(name=_("Behind the hatch"), private=True, characters=[self.owl]))["created"]
        self.narrates(
            _(
                "While the others watch the ferns, you slip inside. The ladder is where you left it, years ago, "
                "and the eleventh rung is still loose. From here you can read the word on the inner door, which "
                "nobody has scratched out. It is ||your name||."
            ),
            room,
        )
        self.says(self.owl, _("I climb down quietly. They need not know about this yet."))
        self.send(
            WritePost(room=TALK_ROOM, text=_("This room is for talk out of character, so that the story stays clean."))
        )
        self.a_pedlar_comes()
        self.send(actions.Hunt(character=self.wick))


def script(stage: Stage) -> None:
    story = Story(stage)
    story.draw_the_map()
    story.gather_the_party()
    story.prepare_the_world()
    story.first_day()
    story.second_day()
    story.third_day()
    story.fourth_morning()
