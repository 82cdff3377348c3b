import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from campaign.server.lanes import Lanes, YieldingLane


async def redraw_during_a_write(write_ends_first):
    """The order in which the two finish."""
    lanes, done, may_end = Lanes(), [], Event()
    write = asyncio.create_task(lanes.writes.run(lambda: may_end.wait() and done.append("write")))
    redraw = asyncio.create_task(lanes.redraws.run(done.append, "redraw"))
    await asyncio.wait([redraw], timeout=0.05 if write_ends_first else None)
    may_end.set()
    await asyncio.gather(write, redraw)
    return done


def run(coroutine):
    """On a thread of its own, as Playwright may have a loop running on this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def test_a_redrawing_lets_a_write_go_first(monkeypatch):
    monkeypatch.setattr(YieldingLane, "LONGEST_WAIT", 60)
    assert run(redraw_during_a_write(write_ends_first=True)) == ["write", "redraw"]


def test_a_stuck_write_does_not_stop_redrawings():
    assert run(redraw_during_a_write(write_ends_first=False)) == ["redraw", "write"]
