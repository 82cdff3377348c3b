"""Who plays, and what happened: storage, access, and the one way to write to a game."""
