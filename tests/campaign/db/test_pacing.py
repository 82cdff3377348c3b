"""A long job writes in small batches, and leaves SQLite's lock free between them."""

from types import SimpleNamespace

from django.db import connection

from campaign.db import pacing


def test_a_batch_ends_at_its_rows_or_at_its_bytes():
    sizes = [1] * 150 + [200_000] * 3
    assert [len(rows) for rows, _size in pacing.batches(enumerate(sizes))] == [100, 52, 1]


def test_the_lock_is_left_free_for_as_long_as_it_was_held(transactional_db, monkeypatch):
    now = [0.0]

    def sleep(seconds):
        now[0] += seconds

    monkeypatch.setattr(pacing, "time", SimpleNamespace(monotonic=lambda: now[0], sleep=sleep))
    pace = pacing.WriteThrottle()
    with pace.transaction():
        sleep(0.03)
    sleep(0.01)  # wording the next batch counts
    with pace.transaction():
        assert (0.06 <= now[0] < 0.07) == (connection.vendor == "sqlite")
