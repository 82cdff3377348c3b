"""The campaigns that are measured. A few days are played with real commands, and a long log repeats them."""

import io
import json
import random
from dataclasses import dataclass
from itertools import count, cycle
from typing import Any

from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from PIL import Image

from campaign.accounts import tokens
from campaign.campaigns import members
from campaign.campaigns.create import create_campaign
from campaign.db import store
from campaign.engine.execute import execute
from campaign.engine.reader import Reader
from campaign.engine.schemas import command_reader, new_campaign_model
from campaign.log.visibility import Audiences
from campaign.models import Campaign, Entry, Event, User
from campaign.transfer import exporting
from rules.core.dice import Dice
from rules.core.events import Audience

PARTY = ("Wick", "Boulder", "Owl", "Gnat", "Moth", "Burr")
POST = "The rain has not let up since dawn, and *something* has been at the packs. Who kept the last watch?"


@dataclass(frozen=True)
class Account:
    user: User
    session: str
    token: str


def account(name: str) -> Account:
    user = User.objects.create_user(name, language="ru")
    session = SessionStore()
    session[SESSION_KEY], session[HASH_SESSION_KEY] = str(user.pk), user.get_session_auth_hash()
    session[BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    session.create()
    return Account(user, str(session.session_key), tokens.issue_token(user, "bench"))


def played(gm: Account, players: list[Account]) -> bytes:
    """The export of a party of six, about 200 events in, at the start of a day."""
    campaign = create_campaign(gm.user, new_campaign_model("svalker")(name="The Gully", system="svalker"))
    seat, dice = campaign.seats.get(), Dice(random.Random(1))

    def send(kind: str, /, **fields: Any) -> Any:
        command = command_reader("svalker").validate_python({"type": kind, **fields})
        return execute(gm.user, campaign.id, command, dice=dice).reply.get("created")

    for player in players:
        members.accept(player.user, members.invite(seat, members.NewInvite()).code)
    stats = {"strength": 4, "agility": 3, "instinct": 3, "luck": 0}
    owners = cycle(player.user.username for player in players)
    party = [send("add_character", name=name, player=next(owners), **stats) for name in PARTY]
    catalogue: Any = Reader(seat).game.dump()["catalogue"]
    kit = [next(item["id"] for item in catalogue if item["kind"] == kind) for kind in ("weapon", "clothing")]
    send("give_items", characters=party, items=[{"item": key} for key in kit])
    send("add_item", characters=party, name="Tinned beans", kind="food", quantity=999)
    while campaign.events.count() < 200:
        for character in party:
            send("hunt", character=character)
            send("sleep", character=character)
        send("post", text=POST, voice="narration")
        send("post", text=POST, character=party[0])
        send("end_turn")
    exporting.write(campaign.id, file := io.BytesIO())
    return file.getvalue()


def lengthened(export: bytes, events: int) -> bytes:
    """With its days told again and again before the last of them, until the log is this long."""
    document, keys = json.loads(export), count()
    days, log = document["log"], []
    span, size = days[-1]["turn"], sum(len(entry["events"]) for entry in days)
    repeats = max(round(events / size), 1)
    for shift in range(0, repeats * span, span):
        for entry in days:
            told = [each | {"id": f"{next(keys):x}", "turn": each["turn"] + shift} for each in entry["events"]]
            log.append(entry | {"id": f"{next(keys):x}", "turn": entry["turn"] + shift, "events": told})
    clock = next(record["data"] for record in document["records"] if record["kind"] == "clock")
    clock["turn"] += (repeats - 1) * span
    return json.dumps(document | {"log": log}, ensure_ascii=False, separators=(",", ":")).encode()


def seat_players(key: str, players: list[Account]) -> None:
    """Brings them back to their seats in an imported campaign."""
    campaign = Campaign.objects.get(id=key)
    gm = campaign.seats.taken().get()
    for player, seat in zip(players, campaign.seats.vacant().filter(role="player"), strict=True):
        members.accept(player.user, members.invite(gm, members.NewInvite(seat=seat.key)).code)


def leave_unread(key: str, events: int) -> None:
    campaign = Campaign.objects.get(id=key)
    last_read = campaign.events.order_by("-id").values_list("id", flat=True)[events : events + 1]
    campaign.seats.update(read_up_to=next(iter(last_read), 0))


def analyze() -> None:
    """As PostgreSQL's autovacuum would, a minute after so many rows were added."""
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")


def middle_event(key: str) -> str:
    events = Campaign.objects.get(id=key).events.order_by("id").values_list("key", flat=True)
    return events[events.count() // 2]


def repeat_in(key: str, room: str, count: int) -> None:
    """Adds copies of its characters' hunts to a private room, for those who read it now."""
    campaign = Campaign.objects.get(id=key)
    state = store.load(campaign)
    rooms, inside = state.rooms, [each.id for each in state.characters if each.room == room]
    audience = Audiences(campaign).of(Audience.ROOM, room, rooms.readers(rooms[room]))
    hunts = campaign.events.filter(code="hunt", character__in=inside).values("code", "character", "params", "turn")[:20]
    seat, turn = campaign.seats.first(), state.turn
    entries = Entry.objects.bulk_create(Entry(campaign=campaign, seat=seat, turn=turn) for _ in range(count))
    Event.objects.bulk_create(
        (
            Event(campaign=campaign, entry=entry, audience=audience, **hunt)
            for entry, hunt in zip(entries, cycle(hunts))
        ),
        batch_size=1000,
    )


def photo() -> bytes:
    """Of 12 megapixels, as a phone takes."""
    Image.effect_noise((400, 300), 60).resize((4000, 3000)).convert("RGB").save(file := io.BytesIO(), "JPEG")
    return file.getvalue()
