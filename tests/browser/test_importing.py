"""The import page says how far an import is."""

import threading
from pathlib import Path

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from campaign.models import Campaign
from campaign.transfer import importing
from tests.support.person import PHONE

pytestmark = pytest.mark.browser

EXPORT = next((Path(__file__).parents[1] / "fixtures" / "format-2").glob("fate*.json"))


def test_an_import_waits_its_turn_and_then_shows_its_percentage(party, arrive, monkeypatch):
    turn, going_on, import_campaign = threading.Event(), threading.Event(), importing.import_campaign

    def slowly(user, file):
        turn.wait(30)
        return import_campaign(user, file, lambda percent: percent > 0 and going_on.wait(30))

    monkeypatch.setattr(importing, "import_campaign", slowly)
    gm = arrive(party.gm, "/import/", real_clock=True, screen=PHONE)
    gm.page.locator("#file").set_input_files({"name": "notes.json", "mimeType": "text/plain", "buffer": b"hello"})
    gm.page.get_by_role("button", name="Import").click()
    expect(gm.page.get_by_text("waiting for its turn")).to_be_visible()
    turn.set()
    gm.sees("This is not a campaign exported from Turnkeeper.")
    expect(gm.page.get_by_text("waiting for its turn")).to_be_hidden()

    gm.page.locator("#file").set_input_files(EXPORT)
    gm.page.get_by_role("button", name="Import").click()
    expect(gm.page.locator("#running progress:not([value='0'])")).to_be_visible()
    expect(gm.page.get_by_text("waiting for its turn")).to_be_hidden()
    expect(gm.page.locator(".problem")).to_have_count(0)
    expect(gm.page.get_by_role("link", name="Cancel")).to_be_hidden()
    going_on.set()
    gm.sees("The campaign is here.")


def test_a_member_who_comes_back_sees_it_go_on_and_end(party, arrive):
    running = Campaign.objects.filter(id=Campaign.objects.create(name="The Fen", system_key="fate").id)
    running.update(importer=party.gm.user, unfinished=timezone.now(), imported=12)
    gm = arrive(party.gm, "/", real_clock=True)
    running.update(imported=30)
    gm.page.get_by_role("link", name="Importing “The Fen”: 30%").click()
    gm.sees("The exported file")
    running.update(imported=57)
    expect(gm.page.locator("#running")).to_contain_text("57%")
    running.delete()
    expect(gm.page.get_by_text("The import has ended.")).to_be_visible()
