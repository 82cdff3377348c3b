"""Campaigns on a real server, made so that a lost or half-applied command shows."""

import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPException
from threading import Barrier, Event
from uuid import uuid4

from tests.support.hosting.server import PATIENCE

CAMPAIGNS = "/api/v1/campaigns/"
IMPORT = CAMPAIGNS + "import/"
PEBBLES = 9000


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def at_once(count, act):
    """Calls `act(number)` from that many threads, released together."""
    barrier = Barrier(count)

    def client(number):
        barrier.wait()
        return act(number)

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(client, range(count)))


def expect(reply, status=200):
    assert reply.status == status, reply.text[:1000]
    return reply


class Game:
    """Gleb's, on whichever `server` it is given: a new campaign, or the one with this key."""

    def __init__(self, server, key=None, **settings):
        self.server = server
        wanted = {"name": "Топь", "system": "svalker", "settings": settings}
        self.key = key or expect(self.gm.post(CAMPAIGNS, wanted), 201).json["id"]
        self.path, self.page = f"{CAMPAIGNS}{self.key}/", f"/campaigns/{self.key}/"

    @property
    def gm(self):
        return self.server.user("Gleb")

    def send(self, command, key=None):
        return self.gm.post(self.path + "commands/", command, key and {"Idempotency-Key": key})

    def do(self, kind, /, **fields):
        return expect(self.send({"type": kind, **fields}), 201).json

    def svalker(self, name="Zip", **sheet):
        return self.do("add_character", name=name, player="Gleb", **{"luck": 0} | sheet)["created"]

    def read(self, what):
        return expect(self.gm.get(f"{self.path}{what}/")).json

    def sheet(self, key):
        return next(sheet for sheet in self.read("state")["characters"] if sheet["id"] == key)


class Trade(Game):
    """Zip hands pebbles to Blob. Each command changes two records, and logs a line of story and the deed."""

    def __init__(self, server, key=None):
        super().__init__(server, key)
        self.zip = self.svalker(items=[{"name": "Pebbles", "kind": "resource", "quantity": PEBBLES}])
        self.blob = self.svalker("Blob")
        self.pebbles = self.sheet(self.zip)["items"][0]["id"]
        self.acknowledged, self.unanswered = [], []

    def hand_over(self, story):
        command = {"character": self.zip, "item": self.pebbles, "to": self.blob, "quantity": 1, "story": story}
        expect(self.send({"type": "hand_over", **command}, key=story), 201)
        self.acknowledged.append(story)

    @contextmanager
    def going_on(self, clients=4):
        """Yields a way to wait for more commands. Each client sends until the block ends, or the server dies."""
        over = Event()

        def stream():
            while not over.is_set():
                try:
                    self.hand_over(story := uuid4().hex)
                except (OSError, HTTPException, json.JSONDecodeError):
                    self.unanswered.append(story)
                    return

        def wait_for(commands):
            wanted = len(self.acknowledged) + commands
            until(lambda: len(self.acknowledged) >= wanted or any(each.done() for each in streams))

        with ThreadPoolExecutor(clients) as pool:
            streams = [pool.submit(stream) for _ in range(clients)]
            try:
                yield wait_for
            finally:
                over.set()
        for each in streams:
            each.result()

    def audit(self, export=None):
        """Asserts that the packs agree with the log, and returns the story of each pebble that was handed over."""
        export = export or self.read("export")
        deeds = [entry["events"] for entry in export["log"] if entry["command"] == "hand_over"]
        assert [[event["code"] for event in events] for events in deeds] == [["story", "hand_over"]] * len(deeds)
        held = Counter()
        for record in export["records"]:
            if record["data"]["id"] in (self.zip, self.blob):
                held[record["data"]["id"]] = sum(item["quantity"] for item in record["data"]["items"])
        assert (held[self.zip], held[self.blob]) == (PEBBLES - len(deeds), len(deeds))
        stories = [events[0]["text"] for events in deeds]
        assert len(set(stories)) == len(stories)
        return stories


def long_export(server, posts):
    game = Game(server)
    game.do("post", text="The *reeds* whisper.")
    export = game.read("export")
    entry = export["log"].pop()
    export["log"] += [entry | {"id": f"n{n}", "events": [entry["events"][0] | {"id": f"e{n}"}]} for n in range(posts)]
    return export


def events_half_imported(server):
    unfinished = "SELECT id FROM campaign_campaign WHERE unfinished IS NOT NULL"
    return server.sql(f"SELECT count(*) FROM campaign_event WHERE campaign_id IN ({unfinished})")[0][0]
