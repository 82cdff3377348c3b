"""Every command's form, in a browser, against each rule that applies to it.

A form that is listed nowhere here is held to the strictest: it acts on the day that it was opened on, ticks nobody
unasked, and opens with no stored value.
"""

import re

import pytest
from playwright.sync_api import expect

from campaign.models import Entry, Record
from sheets.fate.forms.choices import slug
from tests.support.games import EVERY_FORM
from tests.support.hosting.server import ROOT
from tests.support.party import DIALOG
from tests.support.svalker_scene import SHARED_FORMS

pytestmark = pytest.mark.browser

# Those that open with stored values. Each has another value for the field that its example changes and, if it has a
# second field, a change to that one.
EDITS = {
    "pin_notes": ({"text": "Theirs"}, None),
    "edit_post": ({"text": "Theirs"}, None),
    "edit_article": ({"text": "Theirs"}, {"title": "Culprits"}),
    "show_wares": (None, None),
    "fate set_scene": ({"title": "Theirs"}, None),
    "edit_room": ({"name": "Theirs"}, {"description": "Damp"}),
    "pass_character": ({"player": "greta"}, None),
    "svalker configure": ({"min_pool": "3"}, {"name": "Winter"}),
    "svalker adjust": ({"luck": "7"}, {"hp": "1"}),
    "svalker describe": ({"history": "Theirs"}, {"personality": "Grim"}),
    "svalker edit_item": ({"quantity": "7"}, {"name": "Biscuits"}),
    "svalker edit_catalogue": ({"warmth": "2"}, {"name": "Lantern"}),
    "svalker edit_square": ({"name": "Theirs"}, {"temperature": "-1"}),
    "svalker edit_recipe": ({"actions": "4"}, {"name": "Wall"}),
    "svalker edit_action": ({"fatigue": "3"}, {"name": "Angle"}),
    "svalker edit_bestiary": ({"strength": "3"}, {"weapon0-damage": "2"}),
    "svalker set_yields": ({"yields0_0": "Hay"}, None),
    "svalker set_orders": ({"order0": '{"type": "hunt"}'}, {"order1": '{"type": "rest"}'}),
    "svalker set_weather": ({"temperature": "-2"}, None),
    "svalker place_fighter": ({"position": "2"}, {"surprised": True}),
    "fate set_orders": ({"defence": "will"}, {"spend_stress": True}),
    "fate configure": (None, {"name": "Winter"}),
    "fate adjust": ({"tokens": "7"}, {"stress_physical": "0"}),
    "fate revise": ({"history": "Theirs"}, {"looks": "Grim"}),
    "fate edit_item": ({"quantity": "7"}, {"name": "Cord"}),
    "fate edit_mob": ({"name": "Theirs"}, {"physical_stress": "3"}),
    "fate place_fighter": (None, {"side": "enemies"}),
    "fate set_zones": (None, {f"{slug('Street')}-{slug('Roof')}-difficulty": "4"}),
}
# Those that mean the same on any day.
TIMELESS = {
    *("post", "free_roll", "retract", "make_character", "add_character", "add_enemy", "fate accept_character"),
    *("add_to_catalogue", "add_to_bestiary", "add_recipe", "add_action", "fate add_item", "add_mob", "add_skill"),
    *("add_track", "new_map", "grow_map", "paint", "add_find", "add_own_find", "add_building"),
    *("withdraw_post", "away", "arrange", "reveal_room", "answer_check", "amend_roll"),
    *("new_article", "publish_article", "restore_version", "delete_article", "offer_barter"),
}
# Their whole job is to propose who takes part, and each line says what it means.
PROPOSE = {"start_fight", "start_conflict", "declare"}

# Those that a template lays out by hand, inside a page. They are tried there too, and go by what their address names.
IN_PAGES = {
    "post": lambda scene: scene.url("story"),
    "answer_check": lambda scene: scene.url("table"),
    "paint": lambda scene: scene.url("map", mode="paint"),
    **dict.fromkeys(("enter_dice", "shares", "defend", "absorb", "give_verdict"), lambda scene: scene.url("table")),
}
# A form that both games have alike is tried in one.
TRIED = [(system, name) for system, name in EVERY_FORM if system == "svalker" or name not in SHARED_FORMS]
PLACES = [(*form, False) for form in TRIED] + [(*form, True) for form in TRIED if form[1] in IN_PAGES]

SHOWN = """form => Object.fromEntries([...new Set([...form.elements].map(field => field.name))]
    .filter(name => name && form.querySelector(`[name="${name}"]:not([type=hidden], button)`))
    .map(name => [name, new FormData(form).getAll(name)]))"""
OPEN_IN_DIALOG = "url => htmx.ajax('GET', url, '#dialog')"


