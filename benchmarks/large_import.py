"""The memory that an import of 100 MB takes, wherever in the file its bulk is."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import Any

from benchmarks.data import POST
from benchmarks.memory import peak_of
from benchmarks.timing import progress
from campaign.transfer import world
from campaign.uploads.limits import LARGEST_STORED

SIZE = 100_000_000
PROSE = "Дождь не стихает с рассвета, и кто-то рылся в мешках. " * 300
BULK = "bulk"

Document = dict[str, Any]


def listed(items: Iterable[Document]) -> Iterator[str]:
    return (json.dumps(item, ensure_ascii=False, separators=(",", ":")) + "," for item in items)


def record_of(document: Document, kind: str) -> Document:
    return next(record["data"] for record in document["records"] if record["kind"] == kind)


def posts(document: Document) -> Iterator[str]:
    entry = next(entry for entry in document["log"] if entry["command"] == "post")
    document["log"].insert(-1, BULK)
    post = entry["events"][0] | {"text": "\n\n".join([POST] * 20)}
    return listed(entry | {"id": f"n{n}", "events": [post | {"id": f"n{n}"}]} for n in count())


def sheets(document: Document) -> Iterator[str]:
    character = record_of(document, "character") | {"looks": PROSE, "history": PROSE}
    document["records"].insert(-1, BULK)
    return listed({"kind": "archived", "data": character | {"id": f"n{n}"}} for n in count())


def packs(document: Document) -> Iterator[str]:
    character = record_of(document, "character")
    items = [character["items"][-1] | {"id": f"i{n}", "name": f"Tin {n}"} for n in range(500)]
    document["records"].insert(-1, BULK)
    return listed({"kind": "character", "data": character | {"id": f"n{n}", "items": items}} for n in count())


def pictures(document: Document) -> Iterator[str]:
    """Each is as large as a stored one can be."""
    size = LARGEST_STORED - 8
    whole = world.pieces(b"RIFF" + size.to_bytes(4, "little") + b"WEBP" + os.urandom(size - 4))
    upload = {"uploader": document["seats"][0]["id"], "created": "2026-01-01T00:00Z", "width": 1, "height": 1}
    upload |= {"whole": whole, "small": world.pieces(b"RIFF\4\0\0\0WEBP")}
    document["uploads"] = [BULK, upload | {"id": "last"}]
    return listed(upload | {"id": f"n{n}"} for n in count())


def one_text(document: Document) -> Iterator[str]:
    document["records"].insert(-1, BULK)
    return ("ё" * 1000 if n else '"' for n in count())


def one_list(document: Document) -> Iterator[str]:
    document["log"][0]["events"].insert(0, BULK)
    return ("{}," * 1000 for _ in count())


# Each marks where its bulk goes, and returns it. The last two are refused.
SHAPES = {
    "posts": (posts, "Imported"),
    "archived sheets": (sheets, "Imported"),
    "full packs": (packs, "Imported"),
    "pictures": (pictures, "Imported"),
    "one text": (one_text, "too large"),
    "one list": (one_list, "too large"),
}


def write(path: Path, export: bytes, shape: Callable[[Document], Iterator[str]]) -> None:
    bulk = shape(document := json.loads(export))
    before, after = json.dumps(document).split(f'"{BULK}",')
    with path.open("wb") as file:
        file.write(before.encode())
        while file.tell() < SIZE:
            file.write(next(bulk).encode())
        file.write(after.encode())


def peaks(server: Any, export: bytes) -> Iterator[tuple[str, float]]:
    path = Path(server.folder) / "large.json"
    for name, (shape, outcome) in SHAPES.items():
        progress(f"importing 100 MB of {name}")
        write(path, export, shape)
        peak, said = peak_of(server, "import", str(path), "--gm", "gm")
        path.unlink()
        if outcome not in said:
            raise RuntimeError(said)
        yield name, peak
