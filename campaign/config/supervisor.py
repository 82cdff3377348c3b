"""Starts granian's workers, and starts them again if they die. `turnkeeper serve` becomes this."""

import sys

from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import Server

MOST_CONNECTIONS = 20_000  # of one process; each open page keeps one or two

if __name__ == "__main__":
    interface, port, workers = sys.argv[1:]
    # Django REST framework loads these if they are installed. Nothing here uses them, and they cost a worker 17 MB.
    sys.modules.update(dict.fromkeys(["django.contrib.postgres", "pygments", "requests"]))  # type: ignore[arg-type]
    Server(
        "campaign.config.asgi:application",
        address=interface,
        port=int(port),
        interface=Interfaces.ASGINL,
        workers=int(workers),
        backpressure=MOST_CONNECTIONS,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
    ).serve()
