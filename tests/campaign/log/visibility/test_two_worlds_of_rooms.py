"""Whatever happens in a private room, those outside it see the same."""

import random
from contextlib import suppress
from functools import partial

import pytest
from django.db.models import Q
from django.http import HttpResponse

from campaign.engine.execute import execute
from campaign.engine.reader import Reader
from campaign.log import visibility
from campaign.models import PUBLIC, Campaign, Membership, Message, User
from campaign.notifications.channels.discord import content_of
from campaign.notifications.news import news_of
from campaign.schema.notifications import Topic
from rules.core.dice import Dice
from rules.core.refusals import Refusal
from rules.svalker.characters.sheet import Adjust
from rules.svalker.map import knowledge
from tests.support.due import route
from tests.support.fate.random_play import Whim
from tests.support.party import rolled_back
from tests.support.pictures import planted, shown
from tests.support.svalker.random_play import random_command
from tests.support.svalker_scene import A1, A2, B1, FORMS, GM, pages_for, wolfs_wares

pytestmark = [pytest.mark.one_database, pytest.mark.slow]

LINK = "l" * 22
# These concern the whole campaign, or what is shown of a character that is elsewhere.
PUBLIC_COMMANDS = {"make_character", "pass_character", "archive_character", "restore_character", "set_squares"}
PUBLIC_FIELDS = {"name", "archetype"}


@pytest.fixture
def scene(watched, settings):
    settings.MAIL_IS_SET_UP = True
    return watched


class OwnDice(Dice):
    """The other dice are loaded, so that they fall the same in both worlds."""

    def __init__(self, rng):
        super().__init__()
        self.rng = rng

    def roll(self, sides=6):
        return self.rng.randint(1, sides)


def random_move(rng, world):
    """One that stays in the vault, and off Zip's square."""
    game = Reader(world.seat(world.gm), world.vault).whole_game
    inside = {each.id: each for each in game.characters if each.room == world.vault}
    own = {
        name: [each for each in getattr(game, name) if each.character in inside] for name in ("open_rolls", "waiting")
    }
    if world.system == "fate":
        own["advantages"] = [each for each in game.advantages if each.room == world.vault]
    game = game.model_copy(update={"characters": list(inside.values()), **own})
    if world.system == "svalker" and (
        dead := [each for each in inside.values() if each.status == "dead" and not each.npc]
    ):
        return Adjust(character=dead[0].id, status="active", hp=1)  # or random play would add one, which all would see
    while True:
        command = random_command(rng, game) if world.system == "svalker" else Whim(rng, game).command()
        fields, given = type(command).model_fields, command.model_fields_set
        if command.type in PUBLIC_COMMANDS or getattr(command, "square", None) == tuple(A1):
            continue
        if command.type in ("adjust", "revise") and given & PUBLIC_FIELDS:
            continue
        if "room" in fields and getattr(command, "npc", True):
            return command.model_copy(update={"room": world.vault})
        if "room" not in fields and fields.keys() & {"character", "roll", "order"}:
            return command


def play_in_the_vault(rng, world, moves):
    world.do("post", by=world.boris, character=world.blob, text="The traitor is Zip")
    world.do("retract", event=world.says("A traitor", by=world.boris))
    world.do("withdraw_post", by=world.boris, event=world.says("A traitor", by=world.boris, to=["greta"]))
    asked = world.says("Is it @anna, or @Zip?", room=world.vault, awaits=["boris"])
    answer = world.says("It is", by=world.boris, reply_to=asked, awaits=["greta"])
    world.boris.api("POST", world.url("api:read", world.vault), {"event": answer})
    world.do("free_roll", by=world.boris, dice="3d6")
    world.do("done", by=world.boris)
    world.do("edit_room", room=world.vault, name="Traitor's den", description=f"Dark {shown(world.picture)}")
    world.says(f"The traitor: {shown(world.picture)}", by=world.boris)
    world.do("set_portrait", character=world.wolf, upload=world.picture)
    texts = {"text": f"[[The gully]] has a traitor. {shown(world.picture)}"}
    world.do("write_article", article=world.article, title="Traitor", secret=False, room=world.vault, **texts)
    world.do("write_article", by=world.boris, title="Traitor", **texts)
    world.do("write_article", article=world.lore, gm_text=f"[[Traitor]] {len(world.log())} {shown(world.picture)}")
    if world.system == "fate":
        world.do("set_scene", room=world.vault, title="A traitor speaks")
    with suppress(Refusal):  # random play may have felled or parted them
        world.do("show_wares", **(wares := wolfs_wares(world)))
        world.do("offer_barter", character=world.blob, to=world.wolf, wants=[{"item": wares["items"][0]}])
    for _ in range(moves):
        command = random_move(rng, world).model_copy(update={"story": rng.choice(["", "", "Like a traitor"])})
        with suppress(Refusal):
            entry = execute(world.gm.user, world.id, command, dice=OwnDice(rng))
            if rng.random() < 0.05:
                world.do("undo", entry=entry.key)


