"""The shapes of the commands and posts that every game has."""
