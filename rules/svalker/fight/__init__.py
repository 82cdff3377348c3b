"""Fights (S37 to S47): everybody declares, all roll, and the results land at once."""