def stop_fighting(world):
    with suppress(Refusal):
        world.do("end_fight" if world.system == "svalker" else "end_conflict", room=world.vault)


def prepare_articles(world):
    world.picture, world.article = planted(world, world.boris), world.make("write_article", title="Blank")
    world.lore = world.make("write_article", title="The gully", text="Beware the [[traitor]].", secret=False)


def build(world, *, secrets, seed, has_map=True, anna_hides=False, moves=45):
    """Boris's Blob is in the vault. Anna's Zip is in the first room, or in a private one of her own."""
    world.do("configure", settings={"dice": "server"})
    Campaign.objects.update(public_code=LINK)
    if world.system == "svalker" and has_map:
        world.do("place", characters=[world.zip, world.gnat], square=A1)
    elif world.system == "svalker":
        world.without_a_map()
    world.vault = world.make("add_room", name="Vault", private=True, characters=[world.blob, world.wolf])
    world.make("add_character", name="Mole", player="boris", room=world.vault)
    if anna_hides:
        world.make("add_room", name="Attic", private=True, characters=[world.zip])

    prepare_articles(world)
    rng = random.Random(seed)
    if secrets:
        play_in_the_vault(rng, world, moves)
        stop_fighting(world)
    world.says("Where is everybody?", by=world.anna, character=world.zip)
    world.night = world.do("end_turn").key
    User.objects.update(email="anna@example.org", told_of=list(Topic))
    Membership.objects.filter(user=world.anna.user).update(wants_mail=True)
    Campaign.objects.update(discord_webhook="https://discord.com/api/webhooks/1/never-called")
    world.says("Anybody?", awaits=["anna"])
    if secrets:
        play_in_the_vault(rng, world, moves)


def api_replies(world, person):
    asks = [world.url(f"api:{name}") for name in ("state", "campaign", "rooms", "dice", "chronicle", "articles")]
    asks += [world.url("api:article", key) for key in (world.lore, world.article)]
    asks += [world.url("api:articles", q="traitor"), world.url("api:upload", world.picture)]
    for key in (world.zip, world.blob, world.wolf):
        asks += [world.url("api:offers", key), world.url("api:health", key)]
        asks += [world.url(f"api:{name}", character=key) for name in ("log", "copy")]
    asks += [
        world.url(f"api:{name}", room=room) for name in ("state", "log") for room in ("first", "talk", world.vault)
    ]
    asks += [world.url("api:log", **query) for query in ({}, {"q": "traitor"}, {"kind": "rolls"}, {"turn": 1})]
    for number, url in enumerate([*asks, world.url("api:copy", turn=1), "/api/v1/campaigns/"]):
        yield f"api {number}: {url.split('/')[5:6]}", person.api("GET", url)


def addresses(world, person):
    urls = [*pages_for(world, person), world.url("report", world.night), world.url("sheet", world.blob)]
    urls += [world.url("log", q="traitor"), world.url("copy", turn=1), world.url("chronicle", secrets=1)]
    urls += [world.url(name, room=world.vault) for name in ("table", "story")]
    urls += [world.url("upload", world.picture), *(world.url("article", key) for key in (world.lore, world.article))]
    if world.system == "svalker":
        urls += [world.url("map_picture"), *(world.url("map", square=name) for name in ("A2", "B1", "B2"))]
    return urls


