"""Downloads are built in full before sending, so that a slow client holds no thread or database connection."""

import gzip
import tempfile
from collections.abc import Callable, Iterator
from typing import IO, cast
from weakref import WeakSet

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from campaign.http.input_limits import MEGABYTE

# Downloads are gzipped while they wait, so nearly all fit in memory, and still work when the disk is full.
KEPT_IN_MEMORY = 16 * MEGABYTE
MOST_IN_MEMORY = 4  # more than these wait on the disk, so that stalled clients cannot fill the memory
PART = 16 * 1024  # small, as the server holds several parts for each client that stalls

waiting: WeakSet[IO[bytes]] = WeakSet()


def download(write: Callable[[IO[bytes]], object], filename: str, content_type: str) -> StreamingHttpResponse:
    spool = tempfile.SpooledTemporaryFile(KEPT_IN_MEMORY)  # noqa: SIM115 - closed by `parts`, once sent
    if len(waiting) >= MOST_IN_MEMORY:
        spool.rollover()
    waiting.add(spool)
    with gzip.open(spool, "wb", compresslevel=1) as packed:
        write(cast(IO[bytes], packed))
        size = packed.tell()
    spool.seek(0)

    def parts() -> Iterator[bytes]:
        with spool, gzip.open(spool, "rb") as unpacked:
            while part := unpacked.read(PART):
                yield part

    disposition = content_disposition_header(True, filename.replace("/", "-"))
    headers = {"Content-Length": size, "Content-Disposition": disposition}
    return StreamingHttpResponse(parts(), content_type, headers=headers)
