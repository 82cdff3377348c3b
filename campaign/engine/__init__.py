"""Carrying out commands, and reading the game that they have made."""
