"""A reader with no zone of their own gets the browser's."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from campaign.campaigns import members
from campaign.models import Entry

pytestmark = pytest.mark.browser


def test_the_public_link_is_in_the_browsers_zone_from_the_first_page_on(party, person):
    members.publish(party.seat(party.gm), public=True)
    Entry.objects.update(created=datetime(2025, 1, 15, 10, 30, tzinfo=UTC))
    visitor = person("a visitor", timezone_id="Asia/Tokyo")
    first = visitor.page.goto(party.seat(party.gm).campaign.get_public_url() + "log/")
    assert "10:30 UTC" in first.text()
    expect(visitor.page.locator("time").first).to_have_text("Jan 15, 2025, 19:30")
    assert "15 Jan 2025, 19:30<" in visitor.page.reload().text()
