"""The real settings, and one more page."""

from campaign.config.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.urls"
