"""What one table can ask for within the limits, against its ordinary measure."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from statistics import median
from typing import Any

from benchmarks import texts
from benchmarks.measure import Bench
from benchmarks.timing import Row, Table, progress, timed
from campaign.schema.fields import LONGEST_PAGE
from rules.core.limits import MOST_ITEMS, MOST_LISTED

ITEMS = ({"kind": "weapon"}, {"kind": "clothing"}, {"kind": "food", "badness": 1}, {"heals": 1, "identify_needs": 3})


def typical(act: Callable[[], object], times: int = 5) -> float:
    return median(timed(act) for _ in range(times))


def in_turns(one: Callable[[], object], other: Callable[[], object]) -> tuple[float, float]:
    ones, others = zip(*((typical(one, 3), typical(other, 3)) for _ in range(3)), strict=True)
    return median(ones), median(others)


class HeavyDay:
    def __init__(self, bench: Bench) -> None:
        self.bench, self.gm, self.serial = bench, bench.client(bench.gm), count()

    def table(self) -> Table:
        return self.bench.table(self.bench.imported())

    def send(self, key: str, kind: str, /, **fields: Any) -> Any:
        return self.gm.api(f"campaigns/{key}/commands/", {"type": kind, **fields})

    def post(self, table: Table, text: str) -> Any:
        """Each is new, as the server remembers the last texts."""
        return self.send(table.key, "post", text=f"{text[:-6]}{next(self.serial):6}")

    def costly_texts(self) -> Iterator[Row]:
        table = self.table()

        def costs(text: str) -> tuple[float, float]:
            copy = f"{table.base}copy/?entry={self.post(table, text)['entry']}"
            return typical(partial(self.post, table, text), 3), typical(partial(self.gm.get, copy), 3)

        for length in (LONGEST_PAGE // 6, LONGEST_PAGE):
            progress(f"posting and copying {len(texts.COSTLY)} texts of {length:,} characters")
            found = {name: costs(make(length)) for name, make in texts.COSTLY.items()}
            for place, what in enumerate(("posting", "copying")):
                worst = max(found, key=lambda name: found[name][place])
                ratio = (costs(text(length))[place] for text in (texts.COSTLY[worst], texts.prose))
                yield self.bench.against(f"{what} {length:,} characters: {worst}, against prose", *ratio, 10)

    def neighbours(self) -> Iterator[Row]:
        progress("rolling beside a busy table")
        busy, quiet = self.table(), self.table()
        roll = partial(quiet.send, "free_roll", dice="d6")
        jobs = {
            "posts of a long table": partial(self.post, busy, texts.COSTLY["a table"](LONGEST_PAGE)),
            "the opening of samples": partial(self.gm.api, "campaigns/sample/", {"system": "svalker"}),
        }
        for what, job in jobs.items():
            alone, beside = typical(roll, 30), []
            with ThreadPoolExecutor(1) as pool:
                running = pool.submit(typical, job, 10)
                while not running.done():
                    beside.append(timed(roll))
                    time.sleep(0.02)
                running.result()
            slow = sorted(beside)[len(beside) * 9 // 10]
            yield self.bench.against(f"90% of rolls beside {what}, against alone", slow, alone, 10)

    def packs(self) -> Iterator[Row]:
        progress("filling packs")
        tables = {size: self.table() for size in (20, 200, MOST_ITEMS)}
        for size, table in tables.items():
            held = len(self.gm.api(f"campaigns/{table.key}/state/")["characters"][0]["items"])
            for number in range(held, size):
                table.send("add_item", character=table.party[0], name=f"Thing {number}", **ITEMS[number % len(ITEMS)])
        reads: dict[str, Callable[[Table], object]] = {
            "a sheet": lambda table: table.player.get(table.sheet),
            "its offers": lambda table: table.player.api(f"campaigns/{table.key}/characters/{table.party[0]}/offers/"),
        }
        for what, read in reads.items():
            for size in (200, MOST_ITEMS):
                times = in_turns(partial(read, tables[size]), partial(read, tables[20]))
                yield self.bench.against(f"{what} at {size} items against 20", *times, size // 20)

    def notes_on_squares(self) -> Iterator[Row]:
        progress("writing on squares")
        large, small = self.table(), self.table()
        large.send("new_map", width=64, height=64, random=False)
        small.send("new_map", width=9, height=9, random=False)
        acts: dict[str, Callable[[Table], object]] = {
            "a square's note": lambda table: table.send(
                "set_squares", squares=[{"x": 1, "y": 1, "gm_notes": str(next(self.serial))}]
            ),
            "a square's form": lambda table: table.gm.get(f"{table.base}do/edit_square/?square=B2"),
        }
        for what, act in acts.items():
            times = in_turns(partial(act, large), partial(act, small))
            yield self.bench.against(f"{what} on a 64 × 64 map against 9 × 9", *times, 1.5)

    def after_conflicts(self, conflicts: int) -> str:
        """The address of a table that has beaten five mobs in each."""
        key = self.gm.api("campaigns/", {"name": "The Arena", "system": "fate"})["id"]
        hero, rat = (self.send(key, kind, name="Rat")["created"] for kind in ("add_character", "add_mob"))
        for _ in range(conflicts):
            self.send(key, "start_conflict", zones=["Pit"], fighters=[{"character": hero}, {"mob": rat, "count": 5}])
            for mob in self.gm.api(f"campaigns/{key}/state/")["characters"][-5:]:
                self.send(key, "adjust", character=mob["id"], status="taken_out")
        return f"/campaigns/{key}/"

    def beaten_mobs(self) -> Iterator[Row]:
        progress("beating mobs")
        times = in_turns(*(partial(self.gm.get, self.after_conflicts(conflicts)) for conflicts in (60, 6)))
        yield self.bench.against("Fate's table after 60 conflicts against 6", *times, 1.5)

    def bestiaries(self) -> Iterator[Row]:
        progress("filling bestiaries")
        forms = []
        for size in (MOST_LISTED, MOST_LISTED // 10):
            table = self.table()
            for number in range(len(self.gm.api(f"campaigns/{table.key}/state/")["bestiary"]), size):
                table.send("add_to_bestiary", name=f"Beast {number}")
            forms.append(partial(self.gm.get, f"{table.base}do/start_fight/"))
        yield self.bench.against("Start a fight with 1,000 beasts against 100", *in_turns(*forms), 11)

    def rows(self) -> Iterator[Row]:
        yield from self.costly_texts()
        yield from self.neighbours()
        yield from self.packs()
        yield from self.notes_on_squares()
        yield from self.beaten_mobs()
        yield from self.bestiaries()
