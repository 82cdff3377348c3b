"""How a fight or a week would go. The real rules are played many times over, on copies of the game."""
