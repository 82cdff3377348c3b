"""Markup in any text of either game is shown as it was typed, on every page and form and in every download."""

import json
import re
from functools import cache
from html import unescape
from xml.etree import ElementTree

import pytest

from campaign.models import Membership, Token
from tests.support.fate_scene import FateScene
from tests.support.lived import LIVED, body_of, exported
from tests.support.pages import Parser
from tests.support.party import Person, command_models, rolled_back
from tests.support.pictures import planted
from tests.support.svalker_scene import B1, Scene, at, gift, pages_for, wolfs_wares

pytestmark = pytest.mark.one_database

TAG = "<img src=x onerror=f()>"
MARKUP = f"\"'></textarea>{TAG}{{{{ 7*7 }}}}"
NAME = re.compile(r"[A-Z][a-z]+( [a-z]+)*\.?")  # as the scenes write them, unlike ids, usernames and choices
PROSE = {"looks", "personality", "history", "gm_notes", "description", "label", "story", "text", "gm_text"}


def with_markup(value):
    if isinstance(value, dict):
        return {with_markup(name): with_markup(part) for name, part in value.items()}
    if isinstance(value, list):
        return [with_markup(part) for part in value]
    return value + MARKUP if isinstance(value, str) and NAME.fullmatch(value) else value


@cache
def prose_fields(system):
    return {kind: PROSE & model["properties"].keys() for kind, model in command_models(system).items()}


class Marked:
    """A scene in which every name has the markup, and so has every text that a command could have left out."""

    def do(self, kind, /, by=None, **fields):
        prose = dict.fromkeys(prose_fields(self.system)[kind] - ({"gm_text"} if by else set()), MARKUP)
        kept = {name: value for name, value in fields.items() if "upload:" in str(value) or value == ""}
        return super().do(kind, by=by, **with_markup(fields) | prose | kept)


class MarkedSvalker(Marked, Scene):
    def __init__(self):
        super().__init__()
        self.do("set_squares", squares=[at(B1, name="Ford", description="Wet", gm_notes="Deep")])


class MarkedFate(Marked, FateScene):
    pass


def assert_inert(html, where):
    parser = Parser()
    parser.feed(html)
    for element in parser.elements:
        assert element.attrs.get("src") != "x", where
        assert not [name for name in element.attrs if name.startswith(("on", "hx-on"))], where
        assert element.tag != "script" or element.attrs["src"].startswith("/static/"), where
    assert "&gt;49" not in html, f"{where} took a name for a template"
    assert "&amp;lt;img" not in html, f"{where} escaped a name twice"
    assert MARKUP in unescape(html), where


def look(person, url):
    response = person.get(url)
    assert response.status_code == 200, url
    assert_inert(response.getvalue().decode(), url)
    policy = response["Content-Security-Policy"]
    assert ("default-src 'self'" in policy, "script-src" in policy, "unsafe" in policy) == (True, False, False)


def look_around(game):
    for person in (game.gm, game.anna):
        for url in pages_for(game, person):
            if person is game.gm or not url.endswith(("rules/", "settings/")):
                look(person, url)


def check_the_downloads(game):
    look(game.gm, game.url("chronicle", secrets=""))
    assert json.loads(exported(game))["campaign"]["name"].endswith(MARKUP)
    for name in ("export", "chronicle"):
        assert re.fullmatch(r'attachment; filename="([^"\\]|\\.)*"', game.gm.get(game.url(name))["Content-Disposition"])
    for query in ({"turn": 1}, {"character": game.zip}):
        look(game.gm, game.url("copy", markup="text", secrets="true", **query))
        for markup in ("bbcode", "markdown"):
            text = game.read("copy", markup=markup, secrets="true", **query)["text"]
            assert ("onerror" in text, "<img" in text) == (True, False)
    if game.system == "svalker":
        picture = list(ElementTree.fromstring(body_of(game.gm.get(game.url("map_picture", secrets="")))).iter())
        assert not [element for element in picture if element.tag.endswith("img")]
        assert any(MARKUP in (element.text or "") for element in picture)


@pytest.mark.parametrize(("kind", "climax"), [(MarkedSvalker, "throw"), (MarkedFate, "hit")], ids=LIVED)
def test_markup_stays_text(db, kind, climax):
    game = kind()
    game.do("configure", name="Gully")
    game.do("pin_notes")
    game.do("post", character=game.zip, to=["boris"])
    game.do("free_roll", dice="d6")
    game.do("archive_character", character=game.make("add_character", name="Retired"))
    embeds = f"![{MARKUP}](upload:{planted(game)}) [[{MARKUP}]]"
    article = game.make("write_article", title=MARKUP, text=embeds, secret=False)
    game.do("write_article", article=article, title="Lore", text=embeds)
    game.do("show_wares", **wolfs_wares(game))
    game.do("offer_barter", **gift(game))
    for url in game.url("article", article), game.url("versions", article):
        look(game.gm, url)
    Token.objects.update(name=MARKUP)
    # An imported seat can have any name.
    Membership.objects.filter(name="sam").update(name=MARKUP, user=None)

    for name, form in game.forms.items():
        with rolled_back():
            look(game.gm, game.url("fill_in", name, **with_markup(form.query(game))))
    night = game.do("end_turn").key
    for url in (game.url("fill_in", "archive_character"), game.url("report", night), game.url("delete"), "/accounts/"):
        look(game.gm, url)
    look(Person(), game.invite().get_absolute_url())

    getattr(game, climax)()
    look_around(game)
    look(game.gm, game.url("charts"))
    check_the_downloads(game)
