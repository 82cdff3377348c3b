"""A long download is made whole before it is sent, so that a slow reader holds neither a thread nor the database."""

import gzip
import tempfile
from collections.abc import Callable, Iterator
from typing import IO, cast

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from campaign.http.input_limits import MEGABYTE

# Compressed, so that all but the very largest are made in memory, and can still be had when the disk is full.
KEPT_IN_MEMORY = 16 * MEGABYTE
PART = 128 * 1024


def download(write: Callable[[IO[bytes]], object], filename: str, content_type: str) -> StreamingHttpResponse:
    spool = tempfile.SpooledTemporaryFile(KEPT_IN_MEMORY)  # noqa: SIM115 - it lasts until it has been sent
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
