"""For a server process that is to find its database locked: it gives up after a moment, not after ten seconds."""

from tests.support.hosting.settings import *  # noqa: F403
from tests.support.hosting.settings import DATABASES

options = DATABASES["default"]["OPTIONS"]
if "timeout" in options:
    options["timeout"] = 0.2
else:
    options["options"] = options["options"].replace("lock_timeout=10s", "lock_timeout=200ms")
