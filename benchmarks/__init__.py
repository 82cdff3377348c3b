"""`make bench`: see docs/speed.md."""
