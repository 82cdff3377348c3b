"""Squares, what is on them, and travel."""
