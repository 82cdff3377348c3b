"""Working with the database: the game's records, long jobs, and a disk that fails."""