class Trial:
    def __init__(self, scene, name, arrive, in_page):
        self.scene, self.name, example = scene, name, scene.forms[name]
        self.query, self.typed = example.query(scene), example.typed(scene)
        self.url, self.has_text = scene.url("fill_in", name, **self.query), False
        # The page and the dialog draw a form with one partial, so they take turns.
        has_own_page = name in ("start_conflict", "set_zones", "join_conflict") or self.is_in({"svalker end_turn"})
        self.in_dialog = list(scene.forms).index(name) % 2 and not (has_own_page or in_page)
        page = IN_PAGES[name](scene) if in_page else scene.url("charts") if self.in_dialog else self.url
        self.gm = arrive(scene.gm, page)
        self.form = self.gm.page.locator(f":is(main, dialog[open]) form[action*='/do/{name}/']").first
        self.button = self.form.locator("button.primary")
        if self.in_dialog:
            self.open_dialog()

    def is_in(self, names):
        return next((key for key in (f"{self.scene.system} {self.name}", self.name) if key in names), None)

    def open_dialog(self):
        self.gm.page.evaluate(OPEN_IN_DIALOG, self.url)
        self.gm.settle()

    def reopen(self):
        self.gm.reload()
        if self.in_dialog:
            self.open_dialog()
        self.let_previews_come()

    def let_previews_come(self):
        self.gm.page.clock.run_for(400)
        self.gm.settle()

    def shown(self):
        return self.form.evaluate(SHOWN)

    def fill_in(self):
        """The example, and a line of story where it takes one."""
        story = {name: "In my own words" for name in ("story", "text") if name in self.shown().keys() - self.typed}
        for name, value in (self.typed | story).items():
            field = self.form.locator(f"[name='{name}']")
            kind = field.first.evaluate("field => field.type")
            if kind in ("checkbox", "radio"):
                (field if value is True else self.form.locator(f"[name='{name}'][value='{value}']")).check()
            elif kind == "submit":
                self.button = self.form.locator(f"[name='{name}'][value='{value}']")
            elif kind == "select-one":
                field.select_option(value)
            else:
                field.fill(value)
                self.has_text = self.form.get_attribute("data-fleeting") is None
        self.let_previews_come()

    def press(self):
        self.button.click()
        self.gm.settle()

    def is_refused(self, words):
        entries, shown = Entry.objects.count(), self.shown()
        self.press()
        expect(self.gm.front).to_contain_text(words)
        assert Entry.objects.count() == entries
        assert {name: self.shown()[name] for name in self.typed} == {name: shown[name] for name in self.typed}

    def another_sends(self, change):
        assert self.as_stored().send(DIALOG, **change).status_code in (200, 204)

    def as_stored(self):
        return self.scene.form(self.name, **self.query)

    def let_a_turn_pass(self):
        """Nothing else changes, so that the example still makes sense."""
        clock = Record.objects.get(campaign=self.scene.id, kind="clock")
        clock.data["turn"] += 1
        clock.save()


@pytest.mark.parametrize(("system", "name", "in_page"), PLACES)
@pytest.mark.sweep
def test_a_form_does_what_its_user_meant_and_nothing_else(watched, arrive, name, in_page):
    trial = Trial(watched, name, arrive, in_page)
    gm, blank = trial.gm, trial.shown()
    same_field, other_field = EDITS.get(trial.is_in(EDITS), (None, None))

    # Nothing sweeping is ticked beforehand.
    ticks = trial.form.locator("[type=checkbox]:checked").evaluate_all("all => all.map(box => box.name + box.value)")
    ticked = [character for character in watched.reader().game.characters if character.id in "".join(ticks)]
    assert len(ticked) <= 1 or name in PROPOSE

    # Neither a redrawing nor a reload changes what is typed and chosen, and so whom it is for.
    trial.fill_in()
    filled = trial.shown()
    watched.do("post", text="Meanwhile", by=watched.anna)
    gm.catch_up()
    gm.settle()
    assert trial.shown() == filled
    if trial.has_text:
        trial.reopen()
        gm.sees("This is your draft. It has not been sent.")
        assert trial.shown() == filled

    # It acts on what its user saw, and replaces nothing unseen.
    if same_field:
        trial.another_sends(same_field)
        trial.is_refused("has changed meanwhile")
    if other_field:
        trial.another_sends(other_field)
    trial.let_a_turn_pass()
    if trial.is_in({"svalker end_turn"}):  # its page belongs to one day, and leads to the next one's
        trial.press()
        gm.press("The end of day 2…")
        gm.press("Discard")  # the narration of the day before, which is shown for copying
    elif trial.is_in({"fate set_scene"}) or not (trial.is_in(EDITS) or trial.is_in(TIMELESS) or in_page):
        trial.is_refused("The game has moved on")

    # Pressing twice does it once.
    entries = Entry.objects.count()
    gm.lose_the_reply()
    trial.press()
    assert Entry.objects.count() == entries + 1, gm.front.inner_text()
    trial.press()
    expect(gm.page.locator(".errorlist:visible, .problem:visible")).to_have_count(0)
    assert watched.read("drafts")["results"] == []
    assert Entry.objects.count() == entries + 1

    # It has sent what its user changed, and nothing else.
    if trial.is_in(EDITS):
        stored = {value for values in trial.as_stored().values.values() for value in values}
        wanted = {"on" if value is True else value for value in (trial.typed | (other_field or {})).values()}
        assert wanted <= stored
    elif not in_page and watched.gm.get(trial.url).status_code == 200:
        again = trial.as_stored().values
        kept = [field for field in trial.typed if blank[field] != filled[field] == again.get(field)]
        assert not kept, "it opens with stored values, so it belongs in EDITS"


def test_every_form_that_is_laid_out_by_hand_is_tried_in_its_page():
    templates = "".join(file.read_text() for file in (ROOT / "templates").rglob("*.html"))
    # The table's cells are in test_stale_forms.py.
    assert set(re.findall(r'{% submits "(\w+)"', templates)) == {*IN_PAGES, "adjust"}
