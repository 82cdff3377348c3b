"""One database's table. Django is set up on that database before this is imported."""

import io
import json
import re
import resource
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import partial
from statistics import median, quantiles
from typing import Any
from urllib.parse import quote

from benchmarks import ahead, burst, data, large_import, load
from benchmarks.client import Client
from benchmarks.memory import megabytes, peak_of
from benchmarks.neighbours import over_and_over
from benchmarks.timing import Row, Step, Table, medians, progress, timed
from campaign.models import Subscription
from campaign.transfer import importing
from rules.core.limits import MOST_ROOMS
from tests.support.hosting.stalls import stalled
from tests.support.services import PushService

LONG, SHORT = 100_000, 10_000  # events
CROWDED_CAMPAIGNS = 500
A_DAY = 21  # events


def first_visit_kilobytes(client: Client, path: str) -> float:
    before = client.transferred
    for asset in re.findall(r'(?:src|href)="(/static/[^"]+)"', client.get(path).decode()):
        client.get(asset)
    return (client.transferred - before) / 1000


class Bench:
    def __init__(self, server: Any, pushes: PushService) -> None:
        progress("playing the first days")
        self.server, self.pushes, self.floor = server, pushes, 0.0
        self.gm, *self.players = [data.account(name) for name in ("gm", "ann", "bob", "cat", "dan", "eve")]
        self.export = data.played(self.gm, self.players)

    def client(self, account: data.Account) -> Client:
        return Client(self.server.port, account.session, account.token)

    def imported(self) -> str:
        key = importing.import_campaign(self.gm.user, io.BytesIO(data.lengthened(self.export, 200))).id
        data.seat_players(key, self.players)
        return key

    def table(self, key: str) -> Table:
        return Table(key, self.client(self.gm), self.client(self.players[0]))

    def against_floor(self, what: str, seconds: float, most: float, floor: float) -> Row:
        ratio = seconds / floor
        return Row(what, f"{seconds * 1000:.1f} ms, {ratio:.1f} ×", f"{most} ×", ratio <= most)

    def against(self, what: str, seconds: float, other: float, most: float) -> Row:
        measured = f"{seconds * 1000:.1f} / {other * 1000:.1f} ms, {seconds / other:.2f} ×"
        return Row(what, measured, f"{most} ×", seconds / other <= most)

    def in_thirty_campaigns(self) -> data.Account:
        """A player, with ten days of each unread."""
        player = data.account("busy")
        for _ in range(30):
            key = importing.import_campaign(self.gm.user, io.BytesIO(self.export)).id
            data.seat_players(key, [player, *self.players[1:]])
            data.leave_unread(key, 10 * A_DAY)
        data.analyze()
        return player

    def ordinary_day(self) -> Iterator[Row]:
        progress("timing an ordinary day")
        quiet, rolling, cold, late, behind = (self.table(self.imported()) for _ in range(5))
        for table, events in (quiet, 0), (late, A_DAY), (behind, 10 * A_DAY):
            data.leave_unread(table.key, events)
        reader = self.client(self.in_thirty_campaigns())
        cold.send("set_weather", temperature=-3)  # so that the night has a roll for everybody
        shown = quiet.player.get(quiet.sheet)
        steps = {  # each with its target, in floors
            "a redrawing of the sheet, after a post or a check": (
                Step(lambda: quiet.player.redraw(quiet.sheet, shown)),
                5,
            ),
            "a redrawing of the sheet, after a change in the game": (Step(lambda: quiet.player.redraw(quiet.sheet)), 9),
            "the sheet": (quiet.page(quiet.sheet), 9),
            "the log's first page": (quiet.page(f"{quiet.base}log/"), 9),
            "the Story, all read": (quiet.page(f"{quiet.base}story/"), 10),
            "the Story, with a day unread": (late.page(f"{late.base}story/"), 10),
            "the Story, with ten days unread": (behind.page(f"{behind.base}story/"), 10),
            "the home page, with 30 campaigns": (Step(lambda: reader.get("/")), 10),
            "a roll from the sheet, committed and drawn": (rolling.roll(), 12),
            "ending the day for six, and its report": (cold.end_day(), 25),
        }
        times = medians({"floor": quiet.page("/floor/")} | {what: step for what, (step, _most) in steps.items()})
        self.floor = times["floor"]
        yield Row("the floor", f"{self.floor * 1000:.2f} ms", "", True)
        for what, (_step, most) in steps.items():
            yield self.against_floor(what, times[what], most, self.floor)
        size = first_visit_kilobytes(quiet.player, f"{quiet.base}story/")
        yield Row("a first visit to the Story, compressed", f"{size:.1f} KB", "80 KB", size <= 80)

    def large_map(self) -> Iterator[Row]:
        progress("timing a 64 × 64 map")
        bare, mapped = (self.table(self.imported()) for _ in range(2))
        mapped.send("new_map", width=64, height=64, random=True)
        mapped.send("place", characters=mapped.party, square=[30, 30])
        data.analyze()
        for what, step in {"the sheet": lambda table: table.page(table.sheet), "a roll": Table.roll}.items():
            times = medians({"with": step(mapped), "without": step(bare)})
            yield self.against(f"{what}, with a 64 × 64 map against none", times["with"], times["without"], 1.2)

    def forecasts(self) -> Iterator[Row]:
        progress("timing forecasts")
        table = self.table(self.imported())
        for what, command, fewest in [
            ("a forecast of three against three", ahead.three_against_three(table), 200),
            ("a forecast of a week for six", ahead.week_of_hunting(table), 0),
        ]:
            start = time.perf_counter()
            runs = table.gm.api(f"campaigns/{table.key}/forecast/", command)["runs"]
            seconds = time.perf_counter() - start
            target = f"{fewest} runs in 5 s" if fewest else ""
            yield Row(what, f"{runs} runs in {seconds:.1f} s", target, runs >= fewest and seconds <= 5)

    def split_party(self, events: int) -> dict[str, Step]:
        """All but one go to a private room, and play there until the campaign has about this many events."""
        table = self.table(self.imported())
        room = table.send("add_room", name="The cellar", private=True, characters=table.party)["created"]
        data.repeat_in(table.key, room, 60)
        table.send("move_to_room", characters=[table.party[1]], room="first")
        data.repeat_in(table.key, room, max(events - 200, 60))
        data.analyze()
        one_who_left, page = self.client(self.players[1]), f"/campaigns/{table.key}-in-%s/story/"
        return {
            "a loud room's page": table.page(page % room),
            "a quiet room's page beside it": table.page(page % "first"),
            "the loud room's page for one who left early": Step(lambda: one_who_left.get(page % room)),
        }

    def rooms(self) -> Iterator[Row]:
        progress("timing rooms at 100,000 events against 200")
        old, young = self.split_party(LONG), self.split_party(200)
        for what in old:
            times = medians({"old": old[what], "young": young[what]})
            yield self.against(f"{what}, at 100,000 events against 200", times["old"], times["young"], 1.2)
        few, many = (self.table(self.imported()) for _ in range(2))
        for number in range(MOST_ROOMS - 2):
            many.send("add_room", name=f"Room {number}", private=bool(number % 2))
        times = medians({"many": many.page(f"{many.base}story/"), "few": few.page(f"{few.base}story/")})
        measured = f"{times['many'] * 1000:.1f} / {times['few'] * 1000:.1f} ms"
        yield Row("a room's page, with 200 rooms against 2", measured, "", True)

    def open_pages(self, tables: list[Table]) -> list[load.OpenPage]:
        pages = [
            load.OpenPage(self.client(player), self.client(player), table.key, character)
            for table in tables
            for player, character in zip(self.players, table.party, strict=False)
        ]
        progress(f"opening {len(pages):,} pages, and rolling for {load.SECONDS} s")
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(load.OpenPage.draw, pages))
        return pages

    def under_load(self, what: str, pages: list[load.OpenPage], floor: float) -> Iterator[Row]:
        outcome = load.run(pages)
        commands, arrivals = (quantiles(times, n=100)[98] for times in (outcome.commands, outcome.arrivals))
        yield self.against_floor(f"{what}: 99% of commands within", commands, 100, floor)
        yield Row(f"{what}: 99% of moves on others' pages within", f"{arrivals:.1f} s", "", True)
        yield Row(f"{what}: errors", str(len(outcome.errors)), "0", not outcome.errors)

    def crowd(self) -> Iterator[Row]:
        resource.setrlimit(resource.RLIMIT_NOFILE, (most := resource.getrlimit(resource.RLIMIT_NOFILE)[1], most))
        progress(f"making {CROWDED_CAMPAIGNS} campaigns")
        tables = [self.table(self.imported()) for _ in range(CROWDED_CAMPAIGNS)]
        data.analyze()
        floor = medians({"floor": tables[0].page("/floor/")})["floor"]
        yield from self.under_load("the crowd", self.open_pages(tables), floor)

        progress("queueing a burst of messages")
        burst.queue(self.pushes, self.players, tables)
        pages = self.open_pages(tables)
        with ThreadPoolExecutor(1) as pool:
            arrival = pool.submit(burst.release, self.pushes)
            yield from self.under_load("the crowd, with a burst of 1,000 pushes", pages, floor)
        first, last = arrival.result()
        yield Row("the first and the last push arrive after", f"{first:.1f} and {last:.1f} s", "5 s", last <= 5)
        Subscription.objects.all().delete()
        size, with_repeats = (megabytes(self.server.process.pid, measure) for measure in ("Pss", "Rss"))
        measured = f"{size:.0f} MB (RSS: {with_repeats:.0f})"
        yield Row("the server's memory after that, all processes", measured, "350 MB", size <= 350)

    def busy_neighbours(self) -> Iterator[Row]:
        progress("timing a sheet beside long jobs and stalled clients")
        document = data.lengthened(self.export, SHORT)
        large, quiet = self.client(self.gm).api("campaigns/import/", document)["id"], self.table(self.imported())
        fight = json.dumps(ahead.three_against_three(self.table(large))).encode()
        download = f"/api/v1/campaigns/{large}/export/"

        def slow_sheets() -> float:
            """Each on a new connection, so that they meet both web processes."""
            return quantiles([timed(lambda: self.client(self.players[0]).get(quiet.sheet)) for _ in range(100)])[2]

        def repeated(path: str, body: bytes | None = None) -> AbstractContextManager[None]:
            method, token = "POST" if body else "GET", f"Token {self.gm.token}"
            return over_and_over(lambda: self.client(self.gm).request(method, path, body, Authorization=token))

        for what, neighbours in {
            "four exports": repeated(download),
            "four chronicles": repeated(f"/api/v1/campaigns/{large}/chronicle/"),
            "four imports": repeated("/api/v1/campaigns/import/", document),
            "four forecasts": repeated(f"/api/v1/campaigns/{large}/forecast/", fight),
            "four uploads of photos": repeated(f"/api/v1/campaigns/{large}/uploads/", data.photo()),
            "100 stalled uploads and 100 stalled downloads": stalled(self.server.port, self.gm.token, download),
        }.items():
            alone = slow_sheets()
            with neighbours:
                yield self.against(f"the sheet, beside {what}", slow_sheets(), alone, 5)

    def transfers(self) -> Generator[Row, None, str]:
        """Returns the campaign of 100,000 events."""
        gm, keys = self.client(self.gm), {}
        documents = {events: data.lengthened(self.export, events) for events in (LONG, SHORT)}

        def import_campaign(events: int) -> None:
            progress(f"importing {events:,} events")
            keys[events] = gm.api("campaigns/import/", documents[events])["id"]

        def export(events: int) -> None:
            gm.get(f"/campaigns/{keys[events]}/export/")

        for what, act, rounds in [("import", import_campaign, 1), ("export", export, 3)]:
            # The short ones stand on both sides of a long one, as the machine's speed drifts meanwhile.
            times: dict[int, list[float]] = {LONG: [], SHORT: []}
            for events in [SHORT, SHORT, LONG, SHORT, SHORT] * rounds:
                times[events].append(timed(partial(act, events)))
            long, short = map(median, times.values())
            measured = f"{long:.1f} / {short:.1f} s, {long / short:.1f} ×"
            yield Row(f"{what} at 100,000 events against 10,000", measured, "11 ×", long / short <= 11)
        file = f"{self.server.folder}/export.json"
        long, short = (peak_of(self.server, "export", keys[events], f"{file}.{events}")[0] for events in (LONG, SHORT))
        yield Row("export's memory, likewise", f"{long:.0f} / {short:.0f} MB", "flat", long / short <= 1.1)
        return keys[LONG]

    def tenth_year(self) -> Iterator[Row]:
        key = yield from self.transfers()
        data.seat_players(key, self.players)
        progress("timing 100,000 events against 200")
        data.analyze()
        old, young = self.table(key), self.table(self.imported())
        steps: dict[str, Callable[[Table], Step]] = {
            "the sheet": lambda table: table.page(table.sheet),
            "the log's first page": lambda table: table.page(f"{table.base}log/"),
            "the Story": lambda table: table.page(f"{table.base}story/"),
            "the log's middle page": lambda table: table.page(
                f"{table.base}log/?cursor={data.middle_event(table.key)}"
            ),
            "the log of one character": lambda table: table.page(f"{table.base}log/?character={table.party[1]}"),
            "the log of one turn": lambda table: table.page(f"{table.base}log/?turn=3"),
            "a roll": Table.roll,
        }
        for what, step in steps.items():
            times = medians({"old": step(old), "young": step(young)})
            yield self.against(f"{what}, at 100,000 events against 200", times["old"], times["young"], 1.2)
        for table in old, young:
            data.leave_unread(table.key, LONG)
        times = medians({"old": steps["the Story"](old), "young": steps["the Story"](young)})
        yield self.against("the Story with all of it unread, likewise", times["old"], times["young"], 1.2)
        # A word that is nowhere makes it read everything.
        times = medians({"floor": old.page("/floor/"), "search": old.page(f"{old.base}log/?q={quote('ёжик')}")}, 4)
        yield self.against_floor(
            "searching 100,000 events for a word that is not there", times["search"], 60, times["floor"]
        )

    def heavy_day(self) -> Iterator[Row]:
        from benchmarks.heavy_day import HeavyDay  # which builds on this module

        return HeavyDay(self).rows()

    def large_import(self) -> Iterator[Row]:
        for what, peak in large_import.peaks(self.server, self.export):
            yield Row(f"memory for importing 100 MB of {what}", f"{peak:.0f} MB", "300 MB", peak <= 300)

    def rows(self, parts: list[str]) -> Iterator[Row]:
        yield from self.ordinary_day()
        for part in parts:
            yield from getattr(self, part)()
