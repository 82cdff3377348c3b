"""What `turnkeeper serve` runs in each of its web processes."""

import gc
import os
import sys

import django
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.config.settings")
django.setup(set_prefix=False)

from campaign.server.handler import Handler  # noqa: E402 - it needs the models

application = Handler()

# A page gives up the interpreter at each row that it reads, and by default a long job would then keep it for 5 ms.
sys.setswitchinterval(0.0002)

# Everything is loaded now, and lives as long as the process. Freezing it spares the garbage collector the search.
get_resolver().url_patterns  # noqa: B018
gc.collect()
gc.freeze()