def pages(world, person):
    urls = addresses(world, person)
    if person is world.anna and world.system == "svalker":
        urls += [world.url("fill_in", name, character=world.zip) for name in FORMS if FORMS[name].level != GM]
    for number, url in enumerate(urls):
        yield f"page {number}: {url.split('/')[3:4]}", person.browser.get(url, follow=True)


def public_link(world, person):
    for number, url in enumerate(addresses(world, world.spectator)[1:]):
        yield f"link {number}", person.browser.get(url.replace(world.id, PUBLIC + LINK), follow=True)


def moves(world, person):
    bodies = [{"type": "post", "text": "Hello?", **more} for more in ({"room": world.vault}, {"to": ["boris"]})]
    bodies += [{"type": "post", "text": "Boo", "character": key} for key in (world.blob, world.wolf)]
    bodies += [{"type": "post", "text": shown(world.picture)}, {"type": "delete_article", "article": world.article}]
    item = world.rations if world.system == "svalker" else world.rope
    bodies += [
        {"type": "hand_over", "character": world.zip, "item": item, "to": key} for key in (world.blob, world.wolf)
    ]
    if world.system == "svalker":
        bodies += [{"type": "scout", "character": world.zip, "square": square} for square in (A2, B1, [1, 1])]
        bodies += [{"type": "travel", "character": world.zip, "square": square} for square in ([1, 1], [2, 0])]
        bodies += [{"type": "hunt", "character": world.zip}]
    for number, body in enumerate(bodies):
        with rolled_back():
            yield f"move {number}", world.send(person, body)


def signals(world, person):
    """What makes an open page redraw, and what is waiting to be sent."""
    seat = world.seat(person)
    yield "pulse", HttpResponse(repr((seat.revision, seat.campaign.revision)))
    yield "notices", person.api("GET", "/api/v1/me/notices/")
    route()
    own = Message.objects.filter(user=person.user)
    yield "messages", HttpResponse(repr([(each.channel, news_of(each)) for each in own]))
    feed = Message.objects.filter(channel="discord").order_by("id")
    yield "discord", HttpResponse(repr(list(filter(None, (content_of(each, seat.campaign) for each in feed)))))


EVERY_LOOK = {"anna": [signals, api_replies, pages, moves], "spectator": [api_replies], "stranger": [public_link]}
GAMES = {
    "Svalker": ("svalker", {"seed": 1}),
    "Svalker, from another private room": ("svalker", {"seed": 2, "anna_hides": True}),
    "Svalker with no map": ("svalker", {"seed": 3, "has_map": False}),
    "Fate": ("fate", {"seed": 4}),
    "Fate, from another private room": ("fate", {"seed": 5, "anna_hides": True}),
}


@pytest.mark.parametrize(("system", "how"), GAMES.values(), ids=GAMES)
def test_an_outsider_cannot_tell_what_happened_in_a_private_room(differences, how):
    found = differences(partial(build, **how), **EVERY_LOOK)
    assert not found, "\n".join(map(str, found.items()))


def test_one_who_is_in_the_room_can(differences):
    found = differences(partial(build, seed=1, moves=5), boris=[signals, api_replies])
    assert {what for _who, what in found} >= {"pulse", "api 0: ['state']", "api 2: ['rooms']"}


def everybodys_health(monkeypatch):
    monkeypatch.setattr("rules.svalker.day.end_of_day.note_health", lambda play: play.game.health())


def one_map_for_all(monkeypatch):
    monkeypatch.setattr(knowledge, "any_private", lambda game: False)


def one_pulse_for_all(monkeypatch):
    monkeypatch.setattr(visibility, "seats_that_see", lambda audiences: Q())


def mischief(world, *, secrets):
    prepare_articles(world)
    world.do("place", characters=[world.zip, world.gnat], square=A1)
    world.vault = world.make("add_room", name="Vault", private=True, characters=[world.blob])
    if secrets:
        world.do("pick_up", character=world.blob, item=world.pebbles)
        world.do("adjust", character=world.blob, fatigue=3, hp=2)
    world.night = world.do("end_turn").key


@pytest.mark.parametrize("leak", [everybodys_health, one_map_for_all, one_pulse_for_all])
def test_the_comparison_notices_a_leak(differences, monkeypatch, leak):
    assert not differences(mischief, anna=[signals, api_replies])
    leak(monkeypatch)
    assert differences(mischief, anna=[signals, api_replies])
