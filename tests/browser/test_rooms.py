"""The GM splits the party and joins it again, while its players look on."""

import pytest
from playwright.sync_api import expect

from tests.support.person import PHONE

pytestmark = pytest.mark.browser


def test_the_party_splits_and_joins_again(scene, arrive):
    gm = arrive(scene.gm, scene.url("table"), real_clock=True, screen=PHONE)
    anna = arrive(scene.anna, scene.url("table"), screen=PHONE)
    gm.press("Split or join the party")
    gm.tick("Blob")
    gm.fill(name="Cellar")
    gm.sees("The room's readers will be you and %(names)s.", names="boris")
    gm.press("Apply")
    expect(gm.page.locator("#party")).to_contain_text("Cellar")
    anna.catch_up()
    anna.sees("Elsewhere")
    expect(anna.front).not_to_contain_text("Cellar")

    gm.press("Split or join the party")
    gm.tick("Blob")
    gm.fill(where="first")
    expect(gm.front.locator("[name=name]")).to_be_hidden()
    gm.sees("These sheets come back into view: %(names)s.", names="Blob")
    gm.press("Apply")
    anna.catch_up()
    expect(anna.front).not_to_contain_text("Elsewhere")
