"""Each page asks the database a fixed number of times, however large the party."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaign.log import marks
from campaign.models import Membership, Record
from rules.core.dice import Dice
from sheets.story.window import PART
from tests.campaign.accounts.test_route_access import GAME_OF, IN_A_CAMPAIGN
from tests.support.fate_scene import ROOFTOPS
from tests.support.party import HTMX, Party, rolled_back
from tests.support.pictures import planted, shown

pytestmark = [pytest.mark.one_database, pytest.mark.slow]

# For the GM, and for a player.
PINNED = {
    "svalker": {
        "a roll": (22, 19),
        "actions": (9, 7),
        "article": (15, 12),
        "bestiary": (9, None),
        "week_ahead": (9, None),
        "book": (9, None),
        "catalogue": (9, None),
        "chronicle": (14, 14),
        "copy": (11, 9),
        "delete": (9, None),
        "drafts": (4, 4),
        "event": (16, 13),
        "export": (13, None),
        "fight": (13, 10),
        "fight, fighting": (13, 10),
        "fill_in": (9, None),
        "home": (12, 10),
        "log": (12, 10),
        "map": (10, 7),
        "map_picture": (6, 6),
        "charts": (12, 10),
        "report": (10, 8),
        "rules": (9, 7),
        "settings": (14, 8),
        "sheet": (10, 8),
        "sheet, fighting": (10, 8),
        "story": (12, 15),
        "story, fighting": (12, 15),
        "table": (19, 9),
        "table, fighting": (19, 9),
        "upload": (4, 5),
        "versions": (14, None),
        "world": (10, 8),
    },
    "fate": {
        "a roll": (19, 17),
        "article": (13, 11),
        "chronicle": (13, 13),
        "conflict": (14, 10),
        "conflict, fighting": (14, 10),
        "copy": (9, 8),
        "delete": (7, None),
        "drafts": (4, 4),
        "event": (14, 12),
        "export": (13, None),
        "fill_in": (7, None),
        "home": (10, 9),
        "log": (10, 9),
        "mobs": (7, None),
        "charts": (10, 9),
        "report": (8, 7),
        "rules": (7, 6),
        "settings": (12, 7),
        "sheet": (8, 7),
        "sheet, fighting": (8, 7),
        "story": (10, 14),
        "story, fighting": (10, 14),
        "table": (17, 8),
        "table, fighting": (17, 8),
        "upload": (4, 5),
        "versions": (12, None),
        "world": (8, 7),
    },
}
SHEETS = {
    "svalker": {"strength": 4, "agility": 3, "instinct": 3, "luck": 1},
    "fate": {"skills": {"melee": 2}, "aspects": ["Never backs down"]},
}
STATS = {"svalker": {"stat": "agility"}, "fate": {"skill": "agility"}}


class Band(Party):
    """Each character has a player of its own, a pack, a post and a roll, and in Svalker a square of its own."""

    def __init__(self, system, size):
        super().__init__(system)
        Record.objects.filter(campaign=self.id, kind__in=("catalogue", "beast", "mob")).delete()
        players = [self.anna, self.boris, *(self.join(f"player{number}") for number in range(2, size))]
        kit = {"items": [{"name": "Rope"}], "conditions": [{"name": "Muddy"}]}
        self.party = [
            self.make("add_character", name=player.name.title(), player=player.name, **SHEETS[system], **kit)
            for player in players
        ]
        self.zip, self.wolf = self.party[0], self.make("add_character", name="Wolf", npc=True, met=True)
        if system == "svalker":
            self.do("set_squares", squares=[{"x": x, "y": y, "open": True} for x in range(8) for y in range(8)])
            for number, key in enumerate(self.party):
                self.do("place", character=key, square=divmod(number, 8))
        self.face = planted(self)
        for player, key in zip(players, self.party, strict=True):
            self.says("Hello", by=player, character=key)
            self.do("set_portrait", character=key, upload=self.face)
        self.article = self.make("write_article", title="Lore", text=f"[[Lore]] {shown(self.face)}", secret=False)
        self.do("check", characters=self.party, difficulty=9, **STATS[system])
        self.night = self.do("end_turn").key
        for _ in range(PART):  # so that the Story ends alike for any size
            self.event = self.says("Dawn")

    def fight(self):
        fighters = [{"character": key} for key in (*self.party, self.wolf)]
        if self.system == "svalker":
            self.do("start_fight", fighters=fighters)
        else:
            self.do("start_conflict", fighters=fighters, **ROOFTOPS)

    def urls(self):
        given = {"sheet": [self.zip], "actions": [self.zip, "check"], "event": [self.event], "report": [self.night]}
        given |= {"fill_in": ["end_turn"], "article": [self.article], "versions": [self.article], "upload": [self.face]}
        for name, route in IN_A_CAMPAIGN.items():
            is_page = "GET" in route.levels and ":" not in name and name != "make_invite"
            if is_page and GAME_OF.get(name, self.system) == self.system:
                yield name, self.url(name, *given.get(name, []), **route.query or {})
        yield "home", "/"

    def roll_on_the_sheet(self, person):
        check = {"type": "check", "character": self.zip, "difficulty": 1} | STATS[self.system]
        headers = HTMX | {"X-Page": self.url("sheet", self.zip)}
        return person.post(self.url("press"), {"command": json.dumps(check), "nonce": "n"}, headers)


def counted(ask, *arguments):
    """None for a page that is not for this person."""
    with rolled_back(), CaptureQueriesContext(connection) as queries:
        response = ask(*arguments)
        response.getvalue()
    assert response.status_code in (200, 403)
    return sum("SAVEPOINT" not in query["sql"] for query in queries) if response.status_code == 200 else None


@pytest.mark.parametrize("size", [2, 20])
@pytest.mark.parametrize("system", PINNED)
def test_the_queries_of_every_page(db, monkeypatch, system, size):
    monkeypatch.setattr(Dice, "roll", lambda dice, sides=6: 2)
    band = Band(system, size)
    Membership.objects.update(last_seen=timezone.now())
    marks.start_afresh(band.seat(band.gm))  # and Anna has all of it unread
    people, urls = (band.gm, band.anna), dict(band.urls())
    counts = {name: tuple(counted(person.get, url) for person in people) for name, url in urls.items()}
    lock = connection.features.has_select_for_update  # one more query, on PostgreSQL
    counts["a roll"] = tuple(counted(band.roll_on_the_sheet, person) - lock for person in people)
    band.fight()
    for name in urls.keys() & {"sheet", "story", "table", "fight", "conflict"}:
        counts[f"{name}, fighting"] = tuple(counted(person.get, urls[name]) for person in people)
    assert counts == PINNED[system]
