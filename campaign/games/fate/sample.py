"""The sample game: a stolen bell, and an argument about it on the quay."""

from collections.abc import Callable
from pathlib import Path

from django.utils.translation import gettext as _

from campaign.games.installed import Stage
from campaign.schema.articles import WriteArticle
from campaign.schema.commands import PinNotes, WritePost
from campaign.schema.posts import Voice
from rules.common.portraits import SetPortrait
from rules.common.rooms import AddRoom
from rules.core.commands import Command
from rules.core.rooms import TALK_ROOM
from rules.fate import advantages, scenes, tokens
from rules.fate.characters import creation
from rules.fate.conflict import actions, setup
from rules.fate.rolls import checks, spending, threats
from rules.fate.view import FateView

SEED = 3


class Story:
    def __init__(self, stage: Stage) -> None:
        self.send, self.upload, self.owner = stage.send, stage.upload, stage.owner
        self.look: Callable[[], FateView] = stage.look

    def picture(self, name: str) -> str:
        return self.upload(Path(__file__).with_name("pictures") / f"{name}.webp")

    def act(self, *commands: Command) -> None:
        """Sends the commands, and accepts every roll as it falls."""
        for command in commands:
            self.send(command)
            while waiting := self.look().open_rolls:
                self.send(spending.Keep(roll=waiting[0].id))

    def character(self, **fields: object) -> str:
        created: str = self.send(creation.AddCharacter.model_validate(fields))["created"]
        return created

    def gather_the_party(self) -> None:
        notes = _(
            "This game is yours to play with. You are its GM, and you also play Marta.\n\n"
            "A bolt is on its way to her: open her sheet and defend. Then run the conflict to its end, "
            "treat the wounded, and end the scene. Minnow is in a private room. Anything can be undone."
        )
        self.send(PinNotes(text=notes))
        self.marta = self.character(
            name=_("Marta"),
            player=self.owner,
            aspects=[_("A retired smuggler, or so she says"), _("Owes money in every port")],
            stunts=[_("Knows a back door to any warehouse")],
            skills={"agility": 3, "deceit": 2, "melee": 2, "streetwise": 1, "shooting": 1},
            items=[{"name": _("Boathook")}],
            looks=_("A tarred coat, with more pockets inside than out."),
        )
        self.osip = self.character(
            name=_("Brother Osip"),
            aspects=[_("A bell-ringer without a bell"), _("Cannot let a lie pass")],
            stunts=[_("A voice that carries across the harbour")],
            skills={"strength": 3, "medicine": 2, "will": 2, "lore": 1, "diplomacy": 1},
            physical={"max_stress": 3},
            looks=_("Huge, gentle and a little deaf."),
        )

    def prepare_the_world(self) -> None:
        harbour = _(
            "One channel leads through the reef, and in fog the pilots find it by ear, from [[the bell]].\n\n"
            "![A chart of the harbour](upload:%(chart)s)\n\n"
            "[[Marta]] knows a second channel, and has sworn to three magistrates that there is none."
        )
        bell = _("Cast two hundred years ago from the guns of a wreck. She is heard four miles out.")
        plot = _("Yarrow only carries her. The harbour master has ordered forty carts for Saturday.")
        self.act(
            SetPortrait(character=self.marta, upload=self.picture("marta")),
            SetPortrait(character=self.osip, upload=self.picture("osip")),
            WriteArticle(title=_("Who is behind it"), text=plot),
            WriteArticle(title=_("The bell"), text=bell, gm_text=_("See [[Who is behind it]]."), secret=False),
            WriteArticle(title=_("The harbour"), text=harbour % {"chart": self.picture("harbour")}, secret=False),
        )

    def in_the_tavern(self) -> None:
        self.act(
            scenes.SetScene(title=_("The Drowned Cat"), aspects=[_("Everybody is listening")]),
            WritePost(
                voice=Voice.NARRATION,
                text=_(
                    "For two hundred years the bell of Saint Odile has warned ships off the reef. It weighs as much "
                    "as a cow, it hung at the top of ninety steps, and this morning it is not there.\n\n"
                    "The grain fleet is due on Friday, and so is the fog. The harbour master has locked himself in "
                    "with a bottle. That leaves the back table of the *Drowned Cat*, and the two of you."
                ),
            ),
            WritePost(
                character=self.osip,
                text=_(
                    "— Thirty-one years I have rung her, and I slept through it.\n"
                    "— You sleep through her when she *rings*, — says Marta.\n"
                    "It is true, and it does not help. I put the end of the rope on the table. It has been cut very "
                    "neatly, by somebody who knows what rope costs."
                ),
            ),
            checks.Check(
                character=self.marta,
                skill="streetwise",
                difficulty=1,
                story=_("I buy the ferryman a drink, and ask who has hired a very sturdy barge."),
            ),
            tokens.OfferCompel(
                character=self.osip,
                aspect=_("Cannot let a lie pass"),
                text=_("Marta calls you two customs officers. Will you really say nothing?"),
            ),
            tokens.AnswerCompel(character=self.osip, accept=True, story=_("We are nothing of the kind, sir.")),
            WritePost(
                voice=Voice.NARRATION,
                text=_(
                    "The ferryman looks at the one, then at the other, and finishes Marta's drink as well as "
                    "his own.\n\n"
                    "— Then I never told you about Yarrow's barge, sitting a foot too low at the east quay. And I am "
                    "certainly not going there now to warn him.\n"
                    "He leaves at something near a run."
                ),
            ),
            checks.Buy(character=self.osip, name=_("A coil of rope"), price=0),
            scenes.EndTurn(),
        )

    def in_the_hold(self) -> None:
        hold = self.send(AddRoom(name=_("The barge's hold"), private=True))["created"]
        stowaway = self.character(
            name=_("Minnow"),
            room=hold,
            aspects=[_("Fits where nobody thinks to look")],
            skills={"agility": 2, "streetwise": 2, "deceit": 1},
        )
        below = _(
            "You only wanted somewhere dry for the night. Now the floor is rocking, the hatch is bolted, and "
            "something huge and bronze hums beside you whenever a wave strikes the hull.\n\n"
            "Overhead, a small neat voice is counting money. It says that by Saturday there will be ||grain "
            "all over the beach, free to whoever has carts ready||."
        )
        self.act(
            WritePost(room=hold, voice=Voice.NARRATION, text=below),
            WritePost(character=stowaway, text=_("I feel along it for the clapper. Nobody knows that I am here.")),
            WritePost(room=TALK_ROOM, text=_("This room is for talk out of character, so that the story stays clean.")),
        )

    def on_the_quay(self) -> None:
        quay, barge, crane = _("Quay"), _("Barge"), _("Crane")
        weather = _("Dusk, a falling tide, and the first of the fog.")
        self.send(scenes.SetScene(title=_("The east quay"), description=weather, aspects=[_("Wet stone, dark water")]))
        mobs = {mob.name: mob.id for mob in self.look().mobs}
        skipper = self.character(
            name=_("Skipper Yarrow"),
            npc=True,
            aspects=[_("Everything has a price by weight")],
            skills={"melee": 2, "will": 2, "deceit": 1},
            tokens=0,
            looks=_("Small, neat, and sitting on something large under a tarpaulin."),
            gm_notes=_("Was paid by the wreckers, and would change sides for more."),
        )
        conflict = {
            "zones": [crane, quay, barge],
            "descriptions": {crane: _("Forty feet of wet ladder, and a view of everything.")},
            "links": [
                {"from": crane, "to": quay, "shoot": True, "move": {}},
                {"from": crane, "to": barge, "shoot": True},
                {"from": quay, "to": crane, "move": {"skill": "strength", "difficulty": 2}},
                {"from": quay, "to": barge, "shoot": True, "move": {"skill": "agility", "difficulty": 1}},
                {"from": barge, "to": quay, "shoot": True, "move": {"skill": "agility", "difficulty": 1}},
            ],
            "fighters": [
                {"character": self.osip, "zone": quay},
                {"mob": mobs[_("Crossbowman")], "zone": crane},
                {"character": self.marta, "zone": quay},
                {"character": skipper, "zone": barge},
            ],
        }
        self.act(
            WritePost(
                voice=Voice.NARRATION,
                text=_(
                    "Word has run ahead of you. The east quay is empty, the way a quay is never empty by chance, and "
                    "the first rags of fog are already feeling their way between the masts.\n\n"
                    "The barge is casting off. A small man sits on her deck, on something large under a tarpaulin, "
                    "and raises his hat to you. **High up on the crane, somebody stops pretending to mend it.**"
                ),
            ),
            setup.StartConflict.model_validate(conflict),
            advantages.CreateAdvantage(
                character=self.osip,
                skill="strength",
                name=_("The barge is hauled back"),
                target=skipper,
                story=_("I take hold of the mooring line, and walk backwards."),
            ),
            threats.Defend(character=skipper, skill="agility"),
        )
        shooter = self.look().waiting[0].character
        shot = _("A bowstring twangs overhead.")
        self.act(actions.Attack(character=shooter, skill="shooting", targets=[self.marta], reach="ranged", story=shot))


def script(stage: Stage) -> None:
    story = Story(stage)
    story.gather_the_party()
    story.prepare_the_world()
    story.in_the_tavern()
    story.in_the_hold()
    story.on_the_quay()
