"""Slow work is done while nobody waits for the writer's transaction."""

import pytest
from django.db import connection

from campaign.campaigns import create
from campaign.campaigns.create import create_sample
from campaign.models import Campaign
from campaign.text import markdown
from campaign.text.folding import searchable, words_of
from campaign.text.prepared import prepared
from sheets.forms.posts import PostForm

TEXT = "The *pylons*\nhum"
TYPED = f" {TEXT}\n".replace("\n", "\r\n")

WAYS = {
    "a post by the API": lambda game: game.send(game.gm, {"type": "post", "text": f" {TEXT} "}),
    "an edit by the API": lambda game: game.send(game.gm, {"type": "edit_post", "event": game.says("a"), "text": TEXT}),
    "a story by the API": lambda game: game.send(game.gm, {"type": "end_turn", "story": TEXT}),
    "a post by its form": lambda game: game.form("post").send(text=TYPED),
    "an edit by its form": lambda game: game.form("edit_post", event=game.says("a")).send(text=TYPED),
    "a story by a form": lambda game: game.form("start_conflict").send(story=TYPED, **{f"{game.wolf}-in": True}),
    "a story by a button": lambda game: game.press(game.gm, {"type": "end_turn", "story": ""}, story=TYPED),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_text_is_rendered_and_folded_once_and_before_the_transaction(fate, monkeypatch, way):
    outside, depths = len(connection.atomic_blocks), []

    def watched(work):
        def do(text, *more):
            if "pylons" in text:
                depths.append(len(connection.atomic_blocks))
            return work(text, *more)

        return do

    prepared.cache_clear()
    monkeypatch.setattr(markdown, "render", watched(markdown.render))
    monkeypatch.setattr("campaign.text.prepared.searchable", watched(searchable))
    assert WAYS[way](fate).status_code < 400
    assert depths == [outside, outside]
    assert len(fate.log(q="PYLONS")) == 1


def test_a_form_that_is_turned_down_is_drawn_after_the_transaction(scene, monkeypatch):
    form, outside, depths = scene.form("post"), len(connection.atomic_blocks), []
    monkeypatch.setattr(PostForm, "guard", lambda _form: depths.append(len(connection.atomic_blocks)))
    assert form.send(text="").status_code == 400
    assert depths == [outside]


def test_others_can_write_between_the_commands_of_a_sample(party, monkeypatch):
    outside, depths = len(connection.atomic_blocks), []
    monkeypatch.setattr(create.time, "sleep", lambda _seconds: depths.append(len(connection.atomic_blocks)))
    party.gm.post("/new/fate/sample/", {"nonce": "once"})
    assert set(depths) == {outside}


def test_a_sample_that_fails_leaves_nothing(party, monkeypatch):
    monkeypatch.setattr(create, "Reader", lambda _seat: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        create_sample(party.gm.user, "fate")
    assert [campaign.id for campaign in Campaign.objects.all()] == [party.id]


@pytest.mark.parametrize("run", ["\u0301\u0316" * 50, "\uff9e\u0301\u0334" * 50, "\ufdfa" * 50])
def test_what_is_slow_to_normalise_is_left_as_it_is_among_folded_words(run):
    assert (words := words_of(f"Е\u0308Ж {run} \ufb01re"))[0] == "еж"
    assert (words[-1], set("".join(words[1:-1]))) == ("fire", set(run) - {"\u0301"})
