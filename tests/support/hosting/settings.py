"""For a server process: the real settings, less two costs that prove nothing a second time."""

import gc

from campaign.config.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# The collector would otherwise keep walking through everything that is being imported.
gc.set_threshold(200_000)
