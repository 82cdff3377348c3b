"""What `turnkeeper serve` runs in each of its web processes."""

import gc
import os
import sys
from importlib import import_module

import django
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.config.settings")
django.setup(set_prefix=False)

from campaign.server.handler import Handler  # noqa: E402 - needs django.setup() first

application = Handler()

# A request releases the GIL at each row that it reads. By default, a long job would then hold the GIL for 5 ms.
sys.setswitchinterval(0.0002)

# Load all the views now, and tell the garbage collector to skip what is loaded. Forked processes can then share it.
import_module(settings.ROOT_URLCONF)
gc.collect()
gc.freeze()
