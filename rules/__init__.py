"""The games, as pure functions of a state, a command and dice: no database, request, clock or prose."""
