import gc
import os
import random

import pytest
from django.db.backends.signals import connection_created
from django.dispatch import receiver
from django.utils import translation

from rules.core.dice import Dice

pytest.register_assert_rewrite("tests.support")

ON_POSTGRESQL = bool(os.environ.get("DATABASE_URL"))
DATABASE_FIXTURES = {"db", "transactional_db", "live_server", "seed", "new_server"}


@receiver(connection_created)
def _savepoints_in_memory(connection, **_details):
    if connection.vendor == "sqlite":
        connection.connection.execute("PRAGMA temp_store=MEMORY")


def pytest_addoption(parser):
    parser.addoption("--sample", metavar="WORD", help="run a third of the repetitive cases, chosen by this word")


def is_sampled(item):
    """The sweeps, and on PostgreSQL the tests of the app that SQLite runs whole."""
    marks = {mark.name for mark in item.iter_markers()}
    is_repeat = ON_POSTGRESQL and not (marks & {"bad_input", "postgresql_differs"} or "hosting" in item.nodeid)
    return "sweep" in marks or is_repeat


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Takes the sample, and marks what reaches a database, so that the run on a second one can leave out the rest."""
    if ON_POSTGRESQL:
        items[:] = [item for item in items if not item.get_closest_marker("sqlite")]
    if word := config.getoption("sample"):
        items[:] = [
            item for item in items if not is_sampled(item) or random.Random(word + item.nodeid).randrange(3) == 0
        ]
    for item in items:
        if item.nodeid.startswith("tests/rules/"):  # their `seed` is a number, and no fixture
            continue
        if DATABASE_FIXTURES.intersection(item.fixturenames) or item.get_closest_marker("django_db"):
            item.add_marker("database")


def pytest_collection_finish():
    """The collector would otherwise keep walking through everything that was imported."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def _english():
    """A request leaves its language active on the thread."""
    with translation.override("en"):
        yield


@pytest.fixture(autouse=True)
def _seeded_dice(monkeypatch, request):
    """The server's dice fall the same in every run of a test."""
    seeded, start = random.Random(request.node.nodeid), Dice.__init__
    monkeypatch.setattr(Dice, "__init__", lambda dice, generator=None: start(dice, generator or seeded))


@pytest.fixture(autouse=True)
def _samples_without_pauses(monkeypatch):
    monkeypatch.setattr("campaign.campaigns.create.PAUSE", 0)


@pytest.fixture(autouse=True)
def _no_copies_of_contexts(monkeypatch):
    """Django's client would keep one for every widget drawn, and no test reads them."""
    monkeypatch.setattr("django.test.client.store_rendered_templates", lambda store, **rendered: None)


@pytest.fixture
def party(db):
    """An empty campaign with its people. The server rolls the dice."""
    from tests.support.party import Party, prebuilt

    return prebuilt(Party)


@pytest.fixture
def scene(db):
    """A game under way, with real dice, so that the test says how each roll falls."""
    from tests.support.party import prebuilt
    from tests.support.svalker_scene import Scene

    return prebuilt(Scene)


@pytest.fixture
def fate(db):
    """As `scene`, in a game of Fate."""
    from tests.support.fate_scene import FateScene
    from tests.support.party import prebuilt

    return prebuilt(FateScene)


@pytest.fixture
def system():
    """The game of `watched`, unless the test has a parameter of this name."""
    return "svalker"


@pytest.fixture
def watched(db, system):
    from tests.support.games import SCENES
    from tests.support.party import prebuilt

    return prebuilt(SCENES[system])


@pytest.fixture
def brawl(db):
    from tests.support.party import prebuilt
    from tests.support.svalker_scene import Brawl

    return prebuilt(Brawl)
