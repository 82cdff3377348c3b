"""Zones, turns, attacks and harm."""
