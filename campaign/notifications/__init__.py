"""Telling members of what concerns them, when they are not on the site."""
