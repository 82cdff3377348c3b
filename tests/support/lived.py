"""Games with a past, and moving them in and out."""

import json

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.fate_scene import BLANKS, FateScene
from tests.support.pictures import planted, shown
from tests.support.svalker_scene import C3, Scene, at, gift, wolfs_wares

IMPORT = "/api/v1/campaigns/import/"


def talk(scene):
    """One of each thing that only the log holds."""

    def said(text, by, **fields):
        return scene.do("post", by=by, text=text, **fields).events.get().key

    said("Ёж under the **hatch** 🦔", scene.anna, character=scene.zip)
    said("Trust no marmot", scene.gm, to=["anna"])
    scene.do("edit_post", by=scene.boris, event=said("A tpyo", scene.boris), text="A typo")
    scene.do("retract", event=said("A rude walrus", scene.boris))
    scene.do("free_roll", dice="2d6 + 1", label="Ambush", secret=True)
    scene.do("pin_notes", text="Mind the hatch.")
    scene.do("adjust", character=scene.zip, gm_notes="Is a changeling")
    scene.do("add_condition", character=scene.zip, name="Cursed", secret=True, story="A chill.")
    scene.do("add_item", character=scene.blob, name="Mistake")
    scene.do("undo")
    scene.do("done", by=scene.boris)
    scene.do("archive_character", character=scene.make("add_character", name="Retired"))
    cellar = scene.make("add_room", name="Cellar", private=True, members=["anna"])
    said("Only Anna hears the drip", scene.gm, room=cellar)
    scene.do("edit_room", room=cellar, members=["boris"])
    said("Only Boris hears the splash", scene.gm, room=cellar)
    said("Same time next week?", scene.anna, room="talk")
    scene.do("withdraw_post", by=scene.anna, event=said("Never mind", scene.anna))
    asked = said("Who goes first, @boris?", scene.gm, awaits=["anna"])
    said("Not ||me||", scene.boris, reply_to=asked)
    scene.do("away", by=scene.spectator, until="2999-01-01")
    scene.do("set_deadline", deadline="2999-01-01T12:00Z")


def build_a_world(scene):
    """Articles for each kind of audience, pictures wherever one can be, and an open offer."""
    face, chart, plan = (planted(scene) for _ in range(3))
    scene.do("set_portrait", character=scene.zip, upload=face)
    hatch = scene.make("write_article", title="The hatch", text="Ask [[Zip]].", gm_text=f"A mouth. {shown(plan)}")
    scene.do("write_article", article=hatch, text=f"Ask [[Zip]]. {shown(chart)}", secret=False)
    scene.do("write_article", title="The plot", text="It is behind [[the hatch]].")
    scene.do("write_article", by=scene.anna, title="Suspects", text="Blob, surely.")
    attic = scene.make("add_room", name="Attic", private=True, members=["boris"])
    scene.do("write_article", title="A letter", text="Burn this.", secret=False, room=attic)
    scene.says(f"Look: {shown(planted(scene, scene.anna))}", by=scene.anna, to=["greta"])
    scene.do("adjust", character=scene.wolf, attitude="stranger")
    scene.do("show_wares", **wolfs_wares(scene))
    scene.do("offer_barter", by=scene.anna, **gift(scene))


class LivedSvalker(Scene):
    """On its second day, a round of a fight waits for Zip to keep the dice."""

    def __init__(self):
        super().__init__()
        self.do("configure", settings={"cold_illness": 2})
        self.do("set_squares", squares=[at(C3, gm_notes="The lair")])
        self.do("end_turn", story="Sleep well, @anna.")
        self.all_dice_show(5)
        talk(self)
        build_a_world(self)
        self.throw()
        self.waiting = next(roll.id for roll in self.reader().game.open_rolls if roll.character == self.zip)


class LivedFate(FateScene):
    """In a conflict, Zip's defence waits to be kept, and a compel to be answered."""

    def __init__(self):
        super().__init__()
        self.do("configure", settings={"magic": True})
        self.do("end_turn")
        talk(self)
        build_a_world(self)
        self.do("set_scene", title="The roofs", aspects=["Loose tiles"])
        self.compelled()
        self.attacked()
        self.waiting = self.rolls("defend", BLANKS, character=self.zip, skill="will")


LIVED = {"svalker": LivedSvalker, "fate": LivedFate}


def body_of(response):
    assert response.status_code == 200, response.content
    return response.getvalue()


def exported(party):
    return body_of(party.gm.api("GET", party.url("api:export")))


def document_of(party):
    return json.loads(exported(party))


def upload(person, raw):
    """Through the page's form."""
    form = person.open("/import/").form("file")
    data = {"csrfmiddlewaretoken": form["csrfmiddlewaretoken"], "file": SimpleUploadedFile("game.json", raw)}
    return person.browser.post(form.action, data)


def moved_to(party, campaign, gm=None):
    """The same people, looking at another campaign."""
    twin = object.__new__(type(party))
    vars(twin).update(vars(party), id=campaign, gm=gm or party.gm)
    return twin


def imported(party, document, gm=None):
    response = (gm or party.gm).api("POST", IMPORT, document)
    assert response.status_code == 201, response.content
    return moved_to(party, response.json()["id"], gm)


def seat_again(party, *people):
    """In their old seats, without a word in the log."""
    for person in people:
        party.seat(party.gm).campaign.seats.filter(name=person.name).update(user=person.user)
