"""A room's events, arranged for reading downwards."""
