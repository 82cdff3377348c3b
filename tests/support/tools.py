"""Tests that need a program which may not be installed."""

import os

import pytest


def require(found, reason):
    """Skips without the program, except in CI, which has to install it."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return found
