"""What the shared code needs of a game, and what it keeps apart from the pages."""

from dataclasses import replace

import pytest
from django.core import checks
from django.template import Engine, engines

from campaign.copies import chronicle
from sheets import games


def test_the_installed_games_have_all_that_the_pages_need():
    assert checks.run_checks() == []


def test_a_game_that_lacks_a_form_is_named(monkeypatch):
    def without_adjust(key):
        pages = games.pages_of(key)
        return replace(
            pages, forms={name: form for name, form in pages.forms.items() if (key, name) != ("fate", "adjust")}
        )

    monkeypatch.setattr("sheets.checks.pages_of", without_adjust)
    assert [error.msg for error in checks.run_checks()] == ["The game fate lacks a form called adjust."]


@pytest.mark.one_database
def test_the_chronicle_needs_no_tag_or_filter_of_the_pages(scene):
    site = engines["django"].engine
    bare = Engine(dirs=site.dirs, builtins=[name for name in site.builtins if not name.startswith("sheets.")])
    source, _origin = site.find_template("log/chronicle.html")
    assert bare.from_string(source.source)
    scene.says("Dawn breaks", voice="narration")
    assert "greta narrates" in "".join(chronicle.parts(scene.reader()))
