"""Pools of dice, their odds, and the life of a roll."""
