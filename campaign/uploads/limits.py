"""What a picture may be. Its process has no Django, so the size of its file is with the other requests' limits."""

MEGABYTE = 1024 * 1024

# As it is sent.
MOST_PIXELS = 60_000_000  # of all its frames together
MOST_FRAMES = 1000

# While it is re-encoded.
MOST_MEMORY = 1024 * MEGABYTE
MOST_SECONDS = 60

# As it is stored.
LONGEST_SIDE, SMALL_SIDE = 2000, 192
LARGEST_STORED = 8 * MEGABYTE  # only an animation can be larger
