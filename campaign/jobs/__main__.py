"""The worker's process. The supervisor starts it, and holds its standard input open for as long as it lives itself."""

import os
import signal
import sys
from threading import Thread

import django

from campaign.config.spare import leave_out_spare_modules

signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the supervisor too, which then ends this in order
if sys.platform != "win32":
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # the site outlives its terminal
leave_out_spare_modules()
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.config.settings")
django.setup()

from campaign.jobs.worker import Worker  # noqa: E402 - it needs the models

worker = Worker()


def end_with_supervisor() -> None:
    os.read(sys.stdin.fileno(), 1)
    worker.stop()


signal.signal(signal.SIGTERM, lambda *_: worker.stop())
Thread(target=end_with_supervisor, daemon=True).start()
worker.run()
