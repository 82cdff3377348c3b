"""Limits on a campaign's size. Each is far above what real play needs."""

MOST_CHARACTERS = 500  # not counting the archived
MOST_ROOMS = 200
MOST_ITEMS = 500  # per pack or pile; a stack counts as one
LARGEST_STACK = 9999
MOST_FIGHTERS = 100
MOST_DICE = 40  # per roll
MOST_SIDES = 1000
MOST_CONDITIONS = 50  # per character
LAST_TURN = 1_000_000
MOST_LISTED = 1000  # entries in one of the GM's lists; also Fate's waiting rolls and compels
