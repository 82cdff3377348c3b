"""Rules that both games use."""
