"""The real settings, on a scratch data folder."""

import atexit
import os
import shutil
import tempfile

scratch = tempfile.mkdtemp(prefix="turnkeeper-tests-")
atexit.register(shutil.rmtree, scratch, ignore_errors=True)
for name in [name for name in os.environ if name.startswith(("TURNKEEPER_", "EMAIL_"))]:
    del os.environ[name]
os.environ["TURNKEEPER_DATA"] = scratch

from campaign.config.settings import *  # noqa: E402, F403
from campaign.config.settings import DATA, DATABASES  # noqa: E402

RATE_LIMIT = None
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # In a file, as in production: a live server's threads each have a connection of their own.
    DATABASES["default"]["TEST"] = {"NAME": DATA / "test.sqlite3"}


# Tests roll back, so that a seat's revision comes again with another game behind it.
CACHES["cards"] = {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}  # noqa: F405
LOOKING_AHEAD = 0  # one run
