"""A long campaign's pages do not read through what the server's other campaigns have logged since."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.campaigns.create import create_campaign
from campaign.engine.schemas import new_campaign_model
from campaign.models import Entry, Event

OURS, THEIRS = 4000, 500


def lengthen(campaign, told, events):
    seat, everyone = campaign.seats.first(), campaign.audiences.get(kind="everyone", room="first")
    entries = Entry.objects.bulk_create(
        Entry(campaign=campaign, seat=seat, turn=1, undoable=True) for _ in range(events)
    )
    Event.objects.bulk_create(Event(campaign=campaign, entry=entry, audience=everyone, **told) for entry in entries)


def wasted(sql):
    """The steps of a query's plan that read more than they need."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            steps = [row[-1] for row in cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall()]
            # A page's worth of rows that were fetched by id may be sorted, and a whole log may not.
            of_a_log = "(campaign_id=?)" in "".join(steps) and sql.endswith("LIMIT 51")
            return [step for step in steps if step.startswith("SCAN campaign_e") or (of_a_log and "ORDER BY" in step)]
        steps = [row[0] for row in cursor.execute(f"EXPLAIN ANALYZE {sql}").fetchall()]
    return [step for step in steps if (rows := re.search(r"Removed by Filter: (\d+)", step)) and int(rows[1]) >= THEIRS]


@pytest.mark.postgresql_differs
@pytest.mark.parametrize("reader", ["gm", "anna"])
def test_no_page_walks_through_another_campaigns_log(party, reader):
    hero = party.make("add_character", name="Zip", player="anna", strength=4, agility=3, instinct=3, luck=1)
    told = Event.objects.filter(character=hero).values("code", "params", "character", "turn").first()
    lengthen(party.seat(party.gm).campaign, told, OURS)
    other = create_campaign(party.stranger.user, new_campaign_model("svalker")(name="Next door", system="svalker"))
    lengthen(other, told, THEIRS)
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")  # as autovacuum would

    logs = [party.url("log", **query) for query in ({}, {"character": hero}, {"turn": 1})]
    with CaptureQueriesContext(connection) as queries:
        for url in [party.url("sheet", hero), party.url("story"), *logs]:
            assert getattr(party, reader).get(url).status_code == 200
    selects = [query["sql"] for query in queries if query["sql"].startswith("SELECT")]
    assert {sql: steps for sql in selects if (steps := wasted(sql))} == {}


@pytest.mark.sqlite
def test_a_page_of_a_long_log_takes_no_more_steps_than_one_of_a_short_log(party):
    hero = party.make("add_character", name="Zip", player="anna")
    told = Event.objects.filter(character=hero).values("code", "params", "character", "turn").first()

    def steps_after(more_events):
        lengthen(party.seat(party.gm).campaign, told, more_events)
        steps, early = [], Event.objects.order_by("id")[100].key
        connection.connection.set_progress_handler(lambda: steps.append(1), 100)
        try:
            for url in (party.url("log"), party.url("event", early), party.url("story"), party.url("sheet", hero)):
                assert party.anna.get(url).status_code == 200
        finally:
            connection.connection.set_progress_handler(None, 0)
        return len(steps)

    assert steps_after(200) * 1.2 > steps_after(OURS) > 0
