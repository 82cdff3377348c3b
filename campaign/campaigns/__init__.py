"""A campaign as a whole: creating it, its members, archiving and deleting it."""
