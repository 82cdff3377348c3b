"""A sheet that redraws itself gets only the latest events, if the game is still as it shows it."""

import re

import pytest

from tests.support.party import HTMX, rolled_back

pytestmark = [pytest.mark.one_database, pytest.mark.slow]

# The latest events, the tabs, and what is new in every drawing.
PASSING = re.compile(
    r'<section class="card"\s+id="latest-events".*?</section>|<nav class="tabs".*?</nav>'
    r'|data-pulse="[^"]*"|value="[\w-]{16,}"',
    re.S,
)


def game_of(html):
    return re.search(r'data-game="(\w+)"', html)[1]


def redraw(scene, person, game):
    return person.get(scene.url("sheet", scene.zip), HTMX | {"X-Game": game}).text


def test_a_post_brings_only_the_latest_events_and_a_secret_nothing_more(scene):
    game = game_of(redraw(scene, scene.anna, ""))
    scene.says("A twig snaps")
    scene.do("adjust", character=scene.zip, gm_notes="Is the traitor")
    html = redraw(scene, scene.anna, game)
    assert ("Unread" in html, "<h1>" in html, game_of(html)) == (True, False, game)

    scene.do("adjust", character=scene.zip, fatigue=2)
    assert "<h1>Zip</h1>" in redraw(scene, scene.anna, game)


@pytest.mark.parametrize("system", ["svalker", "fate"])
def test_no_command_changes_a_part_that_is_then_left_out(watched):
    shortened = set()
    for kind in watched.commands:
        with rolled_back():
            command, sender = watched.example(kind), watched.sender(kind)
            before = redraw(watched, watched.anna, "")
            assert watched.send(sender, command).status_code == 201, kind
            after = redraw(watched, watched.anna, "")
            if "data-game" in before and f'data-game="{game_of(before)}"' in after:
                shortened.add(kind)
                assert PASSING.sub("", after) == PASSING.sub("", before), kind
    assert {"post", "free_roll", "pin_notes"} <= shortened
